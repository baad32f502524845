import { describe, expect, test } from 'vitest';
import { mainWindow, part, startScene } from '../support/scenes.ts';
import { startDemo } from '../support/server.ts';
import { openView, PURCHASE_ORDERS } from '../support/steps.ts';
import { exportTable, readTable, startGrid, startTableControl } from '../support/tables.ts';

const values = async (sap, request) => (await readTable(sap, request)).rows.map(Object.values);
const refusal = (text) => ({ isError: true, receipt: expect.stringContaining(text) });

describe('where', () => {
  test('compares digits by their value in a range, and amounts given as strings by theirs', async () => {
    const sap = await startGrid({ EBELP: 'string', N: 'decimal' }, [
      ['00010', '1.234,56'],
      ['20', '0,00'],
      ['100', '1.000,00'],
      ['5', '12,50-'],
    ]);
    const items = async (where) => (await values(sap, { columns: ['EBELP'], where })).flat();
    expect(await items({ EBELP: { from: '10', to: '30' } })).toEqual(['00010', '20']);
    expect(await items({ EBELP: { exclude: [{ from: '00010', to: '00030' }] } })).toEqual(['100', '5']);
    expect(await items({ N: '1234.56' })).toEqual(['00010']);
    expect(await items({ N: ['1.234,56', '-12.5', '1000'] })).toEqual(['00010', '100', '5']);
    expect(await items({ N: { exclude: ['0.00'] } })).toEqual(['00010', '100', '5']);
    expect(await items({ N: { from: '0.01', to: '1000.00' } })).toEqual(['100']);
    expect(await readTable(sap, { where: { N: '1.000' } })).toMatchObject(
      refusal('may be 1000, as SAP shows it, or 1.'),
    );
  });

  test('finds a dropdown by key or text', async () => {
    const sap = await startDemo();
    await sap.act(...openView('V_T005'));
    for (const SPRAS of ['D', 'german'])
      expect((await values(sap, { columns: ['LAND1'], where: { SPRAS } })).flat()).toEqual(['AT', 'CH', 'DE']);
  });
});

describe('a sum', () => {
  test.each([
    ['a grand total for each', ['1,00', '2,00', '1,00', '2,00'], { 2: 1, 3: 1 }],
    ['subtotals for each', ['1,00', '2,00', '1,00', '2,00', '5,00', '5,00'], { 2: 1, 3: 1, 5: 1 }],
    ['both', ['1,00', '2,00', '1,00', '2,00', '1,00', '2,00'], { 2: 1, 3: 1, 4: 2, 5: 2 }],
  ])('is refused where hidden currencies have %s', async (_, amounts, totalLevels) => {
    const sap = await startGrid(
      { WRSHB: 'decimal' },
      amounts.map((amount) => [amount]),
      { totalLevels },
    );
    expect(await readTable(sap, { sum: ['WRSHB'] })).toMatchObject(refusal('several currencies'));
  });

  test('is given where subtotals alone stand between the records', async () => {
    const sap = await startGrid({ N: 'decimal' }, [['1,00'], ['1,00'], ['2,00'], ['2,00']], {
      totalLevels: { 1: 1, 3: 1 },
    });
    expect(await values(sap, { sum: ['N'] })).toEqual([['2', '3.00']]);
  });

  test('in document currency is not given the local one', async () => {
    const sap = await startGrid({ WRSHB: 'decimal', HWAER: 'string' }, [['1,00', 'EUR']]);
    const { rows, receipt } = await readTable(sap, { sum: ['WRSHB'] });
    expect([rows, receipt]).toEqual([[{ count: '1', WRSHB: '1.00' }], expect.stringContaining('recognised for WRSHB')]);
  });

  test.each(['PSWSL', 'ZZ1'])(
    'is split by a column %s that is blank on the first pages, and by no other',
    async (name) => {
      const blank = Array.from({ length: 70 }, () => ['', '0,00', '']);
      const rows = [...blank, ['KR', '1,00', 'EUR'], ['RE', '2,00', 'USD'], ['SA', '4,00', 'USD']];
      const sap = await startGrid({ BLART: 'string', N: 'decimal', [name]: 'string' }, rows);
      expect(await values(sap, { sum: ['N'] })).toEqual([
        ['', '70', '0.00'],
        ['EUR', '1', '1.00'],
        ['USD', '2', '6.00'],
      ]);
      for (const where of [{}, { BLART: 'none' }])
        expect((await readTable(sap, { sum: ['N'], where })).receipt).not.toContain('Units');
    },
  );

  test.each([
    ['Mengeneinh.', ['KG', 'KAR', 'PAL']],
    ['Mengeneinh.', ['Z1', '1', 'Z3']],
    ['', ['KG', 'Z2', 'Z3']],
  ])('is split by a column titled "%s" of %j', async (title, units) => {
    const columns = [
      { name: 'N', type: 'decimal' },
      { name: 'ZZ1', title },
    ];
    const sap = await startGrid(
      {},
      units.map((unit) => ['1,5', unit]),
      { columns },
    );
    expect(await values(sap, { sum: ['N'] })).toEqual(units.map((unit) => [unit, '1', '1.5']));
  });

  test('of floating-point values is exact', async () => {
    const sap = await startGrid({ F: 'double' }, [['1,5000000000000000E+03'], ['2,25']]);
    expect((await exportTable(sap)).records).toEqual([{ F: '1500' }, { F: '2.25' }]);
    expect(await values(sap, { sum: ['F'] })).toEqual([['2', '1502.25']]);
  });
});

