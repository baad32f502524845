import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Big from 'big.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startStandIn } from '../../scripts/wine/index.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { scratchFolder, startDemo, startServer } from '../support/server.ts';
import { libreOfficeMissing, libreOfficeRows, readWorkbook } from '../support/spreadsheets.ts';
import { ENTER, EXECUTE, PURCHASE_ORDERS, VENDOR_ITEMS } from '../support/steps.ts';
import { exportTable, readTable, startGrid } from '../support/tables.ts';
import { skipReason } from '../support/tiers.ts';

const OUTPUT = ['--output-dir', 'out'];
const FIRST_ITEM = { KONTO: '100001', BUZEI: '001', BLDAT: '2026-01-15', WRSHB: '-1234.56', ZUONR: '0000004711' };

/** SAP's own grand total lines, read from the simulator without the server. */
async function sapTotals(items: number) {
  const { channel } = createSimulator({ options: { items: String(items), start: '*FBL1N KD_BUKRS-LOW=1000' } });
  const { engines } = await channel.request('discover', {});
  const { systemSessionId, number } = engines[0].connections[0].sessions[0].info;
  const on = 'wnd[0]/usr/cntlGRID1/shellcont/shell/shellcont[1]/shell';
  const operations = [
    { op: 'set', on, member: 'FirstVisibleRow', value: items + 12 },
    {
      op: 'get',
      on,
      member: 'GetCellValue',
      each: [
        [items + 12, items + 13],
        ['WAERS', 'WRSHB'],
      ],
    },
  ];
  const { values } = await channel.request('run', {
    target: { engine: 'SAPGUI', session: { systemSessionId, number } },
    operations,
  });
  const plain = (text) => text.trim().replaceAll('.', '').replace(',', '.').replace(/(.*)-/, '-$1');
  return { [values[1][0]]: plain(values[1][1]), [values[1][2]]: plain(values[1][3]) };
}

function sumsOf(pairs: [currency: string, amount: string][]) {
  const sums = {};
  for (const [currency, amount] of pairs) sums[currency] = new Big(sums[currency] ?? 0).plus(amount).toFixed(2);
  return sums;
}

