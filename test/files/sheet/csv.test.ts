import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { readSheet } from '../../../src/files/sheet/index.ts';
import { anyText, seeded } from '../tables.ts';
import { columns, plain, refusal, saved } from './samples.ts';

const csv = (content: string | Uint8Array) => saved('data.csv', content);
const read = async (content: string | Uint8Array, options = {}) =>
  plain(await readSheet(csv(content), { columns, ...options }));

const SAMPLE = 'Material,Plant\nMüller €,0010\n';

test('gives the hash and the wanted cells as text, and leaves the file alone', async () => {
  const path = csv('Note,PLANT, material\nx,0010,MAT-001\ny,,\n,,MAT-002\n');
  const bytes = readFileSync(path);
  expect(await readSheet(path, { columns })).toEqual({
    sha256: createHash('sha256').update(bytes).digest('hex'),
    rows: [
      { number: 2, cells: { Material: { type: 'text', text: 'MAT-001' }, Plant: { type: 'text', text: '0010' } } },
      { number: 4, cells: { Material: { type: 'text', text: 'MAT-002' }, Plant: { type: 'blank' } } },
    ],
    skippedHidden: [],
  });
  expect([readFileSync(path), readdirSync(dirname(path))]).toEqual([bytes, ['data.csv']]);
});

test.each([
  ['a UTF-8 mark', `\uFEFF${SAMPLE}`, {}],
  ['UTF-16 with tabs', encode(SAMPLE.replaceAll(',', '\t'), 'utf-16'), {}],
  ['big-endian UTF-16', encode(SAMPLE, 'utf-16be', { addBOM: true }), {}],
  ['a named code page', encode(SAMPLE, 'windows-1252'), { encoding: 'windows-1252' }],
  ['a mark that overrules the named code page', `\uFEFF${SAMPLE}`, { encoding: 'windows-1252' }],
  ['semicolons and CR', 'Material;Plant;Price, net\rMüller €;0010;1,5', {}],
  ['a sep= line', `sep=~\r\n${SAMPLE.replaceAll(',', '~')}`, {}],
  ['padding and quotes', '"\u00A0MATERIAL\n" , "plant"\r\n Müller € , "0010 "\n', {}],
  ['trailing junk', `${SAMPLE},\n \n\n,,,\n\x1A`, {}],
  ['a repeated header', SAMPLE + 'material,plant\n', {}],
  ['a stray quote past lastRow', `${SAMPLE}5" long\n`, { lastRow: 2 }],
  ['a footer past lastRow', `${SAMPLE}Exported today\n`, { lastRow: 2 }],
])('reads %s', async (_, content, options) => {
  expect(await read(content, options)).toEqual([[2, 'Müller €', '0010']]);
});

test('numbers rows as a spreadsheet does', async () => {
  expect(await read('Plant changes, March\n\nMaterial;Plant\n"two\r\nlines";1\n\n;\nB;2')).toEqual([
    [4, 'two\nlines', '1'],
    [7, 'B', '2'],
  ]);
});

test('lastRow and separator settle what is in doubt', async () => {
  expect(await read('Material,Plant\nTotal,1\n', { lastRow: 2 })).toEqual([[2, 'Total', '1']]);
  expect(await read('Price\n1,5\n', { columns: ['Price'], separator: ';' })).toEqual([[2, '1,5']]);
  expect(await read('Price\n"1,5"\n2\n', { columns: ['Price'] })).toHaveLength(2);
});

test.each([
  [encode(SAMPLE, 'windows-1252'), {}, /not utf-8 text.*set encoding/],
  [encode('Material,Plant', 'utf-16le'), {}, /not utf-8 text/],
  [SAMPLE, { encoding: 'klingon' }, /no encoding "klingon"/],
  ['Price\n1,5\n', { columns: ['Price'] }, /Row 2 has 2 fields and the header has 1.*set separator/],
  ['a;Price\nPrice,b\n', { columns: ['Price'] }, /Both "," and ";" fit/],
  ['Material,Plant,Note\nA,1,5,\n', {}, /Row 2 has 4 fields and the header has 3/],
  [`${SAMPLE}\nB\n`, {}, /Row 4 has 1 field and the header has 2/],
  [`${SAMPLE}"Big,1\nPipe 5" long,2\n`, {}, /Row 3 has a stray or unclosed quote/],
  ['Title\n\nMaterial;Plnt\nA;1', {}, /^data.csv: It has no column "Plant". Row 3 .* "Material", "Plnt"/],
  ['Material,Plant,plant \n', {}, /"Plant" is there twice, in B1 and C1/],
  [`${SAMPLE}Plant,Material\n1,A`, {}, /Rows 1 and 3 both look like the header/],
  [`${SAMPLE}B,#NV\n`, {}, /Cell B3 \(Plant\) holds the error #NV/],
  [`${SAMPLE}Total:,10\n`, {}, /Row 3 looks like a total/],
  [`${SAMPLE},\nChecked,\n`, {}, /Row 4 looks like a note/],
  ['Material,Plant\n---,---\nA,1', {}, /Row 2 looks like units or a rule/],
  ['', {}, /is empty/],
])('refuses with the cause: %#', async (content, options, cause) => {
  expect(await refusal(csv(content), options)).toMatch(cause);
});

test('reads 50,000 rows, and refuses what is no file', async () => {
  const path = csv(`Material,Plant\n${'A,1\n'.repeat(50_000)}`);
  expect((await readSheet(path, { columns })).rows).toHaveLength(50_000);
  expect(await refusal(`${path}.gone`)).toContain('There is no file');
  expect(await refusal(dirname(path))).toContain('not a file');
});

test('any text comes back, with any separator', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(
        anyText.map((text) => text.toWellFormed().replace(/[\0\r]/g, '')),
        { maxLength: 20 },
      ),
      fc.constantFrom(',', ';', '\t', '|'),
      async (values, delimiter) => {
        const content = stringify([['Note', ...columns], ...values.map((value) => ['', value, '1'])], { delimiter });
        expect(await read(content)).toEqual(values.map((value, index) => [index + 2, value.trim() || null, '1']));
      },
    ),
    seeded,
  ));
