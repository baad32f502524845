import { expect, test } from 'vitest';
import { startDemo } from '../support/server.ts';
import { EXECUTE } from '../support/steps.ts';
import { exportTable, readTable, startList } from '../support/tables.ts';

const values = async (sap, request = {}) => (await readTable(sap, request)).rows.map(Object.values);

test.each([
  ['1.1 ', '1.10'],
  ['1.10', '2.20'],
])('item numbers such as %s and %s settle no notation', async (first, second) => {
  const sap = await startList(['#Item  #Qty', ` ${first}   1.000`, ` ${second}   2.000`]);
  expect(await readTable(sap, { sum: ['Qty'] })).toMatchObject({
    isError: true,
    receipt: expect.stringContaining('two ways'),
  });
  expect((await exportTable(sap)).records[0]).toEqual({ Item: first.trim(), Qty: '1.000' });
});

test('amounts that are flush right settle the notation', async () => {
  const sap = await startList(['#Item  #Qty     #Price', ' 1.1    1.000     2,50', ' 1.10   2.000    12,50']);
  expect(await values(sap, { sum: ['Qty'] })).toEqual([['2', '3000']]);
  expect(await values(sap, { columns: ['Item'], where: { Price: '12.5' } })).toEqual([['1.10']]);
});

test('numbers grouped by spaces are numbers', async () => {
  const sap = await startDemo({ switches: { decimal: '1 234,56' } });
  await sap.act({ transaction: 'SM37' }, EXECUTE);
  const { records, receipt } = await exportTable(sap, { columns: ['Duration(sec.)'] });
  expect([records[3], receipt]).toEqual([
    { 'Duration(sec.)': '1191' },
    expect.stringContaining(": equal to SAP's total"),
  ]);
});

const RECORDS = [
  '#Vendor   #Name       #Amount',
  ' 100001    Nordstahl    10,00',
  ' 100002   !Total        20,00',
  ' 100003    Kobe        !30,00',
  ' Total     Paris        40,00',
];

test.each([
  [[' * Total               100,00']],
  [[' *                     100,00']],
  [[' Total:                100,00']],
  [['                      !100,00']],
  [['!Kreditoren           !100,00']],
  [[' * Summe               100,00', ' ** Summe              100,00']],
  [['!Subtotal             !100,00', '!Total                !100,00']],
])('%j is no record, while a yellow cell or a name makes no total', async (totals) => {
  const { rows, receipt } = await readTable(await startList([...RECORDS, ...totals]), { sum: ['Amount'] });
  expect([rows, receipt]).toEqual([
    [{ count: '4', Amount: '100.00' }],
    expect.stringContaining("100.00: equal to SAP's total"),
  ]);
});

test('totals for hidden currencies refuse a sum', async () => {
  const sap = await startList([...RECORDS, '!Total                 !30,00', '!Total                 !70,00']);
  expect((await readTable(sap, { sum: ['Amount'] })).receipt).toContain('several currencies');
});

const PLAIN = [
  '100001   Nordstahl     1.234,56  EUR',
  '100002   Kobe              5,00  USD',
  '100003   Lyon             10,00-  EUR',
];

test('an uncoloured heading is found and named, and a currency without one is a column', async () => {
  const sap = await startList([
    '04.01.2027     Open items        1',
    '-'.repeat(40),
    'Vendor   Name            Amount',
    '-'.repeat(40),
    ...PLAIN,
  ]);
  const { rows, receipt } = await readTable(sap);
  expect([rows.length, rows[1]]).toEqual([3, { Vendor: '100002', Name: 'Kobe', Amount: '5,00', COLUMN4: 'USD' }]);
  expect(receipt).toContain('The list marks no heading. The line "Vendor Name Amount" was taken for it.');
  expect(await values(sap, { sum: ['Amount'] })).toEqual([
    ['EUR', '2', '1224.56'],
    ['USD', '1', '5.00'],
  ]);
});

test('without any heading, amounts that are flush right stay in one column', async () => {
  const sap = await startList(PLAIN);
  expect((await values(sap)).map((cells) => cells.slice(2))).toEqual([
    ['1.234,56', 'EUR'],
    ['5,00', 'USD'],
    ['10,00-', 'EUR'],
  ]);
  expect((await readTable(sap)).receipt).toContain('Columns are told by position');
});
