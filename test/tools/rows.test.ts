import { describe, expect, test } from 'vitest';
import { approves, declines, startDemo } from '../support/server.ts';
import { ENTER, EXECUTE, openView, PURCHASE_ORDERS, SAVE } from '../support/steps.ts';
import { exportTable, readTable, startGrid, startTableControl } from '../support/tables.ts';

const failure = (text: string | RegExp) => ({ isError: true, text: expect.stringMatching(text) });
const COUNTRIES = Array.from({ length: 30 }, (_, index) => ({ LAND1: `Z${index + 10}`, Name: `Country ${index}` }));

test.each([{}, { 'table-scroll': 'short' }])(
  'two calls add 30 rows to V_T005 and save them, with two questions (%j)',
  async (switches) => {
    const sap = await startDemo({ person: approves, switches });
    await sap.act(...openView('V_T005', 'Maintain'), { click: 'New Entries' });
    expect((await sap.act({ append: { rows: COUNTRIES } }, SAVE, ENTER)).isError).toBe(false);
    expect(sap.questions).toEqual([
      expect.stringContaining('Row 30: Country: "" → "Z39"'),
      expect.stringContaining('Transport request: DEVK900123'),
    ]);
    await sap.act(...openView('V_T005'));
    const { records } = await exportTable(sap, {
      columns: ['LAND1', 'LANDX'],
      where: { LANDX: { contains: 'Country ' } },
    });
    expect(records.map(Object.values)).toEqual(COUNTRIES.map(Object.values));
  },
);

test('a bad value in the last row to append stops the first from being typed', async () => {
  const sap = await startDemo();
  await sap.act(...openView('V_T005', 'Maintain'), { click: 'New Entries' });
  expect(await sap.act({ append: { rows: [...COUNTRIES, { LAND1: 'LONG' }] } })).toMatchObject(
    failure('3 characters at most'),
  );
  expect((await readTable(sap)).rows).toEqual([]);
});

test('append does not write over records', async () => {
  const sap = await startDemo();
  expect(await sap.act(...openView('V_T005', 'Maintain'), { append: { rows: [{ Name: 'x' }] } })).toMatchObject(
    failure('no empty row'),
  );
  expect(sap.log().actions.filter(({ id }) => id.includes('LANDX'))).toEqual([]);
});

test('a record is one even if its key is all digits and its other cells are blank', async () => {
  const sap = await startDemo();
  await sap.act(...openView('V_T001W', 'Maintain'));
  const last = (await readTable(sap)).rows.at(-1)['V_T001W-WERKS'];
  await sap.act({ row: { where: { WERKS: last }, set: { Name: '' } } });
  expect(await sap.act({ append: { rows: [{ Name: 'x' }] } })).toMatchObject(failure('no empty row'));
});

test.each([
  ['a key', 'txtV-WERKS', ['0001', '0002', ''], 2],
  ['an item number that the padding lacks', 'txtV-POSNR', ['10', '20', ''], 2],
  ['line numbers throughout', 'txtV-ZEILE', ['1', '2', '3'], 0],
])('append knows the first empty row by %s', async (_, key, keys, row) => {
  const sap = await startTableControl(
    { [key]: { Changeable: false }, 'txtV-NAME': {} },
    keys.map((key) => [key, '']),
  );
  await sap.act({ append: { rows: [{ NAME: 'x' }] } });
  expect(sap.log().actions.map(({ id }) => id.split('/').at(-1))).toEqual([`txtV-NAME[1,${row}]`]);
});

test('in a grid, zeros are an empty amount but no empty key, and a total is no empty row', async () => {
  const columns = [
    { name: 'KEY', editable: true },
    { name: 'N', type: 'decimal', editable: true },
  ];
  const sap = await startGrid(
    {},
    [
      ['0000', '0,00'],
      ['', '0,00'],
      ['', '0,00'],
    ],
    { columns, totalLevels: { 2: 1 } },
  );
  expect(await sap.act({ append: { rows: [{ KEY: 'A' }, { KEY: 'B' }] } })).toMatchObject(failure('has 1 empty rows'));
  await sap.act({ append: { rows: [{ KEY: 'A' }] } });
  expect((await readTable(sap)).rows.map(({ KEY }) => KEY)).toEqual(['0000', 'A']);
});

test("an item typed into MIGO's detail fields stays a line of its own", async () => {
  const sap = await startDemo();
  const item = (Material, Quantity) => ({ Material, Quantity, Plant: '1000' });
  await sap.act(
    { transaction: 'MIGO' },
    { set: item('MAT-001', 1) },
    { append: { rows: [item('MAT-002', 2)] } },
    ENTER,
  );
  expect((await readTable(sap, { columns: ['Material', 'Quantity'] })).rows.map(Object.values)).toEqual([
    ['MAT-001', '1'],
    ['MAT-002', '2'],
  ]);
});

