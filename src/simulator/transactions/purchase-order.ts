// ME22N and ME23N.
import { isDeepStrictEqual } from 'node:util';
import { Toolbar } from '../controls/toolbar.ts';
import { area, shell, subscreen, type Tab, tabStrip } from '../kit/containers.ts';
import { amount, code, date, quantity, text, tick } from '../kit/dictionary.ts';
import { form, input, labelled, locked } from '../kit/fields.ts';
import { askToSave, inform, popupCommands } from '../kit/popups.ts';
import { TableControl } from '../kit/table-control.ts';
import type { Dialog } from '../server/dialog.ts';
import { TODAY } from '../server/notation.ts';
import type { Dynpro, Field, Layout, Transaction, Values } from '../server/screen.ts';
import { SUBJECT, save } from '../server/status.ts';
import { stored } from '../server/system.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import * as data from './master-data.ts';
import * as orders from './purchase-orders.ts';

const ORDER: Text = ['Purchase Order', 'Bestellung', '購買発注'];
const NUMBER = code('MEPO_TOPLINE-EBELN', orders.ORDER_NUMBER, 10, { locked: true });
const VENDOR = data.vendor('MEPO_TOPLINE-SUPERFIELD', { locked: true });
const ORDERED_ON = date('MEPO_TOPLINE-BEDAT', ['Doc. date', 'Belegdatum', '伝票日付']);
const HEADER_TABS = [
  {
    name: 'TABHDT1',
    screen: 1226,
    text: ['Delivery/Invoice', 'Lieferung/Rechnung', '納入/請求'],
    fields: [code('MEPO1226-ZTERM', ['Payment Terms', 'Zahlungsbed.', '支払条件'], 4)],
  },
  {
    name: 'TABHDT9',
    screen: 1221,
    text: ['Org. Data', 'OrgDaten', '組織データ'],
    fields: [
      code('MEPO1222-EKORG', ['Purch. Org.', 'EinkOrganisation', '購買組織'], 4, { locked: true }),
      code('MEPO1222-EKGRP', ['Purch. Group', 'Einkäufergruppe', '購買グループ'], 3),
    ],
  },
] satisfies { name: string; screen: number; text: Text; fields: Field[] }[];

const DELIVERY = date('MEPO1211-EEIND', orders.DELIVERY_DATE);
const COLUMNS = [
  code('MEPO1211-EBELP', data.ITEM, 5, { locked: true }),
  data.material('MEPO1211-EMATN', { locked: true }),
  text('MEPO1211-TXZ01', data.SHORT_TEXT, 40),
  quantity('MEPO1211-MENGE', ['PO Quantity', 'Bestellmenge', '購買発注量']),
  data.unit('MEPO1211-MEINS', { locked: true }),
  DELIVERY,
  amount('MEPO1211-NETPR', orders.NET_PRICE),
  data.currency('MEPO1211-WAERS', { locked: true }),
  data.plant('MEPO1211-NAME1', { locked: true }),
  tick('MEPO1211-ELIKZ', orders.COMPLETED),
];

/** The subscreen's number tells which parts of the screen are folded. Each visit finds the next of these. */
const LAYOUTS = [
  { screen: '0013', header: true, order: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] },
  { screen: '0016', header: false, order: [0, 1, 5, 3, 4, 2, 6, 7, 8, 9] },
  { screen: '0010', header: true, order: [0, 8, 1, 2, 6, 7, 3, 4, 5, 9] },
];
const visits = stored(() => ({ count: 0 }));

const unknown = message('E019(06)', [
  'Document &1 does not exist',
  'Beleg &1 existiert nicht',
  '伝票 &1 は存在しません',
]);
const inThePast = message('W039(ME)', [
  'Delivery date is in the past',
  'Lieferdatum liegt in der Vergangenheit',
  '納入期日が過去の日付です',
]);
const isFine = message('S007(MEPO)', [
  'No messages issued during check',
  'Bei der Prüfung wurden keine Meldungen ausgegeben',
  'チェックでメッセージは出力されませんでした',
]);

function otherOrder(dialog: Dialog, current: string, open: (number: string) => void): Dynpro {
  const field = code('MEPO_SELECT-EBELN', ORDER, 10, { required: true });
  const values: Values = { [field.name]: current };
  const proceed = (): void => {
    const number = values[field.name] ?? '';
    if (!orders.purchaseOrders(dialog.system).has(number)) throw new Refusal(unknown(number), field.name);
    dialog.leave();
    open(number);
  };
  return () => ({
    program: 'SAPLMEGUI',
    number: 2,
    title: ['Select Document', 'Beleg auswählen', '伝票選択'],
    popup: { width: 44, height: 2 },
    commands: popupCommands(dialog, proceed),
    body: subscreen('SUB0:SAPLMEGUI:0003', area(0, 1, 42), form([field], values)),
  });
}

function objectServices(dialog: Dialog): Toolbar {
  const list: Text = ['Attachment list', 'Anlagenliste', '添付文書一覧'];
  const show = (): void =>
    inform(dialog, 'I', ['No attachments exist', 'Keine Anlagen vorhanden', '添付文書はありません'], list);
  const items = [{ code: '%GOS_VIEW_ATTA', text: list, run: show }];
  return new Toolbar(dialog, [
    { code: '%GOS_TOOLBOX', text: ['Services for Object', 'Dienste zum Objekt', 'オブジェクトのサービス'], items },
  ]);
}

