import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { plainText, type TypedCell } from '../../src/files/table.ts';
import { type Cell, type Table, writeTable } from '../../src/files/table-file.ts';
import { libreOfficeMissing, libreOfficeRows, readWorkbook } from '../support/spreadsheets.ts';
import { scratchFolder } from '../support/server.ts';
import { anyText, columnsFor, seeded, tableOf, textRows, written } from './tables.ts';

/** Each cell, and how a spreadsheet shows it. */
const held: [Cell, string][] = [
  [{ decimal: '-1234.50' }, '-1,234.50'],
  [{ decimal: '0.300' }, '0.300'],
  [{ decimal: '42' }, '42'],
  [{ decimal: '1234567890123.45' }, '1,234,567,890,123.45'],
  [{ decimal: '-1234567890123.450' }, '-1,234,567,890,123.450'],
  [{ decimal: '0.00000000000000012' }, '0.00000000000000012'],
  [{ date: '1900-03-01' }, '1900-03-01'],
  [{ date: '2027-03-28' }, '2027-03-28'],
  [{ date: '9999-12-31' }, '9999-12-31'],
  [{ time: '00:00:00' }, '00:00:00'],
  [{ time: '23:59:59' }, '23:59:59'],
  [true, 'TRUE'],
  [false, 'FALSE'],
  [null, ''],
  ...['0000100042', '=1+1', '1E5', ' a  b ', '_x0041_', '_x41_', '_x0041\x01', 'a\x01\x1fb', 'a\nb', '<&>😀'].map(
    (text): [Cell, string] => [text, text],
  ),
];

const notHeld: TypedCell[] = [
  { decimal: '12345678901234.56' },
  { decimal: '-9007199254740993' },
  { decimal: `0.${'0'.repeat(30)}1` },
  { decimal: '1,5' },
  { date: '1900-02-28' },
  { date: '0001-01-01' },
  { date: '2027-02-30' },
  { time: '12:60:00' },
];

const read = async (table: Table) => readWorkbook(await written('xlsx', table));
const part = (path: string, name: string) => strFromU8(unzipSync(readFileSync(path))[name]);

test.each(['Pacific/Kiritimati', 'America/Los_Angeles'])('cells keep their type and value in %s', async (zone) => {
  vi.stubEnv('TZ', zone);
  onTestFinished(() => void vi.unstubAllEnvs());
  const rows = held.map(([cell]) => ['key', cell]);
  expect(await read(tableOf(rows))).toEqual({
    Data: [['Title 0', 'Title 1'], ...rows],
    Receipt: [
      ['Item', 'Value'],
      ['Records', String(rows.length)],
    ],
  });
});

test('what Excel cannot hold exactly stays text, and the receipt says so', async () => {
  const { Data, Receipt } = await read(tableOf([notHeld]));
  expect(Data[1]).toEqual(notHeld.map(plainText));
  expect(Receipt.at(-1)).toEqual(['Kept as text', expect.stringMatching(/^8 value/)]);
});

test('the receipt is taken after the last page', async () => {
  const rows = Array.from({ length: 750 }, (_, index) => [String(index)]);
  let state = 'reading';
  async function* pages() {
    yield* [[], rows.slice(0, 501), rows.slice(501)];
    state = 'complete';
  }
  const { Data, Receipt } = await read({ columns: columnsFor(1), rows: pages(), receipt: () => [['State', state]] });
  expect(Data.slice(1)).toEqual(rows);
  expect(Receipt[1]).toEqual(['State', 'complete']);
});

test('a receipt that fails leaves no file', async () => {
  const folder = scratchFolder();
  const receipt = () => {
    throw new Error('sums differ');
  };
  await expect(writeTable(join(folder, 'a.xlsx'), { ...tableOf([['a']]), receipt })).rejects.toThrow('sums differ');
  expect(readdirSync(folder)).toEqual([]);
});

test('an empty table keeps its header, past column ZZ', async () => {
  const columns = columnsFor(710);
  expect((await read(tableOf([], columns))).Data).toEqual([columns.map(({ title }) => title)]);
});

test('the header is bold and frozen, and widths follow the content', async () => {
  const path = await written('xlsx', tableOf([['a', 'b'.repeat(30), 'c'.repeat(500), { decimal: '1.00' }]]));
  const sheet = part(path, 'xl/worksheets/sheet1.xml');
  const styles = part(path, 'xl/styles.xml');
  const headerStyle = Number(/r="A1" s="(\d+)"/.exec(sheet)?.[1]);
  const font = Number([...styles.split('<cellXfs')[1].matchAll(/fontId="(\d+)"/g)][headerStyle][1]);
  expect(styles.split('<font>')[font + 1]).toContain('<b/>');
  expect(sheet).toMatch(/<pane ySplit="1"[^>]* state="frozen"/);
  expect([...sheet.matchAll(/ width="(\d+)"/g)].map((match) => Number(match[1]))).toEqual([10, 33, 60, 20]);
});

test("Excel's last row is written, and one more is refused", async () => {
  const rows = Array<Cell[]>(1_048_575).fill([null]);
  const path = await written('xlsx', tableOf(rows));
  expect(part(path, 'xl/worksheets/sheet1.xml').slice(-60)).toContain('<row r="1048576">');
  await expect(writeTable(join(dirname(path), 'more.xlsx'), tableOf([...rows, [null]]))).rejects.toThrow(
    '.csv or .jsonl',
  );
  expect(readdirSync(dirname(path))).toEqual(['items.xlsx']);
});

test('text too long for a cell is refused, not cut', async () => {
  await expect(written('xlsx', tableOf([['x'.repeat(32_767), 'x'.repeat(32_768)]]))).rejects.toThrow('B2 has more');
});

test('any text comes back', () =>
  fc.assert(
    fc.asyncProperty(textRows, async (rows) => {
      expect((await read(tableOf(rows))).Data.slice(1)).toEqual(rows);
    }),
    seeded,
  ));

const missing = libreOfficeMissing();
if (missing) console.warn(`Skipping the LibreOffice tests: ${missing}.`);

describe.skipIf(missing)('LibreOffice', () => {
  test('shows every cell as it was given', async () => {
    // In a cell of several lines, LibreOffice turns CR into its own line break.
    const texts = fc.sample(
      anyText.filter((text) => !(text.includes('\r') && text.includes('\n'))),
      { ...seeded, numRuns: 300 },
    );
    const cases: [Cell, string][] = [
      ...held,
      [{ time: '24:00:00' }, '24:00:00'],
      ...notHeld.map((cell): [Cell, string] => [cell, plainText(cell)]),
      ...texts.map((text): [Cell, string] => [text, text]),
    ];
    const path = await written('xlsx', tableOf(cases.map(([cell]) => ['key', cell])));
    expect((await libreOfficeRows(path)).slice(1)).toEqual(cases.map(([, shown]) => ['key', shown]));
  });

  test('finds the receipt', async () => {
    const path = await written('xlsx', tableOf([['a']]));
    expect(await libreOfficeRows(path, 'Receipt')).toEqual([
      ['Item', 'Value'],
      ['Records', '1'],
    ]);
  });
});
