import { describe, expect, test } from 'vitest';
import { grid, gridId, mainWindow, startScene } from '../support/scenes.ts';
import { startDemo } from '../support/server.ts';
import { ENTER, EXECUTE, openView, PURCHASE_ORDERS, VENDOR_ITEMS } from '../support/steps.ts';
import { exportTable, readTable, startGrid } from '../support/tables.ts';

const keys = (rows) => rows.map((row) => row['V_T005-LAND1']);
const repeated = (count, row) => Array.from({ length: count }, () => row);

describe('a grid', () => {
  test('of 67 rows with 61 loaded gives 67 true rows, and is scrolled back', async () => {
    const sap = await startDemo();
    await sap.act(...PURCHASE_ORDERS);
    const { rows, receipt } = await readTable(sap, { columns: ['EBELN', 'Item'] });
    expect(receipt).toContain('67 read of 67 present');
    expect(new Set(rows.map(({ EBELN, EBELP }) => `${EBELN} ${EBELP}`)).size).toBe(67);
    expect(rows.every(({ EBELN }) => EBELN.startsWith('45'))).toBe(true);
    expect(sap.log().actions.findLast(({ member }) => member === 'FirstVisibleRow').args).toEqual([0]);
  });

  test('that may not be scrolled gives its loaded rows, and says so', async () => {
    const sap = await startDemo({ switches: { scripting: 'read-only', start: '*ME2M' } });
    const { rows, receipt } = await readTable(sap, { columns: ['EBELN'] });
    expect(receipt).toMatch(/^PARTIAL: 6 lines are not loaded[^]*61 read of 67 present/);
    expect(rows.filter(({ EBELN }) => EBELN.startsWith('45'))).toHaveLength(61);
  });

  test('can be read under --read-only', async () => {
    const sap = await startDemo({ flags: ['--read-only'], switches: { start: '*ME2M' } });
    expect((await readTable(sap, { columns: ['EBELN'] })).rows).toHaveLength(67);
  });

  test('comes in pages under 8 KB that hold every record once, and no total line', async () => {
    const sap = await startDemo({ switches: { items: 200 } });
    await sap.act(...VENDOR_ITEMS);
    const seen = [];
    for (let offset = 0; !Number.isNaN(offset); ) {
      expect(Buffer.byteLength((await sap.call('sap_table', { offset })).text)).toBeLessThan(8000);
      const { rows, receipt } = await readTable(sap, { offset });
      seen.push(...rows.map(({ BELNR }) => Number(BELNR) - 1_900_000_000));
      offset = Number(/use offset (\d+)/.exec(receipt)?.[1]);
    }
    expect(seen.toSorted((a, b) => a - b)).toEqual([...Array(200).keys()]);
  });

  test('keeps identical rows, shows its selection, and keeps a tab inside its cell', async () => {
    const sap = await startGrid({ A: 'string' }, [['x'], ['x'], ['a\tb'], ['y']], { selectedRows: [1, 3] });
    expect((await readTable(sap)).rows).toEqual([
      { selected: '', A: 'x' },
      { selected: 'X', A: 'x' },
      { selected: '', A: 'a\\tb' },
      { selected: 'X', A: 'y' },
    ]);
  });

  test('names an unknown column and a row that raises', async () => {
    const sap = await startGrid(
      { A: 'string', N: 'decimal' },
      [
        ['x', '1,00'],
        ['y', '2,00'],
        ['z', '3,00'],
      ],
      { raisingRows: [1] },
    );
    expect(await readTable(sap, { columns: ['A', 'NOPE'] })).toMatchObject({
      isError: true,
      receipt: 'There is no column "NOPE". Columns: A, N.',
    });
    const { records, receipt } = await exportTable(sap);
    expect([records.map(({ A }) => A), receipt]).toEqual([
      ['x', null, 'z'],
      expect.stringMatching(/PARTIAL: .*row 2\./),
    ]);
    expect(await readTable(sap, { sum: ['N'] })).toMatchObject({
      isError: true,
      receipt: expect.stringContaining('could not be read'),
    });
  });

  test.each([[{ A: 'string' }], [{}]])('with no rows and the columns %j has zero records', async (columns) => {
    const sap = await startGrid(columns, []);
    expect(await readTable(sap)).toMatchObject({
      isError: false,
      rows: [],
      receipt: expect.stringContaining('0 read of 0 present'),
    });
    expect((await exportTable(sap)).records).toEqual([]);
  });

  test('must be named where there are two', async () => {
    const one = (value) => ({ columns: [{ name: 'A', title: 'A', type: 'string' }], rows: [[value]] });
    const sap = await startScene([mainWindow([grid('ONE'), grid('TWO')])], {
      grids: { [gridId('ONE')]: one('1'), [gridId('TWO')]: one('2') },
    });
    const { receipt } = await readTable(sap);
    expect((await readTable(sap, { table: receipt.match(/e\d+/g)[1] })).rows).toEqual([{ A: '2' }]);
  });
});

