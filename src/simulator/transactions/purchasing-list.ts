// ME2M.
import type { Item } from '../controls/control.ts';
import { Alv } from '../kit/alv.ts';
import { addToolbar, fullScreen } from '../kit/alv-functions.ts';
import type { AlvColumn } from '../kit/alv-lines.ts';
import { shell } from '../kit/containers.ts';
import { amount, code, date, quantity, text, tick } from '../kit/dictionary.ts';
import { report } from '../kit/report.ts';
import { including, type Selection } from '../kit/selection.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Transaction, Values } from '../server/screen.ts';
import { SAVE } from '../server/status.ts';
import { message, type Text } from '../server/text.ts';
import { saved } from './customizing-draft.ts';
import * as data from './master-data.ts';
import { purchaseOrder } from './purchase-order.ts';
import * as orders from './purchase-orders.ts';

const TITLE: Text = ['Purchasing Documents for Material', 'Einkaufsbelege zum Material', '品目別購買伝票'];
const OPTIONS = {
  EMATN: data.material('EM_MATNR'),
  WERKS: data.plant('EM_WERKS'),
  LIFNR: data.vendor('EN_LIFNR'),
  EBELN: code('S_EBELN', orders.ORDER_NUMBER, 10),
};
const SCOPE = code('LISTU', ['Scope of List', 'Listumfang', '一覧範囲'], 10, { required: true });
const EDITABLE = ['MENGE', 'EEIND', 'ELIKZ'];

const none = message('S260(ME)', [
  'No suitable purchasing documents found',
  'Keine passenden Einkaufsbelege gefunden',
  '該当する購買伝票がありません',
]);

function columns(open: (record: number) => void): AlvColumn[] {
  return [
    { ...code('EBELN', orders.ORDER_NUMBER, 10), key: true, hotspot: open },
    { ...code('EBELP', data.ITEM, 5), key: true },
    data.vendor('LIFNR'),
    data.material('EMATN'),
    text('TXZ01', data.SHORT_TEXT, 40),
    quantity('MENGE', ['Order Quantity', 'Bestellmenge', '発注数量']),
    data.unit('MEINS'),
    date('EEIND', orders.DELIVERY_DATE),
    amount('NETPR', orders.NET_PRICE),
    data.currency('WAERS'),
    data.plant('WERKS'),
    tick('ELIKZ', orders.COMPLETED),
    { ...code('HISTORY', ['PO History', 'Bestellentwicklung', '発注履歴'], 4, { kind: 'button' }), hotspot: open },
  ].map((column) => ({ ...column, editable: EDITABLE.includes(column.name) }));
}

function rowOf(header: Values, item: Values): Values {
  return {
    ...Object.fromEntries(Object.entries(item).map(([name, value]) => [name.replace('MEPO1211-', ''), value])),
    EBELN: header['MEPO_TOPLINE-EBELN'] ?? '',
    LIFNR: header['MEPO_TOPLINE-SUPERFIELD'] ?? '',
    WERKS: item['MEPO1211-NAME1'] ?? '',
  };
}

function list(dialog: Dialog, selection: Selection): void {
  const database = orders.purchaseOrders(dialog.system);
  const tests = Object.entries(OPTIONS).map(([column, field]) => [column, selection.accepts(field)] as const);
  const rows = [...database.values()]
    .flatMap(({ header, items }) => items.map((item) => rowOf(header, item)))
    .filter((row) => tests.every(([column, accepts]) => accepts(row[column] ?? '')));
  if (rows.length === 0) return void (dialog.message = none());

  const edited = new Set<Values>();
  const open = (record: number): void => dialog.call(purchaseOrder(dialog, rows[record]?.EBELN ?? '', false), 'ME23N');
  const write = (record: number, column: string, value: string): void => {
    const row = rows[record] ?? {};
    row[column] = value;
    edited.add(row);
  };
  const store = (): void => {
    for (const row of edited) {
      const item = database.get(row.EBELN ?? '')?.items.find((one) => one['MEPO1211-EBELP'] === row.EBELP) ?? {};
      for (const column of EDITABLE) item[`MEPO1211-${column}`] = row[column] ?? '';
    }
    for (const number of new Set([...edited].map(({ EBELN }) => EBELN ?? ''))) dialog.commit(number);
    dialog.message = edited.size > 0 ? saved() : orders.nothingChanged();
    edited.clear();
  };
  const cells = (record: number, column: string): string => rows[record]?.[column] ?? '';
  const alv = new Alv(dialog, { columns: columns(open), records: [...rows.keys()], cells, write, open });
  const saveItem: Item = { code: '&DATA_SAVE', text: SAVE, icon: '@2L@', run: store };
  addToolbar(alv, [saveItem], [saveItem]);
  dialog.call(fullScreen(alv, TITLE, () => shell(alv.grid)));
}

export const purchasingList: Transaction = report({
  program: 'RM06EM00',
  title: TITLE,
  defaults: { values: { LISTU: 'ALV' } },
  remembered: { values: { LISTU: 'ALV' }, ranges: { EN_LIFNR: including('100002', '100003') } },
  variants: [
    {
      name: 'NORDSTAHL',
      text: 'Orders with Nordstahl',
      owner: 'DEMO',
      values: { LISTU: 'ALV' },
      ranges: { EN_LIFNR: including('100001') },
    },
    {
      name: 'PLANT_1000',
      text: 'Hamburg',
      owner: 'PLANNER01',
      values: { LISTU: 'ALV' },
      ranges: { EM_WERKS: including('1000') },
    },
  ],
  layout: (selection) => [
    Object.values(OPTIONS).map((field, row) => selection.option(field, row)),
    selection.parameter(SCOPE, 5),
  ],
  execute: list,
});
