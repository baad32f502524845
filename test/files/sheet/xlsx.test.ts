import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileError } from '../../../src/files/errors.ts';
import { readSheet } from '../../../src/files/sheet/index.ts';
import { libreOfficeMissing, libreOfficeWorkbook } from '../../support/spreadsheets.ts';
import { anyText, seeded } from '../tables.ts';
import { columns, HEADER, plain, refusal, row, saved, text, workbook } from './samples.ts';

const read = async (path: string, options = {}) => plain(await readSheet(path, { columns, ...options }));
const number = (decimal: string, shown = decimal) => ({ type: 'number', decimal, shown });
const date = (date: string, time?: string) => ({ type: 'date', date, time });
const time = (time: string) => ({ type: 'time', time });

/** A stored number, its format, and the cell. LibreOffice keeps these when it saves. */
const NUMBERS = [
  ['10', '0000', number('10', '0010')],
  ['1.1000000000000001', 0, number('1.1')],
  ['0.30000000000000004', 0, number('0.3')],
  ['1E-7', 0, number('0.0000001')],
  ['4006381333931', 0, number('4006381333931')],
  ['-1234.567', 4, number('-1234.567', '-1,234.57')],
  ['0.19', 9, number('0.19', '19%')],
  ['5', '0 "days"', number('5', '5 days')],
  ['12.5', '#,##0.00\\ [$€-407];[Red]\\-#,##0.00', number('12.5', '12.50 €')],
  ['46450', 14, date('2027-03-04')],
  ['46450', '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy', date('2027-03-04')],
  ['46450', 'yyyy"年"m"月"d"日";@', date('2027-03-04')],
  ['2958465', 'dd\\.mm\\.yyyy', date('9999-12-31')],
  ['46450.75', 22, date('2027-03-04', '18:00:00')],
  ['0.35416666666666663', 20, time('08:30:00')],
  ['1', 46, time('24:00:00')],
] as const;

const values = (cells: string[], book = {}) =>
  workbook(row('Value') + cells.map((cell) => `<row>${cell}</row>`).join(''), book);
const numbers = (cases: readonly (readonly [string, string | number, ...unknown[]])[], book = {}) =>
  values(
    cases.map(([stored], at) => `<c s="${at + 1}"><v>${stored}</v></c>`),
    { formats: [0, ...cases.map(([, format]) => format)], ...book },
  );
const cellsOf = async (path: string) =>
  (await readSheet(path, { columns: ['Value'] })).rows.map(({ cells }) => cells.Value);
const DATE_1904 = { properties: '<workbookPr date1904="1"/>' };

test('a number is what its format makes it', async () => {
  const cases = [
    ...NUMBERS,
    ['1', 14, date('1900-01-01')],
    ['61', 14, date('1900-03-01')],
    ['46450', 31, date('2027-03-04')],
    ['46450', 56, date('2027-03-04')],
    ['46450', '[$-x-sysdate]dddd\\,\\ mmmm\\ dd\\,\\ yyyy', date('2027-03-04')],
    ['46450', '[$-ja-JP]ggge"年"m"月"d"日"', date('2027-03-04')],
  ] as const;
  expect(await cellsOf(numbers(cases))).toEqual(cases.map(([, , cell]) => cell));
  expect(await cellsOf(numbers([['44988', 14]], DATE_1904))).toEqual([date('2027-03-04')]);
});

test('reads shared, rich and computed text, booleans and ISO dates, under any prefix', async () => {
  const strings =
    '<si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D_\nb &#128512;</t></si>';
  const cells = [
    '<c t="s"><v>0</v></c>',
    '<c t="s"><v>1</v></c>',
    '<c t="str"><f>A1</f><v>0010</v></c>',
    '<c t="str"><f>""</f><v></v></c>',
    '<c><f>1-1</f><v>0</v></c>',
    '<c t="b"><v>0</v></c>',
    '<c t="d"><v>2027-03-04T00:00:00Z</v></c>',
    '<c t="d"><v>08:30:00</v></c>',
  ];
  const expected = [
    ...['東京', 'a\nb 😀', '0010'].map((text) => ({ type: 'text', text })),
    number('0'),
    { type: 'boolean', value: false },
    date('2027-03-04'),
    time('08:30:00'),
  ];
  expect(await cellsOf(values(cells, { strings }))).toEqual(expected);
  const edit = (xml: string) => xml.replace(/<(\/?)/g, '<$1x:').replace('xmlns=', 'xmlns:x=');
  expect(await cellsOf(values(cells, { strings, edit }))).toEqual(expected);
});

test('names each wanted cell that has no sound value', async () => {
  const cells = [
    '<c t="e"><v>#N/A</v></c>',
    '<c><f>1+1</f><v/></c>',
    '<c><f>1+1</f><v>0</v></c>',
    '<c><v>1.2345678901234501E+17</v></c>',
    '<c s="1"><v>0</v></c>',
    '<c s="1"><v>60</v></c>',
    '<c s="1"><v>20270304</v></c>',
    '<c t="d"><v>2027-02-30</v></c>',
    `${text('fine')}<c t="e"><v>#REF!</v></c>`,
  ];
  const path = values(cells, { formats: [0, 14], properties: '<calcPr fullCalcOnLoad="1"/>' });
  expect((await refusal(path, { columns: ['Value'] })).split('\n')).toEqual(
    [
      /A2 \(Value\) holds the error #N\/A/,
      /A3 .* formula with no result/,
      /A4 .* formula with no result/,
      /A5 .* 15 digits/,
      /A6 .* 0 is neither/,
      /A7 .* 60 is neither/,
      /A8 .* 20270304 is neither/,
      /A9 .* not a date/,
    ].map((cause) => expect.stringMatching(cause)),
  );
});