test('one call changes a delivery date in ME22N, on each of its layouts', async () => {
  const sap = await startDemo({ person: approves });
  for (const day of ['01', '02', '03']) {
    const row = { where: { Item: '240' }, set: { 'Deliv. Date': { date: `2027-06-${day}` } } };
    expect((await sap.act({ transaction: 'ME22N' }, { row }, SAVE)).isError).toBe(false);
    expect(
      (await readTable(sap, { columns: ['EBELP'], where: { EEIND: `${day}.06.2027` } })).rows.map(Object.values),
    ).toEqual([['240']]);
  }
  const written = sap.log().actions.filter(({ id }) => id.includes('EEIND'));
  expect(new Set(written.map(({ id }) => /SAPLMEGUI:\d+/.exec(id)[0])).size).toBe(3);
  expect([sap.log().commits.length, sap.questions[1]]).toEqual([
    3,
    expect.stringContaining('Row 24 (240, MAT-024): Deliv. Date: "01.06.2027" → "02.06.2027"'),
  ]);
});

describe('in a table control, the row that matches is the one that changes', () => {
  test.each([
    ['when a scroll lands short', { 'table-scroll': 'short' }, 48],
    ['when it is above the rows in view', { 'table-top': 14 }, 0],
  ])('%s', async (_, switches, index) => {
    const sap = await startDemo({ switches });
    await sap.act(...openView('V_T005', 'Maintain'));
    const { records } = await exportTable(sap);
    await sap.act({
      row: { where: { LAND1: records[index]['V_T005-LAND1'] }, set: { Name: 'Changed', 'EU member': true } },
    });
    expect((await exportTable(sap)).records).toEqual(
      records.with(index, { ...records[index], 'V_T005-LANDX': 'Changed', 'V_T005-XEGLD': true }),
    );
  });

  test.each([
    ['none matches', {}, { LAND1: 'GR' }, 'No row matches'],
    ['several match', {}, { WAERS: 'EUR' }, /\d+ rows match/],
    ['it cannot be read whole', { 'table-scroll': 'raises' }, { LAND1: 'AT' }, 'could not be read whole'],
  ])('or nothing does, when %s', async (_, switches, where, message) => {
    const sap = await startDemo({ switches });
    expect(
      await sap.act(...openView('V_T005', 'Maintain'), { row: { where, set: { Name: 'Changed' } } }),
    ).toMatchObject(failure(message));
    expect(sap.log().actions.filter(({ id }) => id.includes('LANDX'))).toEqual([]);
  });
});

test.each([
  ['a table control', openView('V_T005'), 'V_T005-LAND1'],
  ['a grid', PURCHASE_ORDERS, 'EBELN'],
])('rows of %s are selected, added to and replaced', async (_, steps, column) => {
  const sap = await startDemo();
  const select = (nth, select) => ({ row: { where: {}, nth, select } });
  const selected = async () =>
    (await readTable(sap, { columns: [column] })).rows.flatMap(({ selected }, index) => (selected ? index + 1 : []));
  await sap.act(...steps, select(2, true), select(64, true), select(4, true), select(4, false));
  expect(await selected()).toEqual([2, 64]);
  await sap.act(select(30, 'only'));
  expect(await selected()).toEqual([30]);
});

describe('in a grid', () => {
  test('a hotspot out of view is really clicked', async () => {
    const sap = await startDemo();
    await sap.act(...PURCHASE_ORDERS);
    const { EBELN } = (await readTable(sap, { columns: ['EBELN'] })).rows[49];
    expect((await sap.act({ row: { where: { EBELN }, nth: 1, open: 'EBELN' } })).text).toContain(
      `ME23N · Standard PO ${EBELN}`,
    );
  });

  test('a tick for a plain cell, and text for a locked one, are errors', async () => {
    const sap = await startDemo();
    await sap.act(...PURCHASE_ORDERS);
    expect(await sap.act({ row: { where: {}, nth: 1, set: { TXZ01: true } } })).toMatchObject(
      failure('is not a checkbox'),
    );
    expect(await sap.act({ row: { where: {}, nth: 1, set: { MENGE: 1, TXZ01: 'x' } } })).toMatchObject(
      failure('locked'),
    );
    expect(sap.log().actions.filter(({ member }) => member.startsWith('Modify'))).toEqual([]);
  });

  test("cells are written, and the toolbar's save asks with them", async () => {
    const sap = await startDemo({ person: declines });
    await sap.act(
      ...PURCHASE_ORDERS,
      { row: { where: {}, nth: 65, set: { MENGE: 7, ELIKZ: true } } },
      { click: '&DATA_SAVE' },
    );
    expect(sap.questions).toEqual([expect.stringMatching(/Row 65 .*Order Quantity: ".+" → "7", .*off → on/)]);
    expect(sap.log().commits).toEqual([]);
  });
});