describe('a column that was not asked for settles the notation for', () => {
  const start = () =>
    startGrid({}, [['1.000', '12,50', '03/04/2027', '12/25/2027']], {
      columns: [
        { name: 'N', type: 'decimal', editable: true },
        { name: 'PRICE', type: 'decimal' },
        { name: 'DAY', type: 'date', editable: true },
        { name: 'DUE', type: 'date' },
      ],
    });

  test('a sum', async () => {
    const sap = await startDemo();
    await sap.act(...PURCHASE_ORDERS);
    const [total] = (await readTable(sap, { sum: ['MENGE'] })).rows;
    expect(total.MENGE).toMatch(/^\d{4,}$/);
  });

  test('a filter', async () =>
    expect(await values(await start(), { columns: ['N'], where: { N: 1000 } })).toEqual([['1.000']]));

  test('a file', async () =>
    expect((await exportTable(await start(), { columns: ['N', 'DAY'] })).records).toEqual([
      { N: '1000', DAY: '2027-03-04' },
    ]));

  test('a write', async () => {
    const row = { where: {}, set: { N: 2.5, DAY: { date: '2027-06-01' } } };
    expect((await (await start()).act({ row })).text).toContain('N = "2,5", DAY = "06/01/2027"');
  });

  test('a filter on a table control', async () => {
    const sap = await startTableControl({ txtN: { Numerical: true }, txtPRICE: { Numerical: true } }, [
      ['1.000', '12,50'],
    ]);
    expect(await values(sap, { columns: ['N'], where: { N: 1000 } })).toEqual([['1.000']]);
  });
});

describe('a material number that looks like a date', () => {
  test.each(['1000.10.10', '2010.10.10'])('in a field (%s) teaches no date format', async (material) => {
    const sap = await startScene([mainWindow([part('ctxtRMMG1-MATNR', material), part('ctxtBUDAT')])]);
    expect((await sap.act({ set: { BUDAT: { date: '2027-03-04' } } })).text).toContain('date format is not known');
  });

  test('in a table control stays text', async () => {
    const sap = await startTableControl({ ctxtMATNR: { MaxLength: 18 }, ctxtKOSTL: {}, ctxtBUDAT: {} }, [
      ['2010.10.10', '1000.10.10', '31.01.2027'],
    ]);
    expect((await exportTable(sap)).records).toEqual([
      { MATNR: '2010.10.10', KOSTL: '1000.10.10', BUDAT: '2027-01-31' },
    ]);
  });
});