export function purchaseOrder(dialog: Dialog, number: string, editable: boolean): Dynpro {
  return orderScreen(dialog, number, editable, data.cycle(LAYOUTS, visits(dialog.logon).count++));
}

function orderScreen(dialog: Dialog, number: string, editable: boolean, layout: (typeof LAYOUTS)[number]): Dynpro {
  const database = orders.purchaseOrders(dialog.system);
  const before = database.get(number) ?? { header: {}, items: [] };
  const order = structuredClone(before);
  const table = new TableControl(dialog, order.items);
  const services = objectServices(dialog);
  const acceptedDates = before.items.map((item) => item[DELIVERY.name]);
  let headerTab = 0;
  dialog.logon.memory.BES = number;

  const isChanged = (): boolean => !isDeepStrictEqual(order, before);
  const reopen = (other: string, change: boolean): void => dialog.show(orderScreen(dialog, other, change, layout));
  const store = (then: () => void): void => {
    dialog.message = isChanged() ? orders.orderChanged(number) : orders.nothingChanged();
    if (isChanged()) dialog.commit(number);
    database.set(number, order);
    then();
  };
  const afterSaving = (then: () => void): void => (isChanged() ? askToSave(dialog, () => store(then), then) : then());
  const checkDates = (): void =>
    order.items.forEach((item, line) => {
      const day = item[DELIVERY.name] ?? '';
      if (day !== acceptedDates[line] && day < TODAY) dialog.warn(inThePast(), DELIVERY.name, item);
      acceptedDates[line] = day;
    });

  const tabs: Tab[] = HEADER_TABS.map(({ name, text, screen, fields }) => ({
    name,
    text,
    subscreen: `TABSTRIPCONTROL2SUB:SAPLMEGUI:${screen}`,
    content: () => form(locked(fields, !editable), order.header),
  }));
  const folding = (name: string, row: number, height: number, screen: string, inside: Layout): Layout => {
    const at = area(0, height);
    return subscreen(
      `${name}:SAPLMEVIEWS:1100`,
      area(row, height),
      subscreen('SUB2:SAPLMEVIEWS:1200', at, subscreen(`SUB1:SAPLMEGUI:${screen}`, at, inside)),
    );
  };
  const columns = locked(
    layout.order.flatMap((index) => COLUMNS[index] ?? []),
    !editable,
  );
  const body = (): Layout => [
    subscreen(
      'SUB0:SAPLMEGUI:0030',
      area(0, 1),
      subscreen('SUB1:SAPLMEGUI:1105', area(0, 1), [
        input(NUMBER, order.header, { row: 0, column: 1 }),
        labelled(VENDOR, order.header, 0, 16, 10),
        form(locked([ORDERED_ON], !editable), order.header, 0, 50, 12),
      ]),
    ),
    layout.header &&
      folding(
        'SUB1',
        2,
        5,
        '1102',
        tabStrip('HEADER_DETAIL', area(0, 5), tabs, headerTab, (index) => (headerTab = index)),
      ),
    folding(
      'SUB2',
      layout.header ? 8 : 2,
      17,
      '1211',
      table.widget({ program: 'SAPLMEGUI', name: 'TC_1211', at: area(0, layout.header ? 11 : 17), columns }),
    ),
  ];
  const menu = [SUBJECT];
  return () => ({
    program: 'SAPLMEGUI',
    number: 14,
    title: fill(
      ['Standard PO &1 Created by DEMO', 'Normalbestellung &1 angelegt von DEMO', '標準購買発注 &1 登録者 DEMO'],
      number,
    ),
    subject: ORDER,
    commands: [
      {
        code: 'METOGG',
        text: ['Display/Change', 'Anzeigen/Ändern', '照会/変更'],
        key: 7,
        icon: 'B_DPCH',
        button: 'icon',
        menu,
        run: () => afterSaving(() => reopen(number, !editable)),
      },
      {
        code: 'MECHOB',
        text: ['Other Purchase Order', 'Andere Bestellung', '他の購買発注'],
        key: 17,
        icon: 'B_OOBJ',
        button: 'icon',
        menu,
        run: () => afterSaving(() => dialog.call(otherOrder(dialog, number, (other) => reopen(other, editable)))),
      },
      {
        code: 'MECHECKDOC',
        text: data.CHECK,
        key: 39,
        icon: 'B_CHCK',
        button: 'icon',
        menu,
        run: editable ? () => (dialog.message = isFine()) : undefined,
      },
      // After saving, the order stays on the screen for display.
      save('MESAVE', editable ? () => store(() => reopen(number, false)) : undefined),
    ],
    check: checkDates,
    beforeLeaving: afterSaving,
    services: shell(services),
    body: subscreen(`SUB0:SAPLMEGUI:${layout.screen}`, area(0, 27), body()),
  });
}

const lastOrder = ({ logon }: Dialog): string => logon.memory.BES ?? orders.FIRST_ORDER;

export const changePurchaseOrder: Transaction = (dialog) => purchaseOrder(dialog, lastOrder(dialog), true);
export const displayPurchaseOrder: Transaction = (dialog) => purchaseOrder(dialog, lastOrder(dialog), false);
