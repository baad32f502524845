import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Table } from '../../src/files/table-file.ts';
import { libreOfficeMissing, libreOfficeRows } from '../support/spreadsheets.ts';
import { columnsFor, seeded, tableOf, textRows, written } from './tables.ts';

const content = async (extension: string, table: Table) => readFileSync(await written(extension, table), 'utf8');
const everyKind = [['007', { decimal: '-1234.50' }, { date: '2027-03-04' }, { time: '08:05:00' }, true, null, '']];

describe('.csv', () => {
  test('has a byte order mark, CRLF, quoted text and bare values', async () => {
    const [header, ...rest] = (await content('csv', tableOf(everyKind))).split('\r\n');
    expect(header).toMatch(/^\uFEFF"Title 0","Title 1",/);
    expect(rest).toEqual(['"007",-1234.50,2027-03-04,08:05:00,TRUE,,""', '']);
  });

  test('neutralises formulas in text and titles', async () => {
    const formulas = ['=1+1', '+1', '-1', '@A1', '\t=1', '\r=1'];
    const table = tableOf(
      formulas.map((text) => [text]),
      [{ name: 'A', title: '=A' }],
    );
    expect(parse(await content('csv', table), { bom: true }).flat()).toEqual(
      ['=A', ...formulas].map((text) => `'${text}`),
    );
  });

  test('a record with one empty cell is not a blank line', async () => {
    expect(await content('csv', tableOf([[null], [{ decimal: '1' }]]))).toBe('\uFEFF"Title 0"\r\n""\r\n1\r\n');
  });

  test('LibreOffice reads amounts as numbers and runs no formula', async ({ skip }) => {
    const missing = libreOfficeMissing();
    if (missing) console.warn(`Skipping the LibreOffice test: ${missing}.`);
    skip(Boolean(missing), missing);
    const path = await written('csv', tableOf([['Müller, "日本"', '=1+1', { decimal: '-1234.50' }]]));
    expect((await libreOfficeRows(path, 'items'))[1]).toEqual(['Müller, "日本"', "'=1+1", '-1234.5']);
  });

  test('an empty table keeps its header', async () => {
    expect(await content('csv', tableOf([], columnsFor(1)))).toBe('\uFEFF"Title 0"\r\n');
  });

  test('any text comes back', () =>
    fc.assert(
      fc.asyncProperty(textRows, async (rows) => {
        const expected = rows.map((row) => row.map((text) => ('=+-@\t\r'.includes(text[0]) ? `'${text}` : text)));
        expect(parse(await content('csv', tableOf(rows)), { bom: true }).slice(1)).toEqual(expected);
      }),
      seeded,
    ));
});

describe('.jsonl', () => {
  test('has one object a record and nothing else', async () => {
    expect(await content('jsonl', tableOf(everyKind))).toBe(
      '{"C0":"007","C1":"-1234.50","C2":"2027-03-04","C3":"08:05:00","C4":true,"C5":null,"C6":""}\n',
    );
  });

  test('columns keep their order, and a repeated name loses no value', async () => {
    const columns = ['A', '1', 'A'].map((name) => ({ name, title: '' }));
    expect(await content('jsonl', tableOf([['x', 'y', 'z']], columns))).toBe('{"A":"x","1":"y","A_2":"z"}\n');
  });

  test('any text comes back', () =>
    fc.assert(
      fc.asyncProperty(textRows, async (rows) => {
        const lines = (await content('jsonl', tableOf(rows))).split('\n').slice(0, -1);
        expect(lines.map((line) => Object.values(JSON.parse(line)))).toEqual(rows);
      }),
      seeded,
    ));
});