test.skipIf(libreOfficeMissing())(
  'two calls put 12,000 items into a workbook that LibreOffice opens',
  { timeout: 240_000 },
  async () => {
    const sap = await startDemo({ flags: OUTPUT });
    await sap.act(...VENDOR_ITEMS);
    const { text } = await sap.call('sap_table', { file: 'items.xlsx' });
    expect(text).toContain('Records: 12000 read of 12000 present\nSubtotal and total lines left out: 14');
    expect(text).toMatch(/WRSHB: .* EUR; .* USD: equal to SAP's total/);
    expect(text).not.toMatch(/partial/i);

    const file = join(sap.folder, 'out', 'items.xlsx');
    const [titles, ...rows] = await libreOfficeRows(file);
    const cell = (row, title) => row[titles.indexOf(title)];
    expect(new Set(rows.map((row) => cell(row, 'Document Number'))).size).toBe(12_000);
    expect(rows).toHaveLength(12_000);
    expect(
      sumsOf(
        rows.map((row) => [cell(row, 'Document currency'), cell(row, 'Amount in doc. curr.').replaceAll(',', '')]),
      ),
    ).toEqual(await sapTotals(12_000));
    expect(rows.map((row) => cell(row, 'Text'))).toEqual(
      expect.arrayContaining(['=1+1', '精密部品 納品', 'Поставка труб']),
    );

    const { Data, Receipt } = await readWorkbook(file);
    expect(Data[1].slice(2, 5)).toEqual(['001', { date: '2026-01-15' }, { decimal: '-1234.56' }]);
    expect(Receipt).toContainEqual(['Records', '12000 read of 12000 present']);
  },
);

test.skipIf(skipReason('wine'))(
  'the same export works through the sidecar under Wine',
  { timeout: 300_000 },
  async () => {
    const { bridgeCommand, env, stop } = await startStandIn(createSimulator({ options: { items: '240' } }).desktop);
    onTestFinished(stop);
    const sap = await startServer(
      ['--bridge-command', bridgeCommand, '--job-after', '250', '--bridge-timeout', '60', ...OUTPUT],
      { env },
    );
    await sap.call('sap_act', { steps: VENDOR_ITEMS }, { timeout: 200_000 });
    const { text } = await sap.call('sap_table', { file: 'items.xlsx' }, { timeout: 250_000 });
    expect(text).toContain('240 read of 240 present');
    const [, ...rows] = (await readWorkbook(join(sap.folder, 'out', 'items.xlsx'))).Data;
    expect(sumsOf(rows.map((row) => [row[5], row[4].decimal]))).toEqual(await sapTotals(240));
    expect(rows.flat()).toEqual(expect.arrayContaining(['精密部品 納品', 'Поставка труб']));
  },
);

test.each([
  { decimal: '1,234.56', date: 'MM/DD/YYYY', language: 'DE' },
  { decimal: '1 234,56', date: 'MM-DD-YYYY', language: 'JA' },
  { date: 'YYYY.MM.DD', 'grid-memory': 'evicts', 'grid-columns': 'lazy' },
  { date: 'YYYY/MM/DD', release: '7.60' },
  { date: 'YYYY-MM-DD', host: 'business-client' },
])('the file is the same with %j', async (switches) => {
  const columns = ['KONTO', 'BUZEI', 'BLDAT', 'WRSHB', 'DMSHB', 'ZUONR', 'FAEDT', 'SGTXT'];
  const [usual, other] = await Promise.all(
    [{}, switches].map(async (own) => {
      const sap = await startDemo({ switches: { items: 150, ...own } });
      await sap.act({ transaction: 'FBL1N' }, { set: { 'KD_BUKRS-LOW': '1000' } }, EXECUTE);
      return (await exportTable(sap, { columns })).records;
    }),
  );
  expect([usual.length, usual[0]]).toEqual([150, expect.objectContaining(FIRST_ITEM)]);
  expect(other).toEqual(usual);
});

test('a grid costs a call for each wanted cell, one for each row, and five for each page', async () => {
  const sap = await startDemo({ switches: { items: 2000 } });
  await sap.act(...VENDOR_ITEMS);
  const before = sap.log().calls.length;
  await exportTable(sap, { columns: ['BELNR', 'XBLNR'] });
  const calls = sap
    .log()
    .calls.slice(before)
    .reduce((sum, count) => sum + count);
  expect(calls).toBeLessThanOrEqual(2014 * 3 + 101 * 5);
});

describe("SAP's own export", () => {
  test.each([
    ['a full-screen list', VENDOR_ITEMS],
    ["a grid's toolbar", PURCHASE_ORDERS],
  ])('from %s gives the same file, and asks nobody', async (_, steps) => {
    const sap = await startDemo({ switches: { items: 700 } });
    await sap.act(...steps);
    const exported = await exportTable(sap, { method: 'sap-export' });
    expect(exported.receipt).toContain("Method: SAP's export");
    expect(exported.records).toEqual((await exportTable(sap)).records);
  });

  test.each(['allowed', 'denied'])('that is %s starts at the offset', async (mode) => {
    const sap = await startDemo({ switches: { items: 60, export: mode } });
    await sap.act(...VENDOR_ITEMS);
    const page = { columns: ['BELNR'], offset: 25, limit: 5 };
    const { rows } = await readTable(sap, { columns: ['BELNR'] });
    expect((await readTable(sap, { ...page, method: 'sap-export' })).rows).toEqual(rows.slice(25, 30));
  });

  test.each([
    ['truncated', /file has \d+ lines, and the grid 214/],
    ['denied', /not authorized/],
    ['absent', /SAP answered|no export/],
  ])('that is %s gives way to reading cells, and leaves no file or popup', async (mode, reason) => {
    const temporary = scratchFolder();
    const sap = await startDemo({ switches: { items: 200, export: mode }, env: { TMPDIR: temporary } });
    await sap.act(...VENDOR_ITEMS);
    const { receipt, records } = await exportTable(sap, { method: 'sap-export' });
    expect([receipt, records.length]).toEqual([expect.stringMatching(reason), 200]);
    expect([readdirSync(temporary), (await sap.snapshot()).includes('Popup')]).toEqual([[], false]);
  });
});

describe('the receipt says what could make it partial:', () => {
  test('a closed group', async () => {
    const sap = await startDemo({ switches: { items: 30, 'grid-groups': 'one-closed' } });
    await sap.act(...VENDOR_ITEMS);
    const { receipt, records } = await exportTable(sap);
    expect(records).toHaveLength(25);
    expect(receipt).toMatch(/May be partial: Closed subtotal groups hide records[^]*NOT equal to SAP's total/);
  });

  test('a hit limit', async () => {
    const sap = await startDemo();
    await sap.act(
      { transaction: 'FBL1N' },
      { set: { 'Company code': '1000', 'Maximum number of items': 50 } },
      EXECUTE,
    );
    expect((await exportTable(sap)).receipt).toContain('stopped at its hit limit (Maximum number of items: 50)');
  });

  test.each([300, 4000])('a closed group outside the page that is shown, among %i records', async (items) => {
    const sap = await startDemo({ switches: { items, 'grid-groups': 'one-closed' } });
    await sap.act(...VENDOR_ITEMS);
    for (const page of [{ limit: 2 }, { offset: 100, limit: 2 }, { offset: 240 }]) {
      const { receipt } = await readTable(sap, { columns: ['BELNR'], ...page });
      expect([receipt.includes('Closed subtotal groups hide records'), receipt.includes('not checked')]).toEqual([
        true,
        items > 3000,
      ]);
    }
  });

  test('a hit limit in a popup, which a cancelled selection leaves standing', async () => {
    const sap = await startDemo();
    const stock = { node: 'Stock and Bin > Physical Stock' };
    await sap.act({ transaction: '/SCWM/MON' }, { set: { P_LGNUM: '1710' } }, EXECUTE, stock, EXECUTE);
    expect((await readTable(sap, { limit: 1 })).receipt).toMatch(
      /hit limit \(Max. No. of Hits: 200\)[^]*Criteria: Max. No. of Hits = 200\nSAP's message: Selection was restricted to 200/,
    );
    await sap.act(stock, { set: { P_MAXSEL: '500' } }, { key: 'Cancel' });
    expect((await exportTable(sap)).receipt).toContain('hit limit (Max. No. of Hits: 200)');
    await sap.act(stock, { set: { P_MAXSEL: '500' } }, EXECUTE);
    expect((await exportTable(sap)).receipt).toMatch(/^Wrote 240 records[^\n]*\nRecords/);
  });

  test("the hit limit of a value help, which is not the next hit list's", async () => {
    const sap = await startDemo();
    const search = (set) => sap.act({ key: 'F4', on: 'Material' }, { set }, ENTER);
    await sap.act({ transaction: 'MM03' });
    await search({ 'Maximum No. of Hits': 30 });
    expect((await exportTable(sap)).receipt).toContain('stopped at its hit limit (Maximum No. of Hits: 30)');
    expect((await readTable(sap, { limit: 1 })).receipt).toContain('hit limit');
    await sap.act({ key: 'Cancel' }, { transaction: 'MM03' });
    await search({ Material: 'MAT-00*' });
    expect((await exportTable(sap)).receipt).toMatch(/^Wrote 9 records[^\n]*\nRecords[^]*Material = MAT-00\*/);
    await sap.act({ key: 'Cancel' }, { transaction: 'ME2M' }, { key: 'F4', on: 'Vendor' });
    expect((await exportTable(sap)).receipt).toContain('Criteria: not seen');
  });

  test.each([
    [{ 'Vendor account': { from: '100001', to: '100004' } }, '100001 to 100004'],
    [{ 'Vendor account': ['100001'], 'KD_LIFNR-HIGH': '100004' }, '100001; Vendor account to = 100004'],
  ])('each limit of %j, once', async (set, criteria) => {
    const sap = await startDemo({ switches: { items: 30 } });
    await sap.act({ transaction: 'FBL1N' }, { set: { 'Company code': '1000', ...set } }, EXECUTE);
    expect((await exportTable(sap)).receipt).toContain(`Criteria: Vendor account = ${criteria}; Company code`);
  });

  test('the criteria of a dynpro that selects', async () => {
    const sap = await startDemo();
    await sap.act({ transaction: 'SM37' }, { set: { 'Job name': 'Z_MRP*' } }, EXECUTE);
    expect((await exportTable(sap)).receipt).toContain('Criteria: Job name = Z_MRP*; User name = DEMO');
  });

  test('a filter', async () => {
    const sap = await startGrid({}, [['a']], { columns: [{ name: 'A', title: 'A', type: 'string', filtered: true }] });
    expect((await exportTable(sap)).receipt).toContain('A filter on A hides records');
  });

  test('criteria remembered from the last run, which the snapshot shows too', async () => {
    const sap = await startDemo({ switches: { items: 60, 'last-run': 'remembered' } });
    const { text } = await sap.act({ transaction: 'FBL1N' });
    expect(text).toMatch(/Vendor account = "100001" \(more values[^]*Special G\/L transactions = true/);
    await sap.act(...VENDOR_ITEMS.slice(1));
    expect((await exportTable(sap)).receipt).toMatch(
      /Criteria: Vendor account = 100001 \(more values.*Special G\/L transactions = true/,
    );
  });
});

test('CSV has a BOM, plain amounts, and no formula', async () => {
  const sap = await startGrid({ TEXT: 'string', AMOUNT: 'decimal' }, [['=1+1', '1.234,56-']], {}, { flags: OUTPUT });
  expect((await sap.call('sap_table', { file: 'a.CSV' })).text).toContain("1 cells that begin like a formula have a '");
  expect(readFileSync(join(sap.folder, 'out', 'a.CSV'), 'utf8')).toMatch(
    /^\uFEFF"?TEXT"?,"?AMOUNT"?\r\n"?'=1\+1"?,-1234\.56\r\n$/,
  );
});

test.each([
  [{ file: 'taken.csv' }, 'never overwritten'],
  [{ file: 'a.pdf' }, '.xlsx, .csv or .jsonl'],
  [{ file: '../a.csv' }, 'leads out'],
  [{ file: 'a.csv', limit: 5 }, 'every row'],
])('%j is refused before SAP is touched', async (request, message) => {
  const sap = await startDemo({ flags: ['--output-dir', '.'] });
  writeFileSync(join(sap.folder, 'taken.csv'), 'mine');
  expect(await sap.call('sap_table', request)).toMatchObject({ isError: true, text: expect.stringContaining(message) });
  expect([sap.log().calls, readFileSync(join(sap.folder, 'taken.csv'), 'utf8')]).toEqual([[], 'mine']);
});