describe('sums', () => {
  const COLUMNS = { KIND: 'string', BETRAG: 'decimal', ZZ1: 'string', DAY: 'date' };
  const ROWS = [
    ['A', '0,10', 'EUR', '31.01.2027'],
    ['A', '0,20', 'EUR', '01.02.2027'],
    ['A', '5,00-', 'USD', '02.02.2027'],
    ['B', '9.007.199.254.740.993,01', 'EUR', '00.00.0000'],
  ];

  test('are exact, and split by a currency column of any name', async () => {
    const sap = await startGrid(COLUMNS, ROWS);
    expect((await readTable(sap, { sum: ['BETRAG'] })).rows).toEqual([
      { ZZ1: 'EUR', count: '3', BETRAG: '9007199254740993.31' },
      { ZZ1: 'USD', count: '1', BETRAG: '-5.00' },
    ]);
    expect((await exportTable(sap, { group_by: ['KIND'] })).records).toEqual([
      { KIND: 'A', count: '3' },
      { KIND: 'B', count: '1' },
    ]);
  });

  test('where takes values, lists, ranges, exclusions and parts', async () => {
    const sap = await startGrid(COLUMNS, ROWS);
    const amounts = async (where) => (await readTable(sap, { where })).rows.map(({ BETRAG }) => BETRAG);
    expect(await amounts({ kind: ' a', ZZ1: ['USD', 'CHF'] })).toEqual(['5,00-']);
    expect(await amounts({ BETRAG: { from: -5, to: 0.1 } })).toEqual(['0,10', '5,00-']);
    expect(await amounts({ DAY: { from: '2027-02-01' }, ZZ1: { exclude: ['USD'] } })).toEqual(['0,20']);
    expect(await amounts({ DAY: { date: '2027-01-31' }, ZZ1: { contains: 'eu' } })).toEqual(['0,10']);
    expect((await readTable(sap, { where: { KIND: 'C' } })).receipt).toContain('KIND holds: "A","B"');
  });
});

describe('a value that can be read in two ways', () => {
  const COLUMNS = { N: 'decimal', D: 'date', NOTE: 'string' };
  const DOUBTFUL = ['1.234', '03/04/2027', '12,50'];

  test('stays text and is not summed, whatever free text suggests', async () => {
    const sap = await startGrid(COLUMNS, [DOUBTFUL]);
    const { records, receipt } = await exportTable(sap);
    expect([records, receipt]).toEqual([
      [{ N: '1.234', D: '03/04/2027', NOTE: '12,50' }],
      expect.stringContaining('2 values are ambiguous'),
    ]);
    expect(await readTable(sap, { sum: ['N'] })).toMatchObject({
      isError: true,
      receipt: expect.stringContaining('--decimal-notation'),
    });
  });

  test('is settled by a value in the last row', async () => {
    const sap = await startGrid(COLUMNS, [...repeated(300, DOUBTFUL), ['2,5', '12/25/2027', '']]);
    const { records } = await exportTable(sap);
    expect([records.length, records[0]]).toEqual([301, { N: '1234', D: '2027-03-04', NOTE: '12,50' }]);
  });

  test('is settled by the flags, unless the table contradicts them', async () => {
    const flags = ['--decimal-notation', '1,234.56', '--date-format', 'MM/DD/YYYY'];
    expect((await exportTable(await startGrid(COLUMNS, [DOUBTFUL], {}, { flags }))).records[0]).toMatchObject({
      N: '1.234',
      D: '2027-03-04',
    });
    const wrong = await startGrid(COLUMNS, [DOUBTFUL, ['1.000,50', '', '']], {}, { flags });
    await expect(exportTable(wrong)).rejects.toThrow('contradicts --decimal-notation');
  });
});