test('finds a table that begins anywhere, under a merged title', async () => {
  const at = (address: string, value: string) => text(value).replace('<c', `<c r="${address}"`);
  const rows = `${row('Plant')}<row r="4">${at('C4', 'plant')}${at('AB4', 'Material')}</row><row r="9">${at('AB9', 'A')}${at('C9', '1')}</row>`;
  const afterRows = '<mergeCells><mergeCell ref="A1:D2"/></mergeCells>';
  expect(await read(workbook(rows, { afterRows }))).toEqual([[9, 'A', '1']]);
});

test('hidden rows and several worksheets need a choice', async () => {
  const rows = HEADER + row('A', '1') + row('B', '2').replace('<row', '<row hidden="1"');
  const path = workbook({ Empty: '<row><c s="0"/></row>', March: rows, Notes: row('x') });
  expect(await refusal(path)).toMatch(/several worksheets: "March", "Notes". Set sheet/);
  expect(await refusal(path, { sheet: 'April' })).toContain('no worksheet "April"');
  expect(await refusal(path, { sheet: 'march' })).toMatch(/hidden or filtered rows: 3. Set hidden/);
  expect(await read(path, { sheet: 'March', hidden: 'include' })).toHaveLength(2);
  expect(await readSheet(workbook({ Empty: '', March: rows }), { columns, hidden: 'skip' })).toMatchObject({
    worksheet: 'March',
    rows: [{ number: 2 }],
    skippedHidden: [3],
  });
});

test('refuses merged values and a row of sums', async () => {
  const rows = HEADER + row('A', '1') + row('B');
  const afterRows = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>';
  expect(await refusal(workbook(rows, { afterRows }))).toContain('B2:B3 are merged');
  const summed = workbook(`${rows}<row>${text('All')}<c><f>SUM(B2:B3)</f><v>1</v></c></row>`);
  expect(await refusal(summed)).toContain('Row 4 looks like a total');
  expect(await read(summed, { lastRow: 3 })).toHaveLength(2);
});

test('refuses other formats', async () => {
  const compound = Buffer.from('d0cf11e0a1b11ae1', 'hex');
  expect(await refusal(saved('a.xls', compound))).toContain('old .xls format');
  const encrypted = Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')]);
  expect(await refusal(saved('a.xlsx', encrypted))).toContain('password');
  expect(await refusal(saved('a.xls', '<html></html>'))).toContain('not an .xlsx workbook');
  expect(await refusal(saved('a.ods', zipSync({ mimetype: strToU8('x') })))).toContain('not an .xlsx workbook');
});

test('a damaged workbook is refused or read right', async () => {
  const sound = readFileSync(workbook(HEADER + row('MAT-001', '1000').repeat(20)));
  const expected = await read(saved('a.xlsx', sound));
  await fc.assert(
    fc.asyncProperty(fc.nat(sound.length - 1), fc.boolean(), async (at, cut) => {
      const bytes = cut ? sound.subarray(0, at) : sound.with(at, sound[at] ^ 1);
      const outcome = await read(saved('a.xlsx', bytes)).catch((error) => error);
      expect(outcome instanceof FileError ? expected : outcome).toEqual(expected);
    }),
    { ...seeded, numRuns: 150 },
  );
});

test('any text comes back', () =>
  fc.assert(
    fc.asyncProperty(anyText, async (value) => {
      const escaped = value.replace(/[^a-z]/g, (unit) => `_x${unit.charCodeAt(0).toString(16).padStart(4, '0')}_`);
      expect(await read(workbook(HEADER + row('A', escaped)))).toEqual([
        [2, 'A', value.trim().replace(/\r\n?/g, '\n') || null],
      ]);
    }),
    seeded,
  ));

describe.skipIf(libreOfficeMissing())('as LibreOffice saves them', () => {
  const resaved = async (path: string) => saved('office.xlsx', await libreOfficeWorkbook(path));

  test('numbers, dates and times keep their values, and formulas get theirs', async () => {
    const cases = [...NUMBERS, ['1', 14, date('1900-01-01')]] as const;
    expect(await cellsOf(await resaved(numbers(cases)))).toEqual(cases.map(([, , cell]) => cell));
    expect(await cellsOf(await resaved(numbers([['44988', 14]], DATE_1904)))).toEqual([date('2027-03-04')]);
  });

  test('formulas, errors and hidden rows', async () => {
    const computed = (formula: string, hidden = 0) =>
      `<row hidden="${hidden}">${text('A')}<c><f>${formula}</f></c></row>`;
    const path = await resaved(workbook(HEADER + computed('0.1+0.2') + computed('1=1') + computed('NA()', 1)));
    expect(await refusal(path, { hidden: 'include' })).toContain('Cell B4 (Plant) holds the error #N/A');
    expect(await read(path, { hidden: 'skip' })).toEqual([
      [2, 'A', '0.3'],
      [3, 'A', true],
    ]);
  });
});