test('a line of a list is ticked wherever it is, and only that one', async () => {
  const sap = await startDemo();
  const tick = (name, select) => ({ row: { where: { 'Job name': name }, select } });
  await sap.act({ transaction: 'SM37' }, EXECUTE, tick('Z_MRP_RUN_001', true), tick('Z_MRP_RUN_056', 'only'));
  expect((await readTable(sap, { columns: ['Job name'], where: { COLUMN1: true } })).rows).toEqual([
    { 'Job name': 'Z_MRP_RUN_056' },
  ]);
});

test('a value is picked from a hit list without a question', async () => {
  const sap = await startDemo();
  const { text } = await sap.act(
    { transaction: 'ME2M' },
    { key: 'F4', on: 'Vendor' },
    { row: { where: {}, nth: 3, open: true } },
    { read: ['Vendor'] },
  );
  expect(text).toContain('read Vendor = "100003"');
});

describe('a select-option', () => {
  const vendors = async (sap, value) => {
    expect(
      (await sap.act({ transaction: 'FBL1N' }, { set: { 'Company code': '1000', 'Vendor account': value } }, EXECUTE))
        .isError,
    ).toBe(false);
    return (await readTable(sap, { group_by: ['KONTO'] })).rows.map(({ KONTO }) => Number(KONTO) - 100_000);
  };

  test('takes lists, ranges and exclusions, each replacing all that it held', async () => {
    const sap = await startDemo({ switches: { items: 60, 'last-run': 'remembered' } });
    const many = Array.from({ length: 20 }, (_, index) => String(200_000 + index));
    expect(await vendors(sap, [...many, '100002', '100005'])).toEqual([2, 5]);
    expect(await vendors(sap, { from: '100003', to: '100004' })).toEqual([3, 4]);
    expect(await vendors(sap, { exclude: ['100001', { from: '100004', to: '100005' }] })).toEqual([2, 3, 6]);
    expect(await vendors(sap, [])).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test('given a single value holds nothing else', async () => {
    const sap = await startDemo({ switches: { items: 60, 'last-run': 'remembered' } });
    expect(await vendors(sap, '100003')).toEqual([3]);
    for (const earlier of [{ exclude: ['100001'] }, { from: '100001', to: '100005' }]) {
      await vendors(sap, earlier);
      expect(await vendors(sap, '100002')).toEqual([2]);
    }
    await vendors(sap, ['100001', '100006']);
    await sap.act({ transaction: 'FBL1N' }, { set: { 'KD_LIFNR-HIGH': '100003', 'KD_LIFNR-LOW': '100002' } }, EXECUTE);
    expect((await readTable(sap, { group_by: ['KONTO'] })).rows.map(({ KONTO }) => KONTO)).toEqual([
      '100002',
      '100003',
    ]);
  });

  test('keeps what it held when a value is refused', async () => {
    const sap = await startDemo({ switches: { 'last-run': 'remembered' } });
    const reply = await sap.act({ transaction: 'FBL1N' }, { set: { 'Vendor account': ['100002', 'x'.repeat(30)] } });
    expect(reply).toMatchObject(failure(/at most[^]*Vendor account = "100001" \(more values/));
  });
});

test.each(['EN', 'DE', 'JA'])(
  'a variant is loaded by search or from the directory, without a question, in %s',
  async (language) => {
    const sap = await startDemo({ switches: { language } });
    expect((await sap.act({ transaction: 'FBL1N' }, { variant: 'MONTH_END' }, { read: ['PA_STIDA'] })).text).toContain(
      'PA_STIDA = "31.12.2026"',
    );
    expect(
      (await sap.act({ transaction: 'ME2M' }, { variant: 'plant_1000' }, { read: ['EM_WERKS-LOW'] })).text,
    ).toContain('LOW = "1000"');
    for (const transaction of ['FBL1N', 'ME2M']) {
      const { text, isError } = await sap.act({ transaction }, { variant: 'NOPE' });
      expect([isError, text.includes('Popup')]).toEqual([true, false]);
    }
    expect((await sap.act({ variant: 'NOPE' })).text).toContain(
      'There is no variant NOPE. Variants: NORDSTAHL, PLANT_1000.',
    );
  },
);

test("numbers and dates are typed in the user's notation, or not at all", async () => {
  const sap = await startDemo({ switches: { decimal: '1,234.56', date: 'YYYY/MM/DD' } });
  const values = { set: { Quantity: 1234.5, 'Posting Date': { date: '2027-03-04' } } };
  expect(await sap.act({ transaction: 'MIGO' }, values)).toMatchObject(failure('--decimal-notation'));
  await sap.act(...PURCHASE_ORDERS);
  await readTable(sap);
  expect((await sap.act({ transaction: 'MIGO' }, values)).text).toContain(
    'Quantity = "1234.5", Posting Date = "2027/03/04"',
  );
});