describe('a table control', () => {
  test.each([{}, { 'table-scroll': 'short' }, { 'table-top': 14 }, { release: '7.60' }])(
    'of 137 rows is read whole with %j',
    async (switches) => {
      const sap = await startDemo({ switches });
      const position = /Entry \d+ of/.exec((await sap.act(...openView('V_T005'))).text)[0];
      const all = keys((await exportTable(sap)).records);
      expect([all.length, new Set(all).size]).toEqual([137, 137]);
      expect(keys((await readTable(sap, { limit: 100 })).rows)).toEqual(all.slice(0, 100));
      expect(keys((await readTable(sap, { offset: 100 })).rows)).toEqual(all.slice(100));
      expect(await sap.snapshot()).toContain(position);
    },
  );

  test('that does not scroll is partial', async () => {
    const sap = await startDemo({ switches: { 'table-scroll': 'raises' } });
    await sap.act(...openView('V_T005'));
    const { rows, receipt } = await readTable(sap);
    expect([rows.length, receipt]).toEqual([20, expect.stringMatching(/^PARTIAL: SAP does not scroll to row 21/)]);
  });

  test.each(['empty', 'underscores'])('has no records in its %s padding', async (blanks) => {
    const sap = await startDemo({ switches: { 'table-blanks': blanks } });
    await sap.act(
      { transaction: 'MIGO' },
      { append: { rows: ['MAT-001', 'MAT-002'].map((Material) => ({ Material, Quantity: 1, Plant: '0010' })) } },
      ENTER,
    );
    expect((await readTable(sap, { columns: ['Material', 'Plant'] })).rows.map(Object.values)).toEqual([
      ['MAT-001', '0010'],
      ['MAT-002', '0010'],
    ]);
  });

  test('gives amounts and dates as values', async () => {
    const sap = await startDemo();
    await sap.act({ transaction: 'ME22N' });
    const [first] = (await exportTable(sap, { columns: ['EBELP', 'NETPR', 'EEIND'] })).records;
    expect(Object.values(first)).toEqual([
      '10',
      expect.stringMatching(/^\d+\.\d\d$/),
      expect.stringMatching(/^2027-\d\d-\d\d$/),
    ]);
  });
});

test.each(['EN', 'JA'])('a list of several pages, wider than the window, is rebuilt once, in %s', async (language) => {
  const sap = await startDemo({ switches: { language } });
  await sap.act({ transaction: 'SM37' }, EXECUTE);
  const before = await sap.snapshot();
  const { records, receipt } = await exportTable(sap);
  const rows = records.map(Object.values);
  expect(rows.map((row) => Number(row[1].slice(-3)))).toEqual(Array.from({ length: 57 }, (_, index) => index + 1));
  expect(rows[3]).toEqual([
    false,
    'Z_PAYMENT_PROPOSAL_004',
    'X',
    'DEMO',
    expect.any(String),
    '2027-01-04',
    '03:13:00',
    expect.stringMatching(/^1\.?191$/),
    '1',
    'sapdev_DEV_00',
    '100',
  ]);
  expect(rows[7].slice(5)).toEqual([null, '', expect.toBeOneOf(['', null]), '', '', '100']);
  expect([receipt.includes('PARTIAL'), await sap.snapshot()]).toEqual([false, before]);
});
