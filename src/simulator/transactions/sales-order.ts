// VA03.
import { area, subscreen, type Tab, tabStrip } from '../kit/containers.ts';
import { amount, checked, code, date, dropdown, quantity, text } from '../kit/dictionary.ts';
import { form, locked } from '../kit/fields.ts';
import { TableControl } from '../kit/table-control.ts';
import type { Dialog } from '../server/dialog.ts';
import { fromCents, toCents } from '../server/notation.ts';
import type { Dynpro, Entry, Field, Layout, Transaction, Values } from '../server/screen.ts';
import { enter, GOTO } from '../server/status.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import * as data from './master-data.ts';

const ITEM_COUNTS: Partial<Record<string, number>> = { '12345': 14, '12346': 2, '12347': 45 };
const DOCUMENT: Text = ['Sales document', 'Verkaufsbeleg', '販売伝票'];
const SALES: Text = ['Sales', 'Verkauf', '販売'];
const NET_VALUE: Text = ['Net value', 'Nettowert', '正味額'];
const REASONS: Entry[] = [
  ['', ''],
  ['02', ['Too expensive', 'Zu teuer', '高すぎる']],
];
const NUMBER = checked(
  'VBAK-VBELN',
  ['Order', 'Auftrag', '受注'],
  10,
  Object.keys(ITEM_COUNTS).map((key) => [key, DOCUMENT]),
);

const HEADER = locked([
  { ...NUMBER, label: ['Standard Order', 'Terminauftrag', '標準受注'] },
  code('KUAGV-KUNNR', ['Sold-To Party', 'Auftraggeber', '受注先'], 10),
  text('VBKD-BSTKD', ['PO Number', 'Bestellnummer', '購買発注番号'], 35),
  amount('VBAK-NETWR', NET_VALUE),
]);
const SALES_DATA = locked([
  date('RV45A-KETDAT', ['Req. deliv.date', 'Wunschlieferdatum', '指定納期']),
  code('VBKD-ZTERM', ['Payment terms', 'Zahlungsbedingung', '支払条件'], 4),
]);
const SHIPPING = locked([quantity('RV45A-BTGEW', ['Total Weight', 'Gesamtgewicht', '総重量'])]);
const COLUMNS = locked([
  code('VBAP-POSNR', data.ITEM, 6),
  data.material('RV45A-MABNR'),
  quantity('RV45A-KWMENG', ['Order Quantity', 'Auftragsmenge', '受注数量']),
  data.unit('VBAP-VRKME'),
  text('VBAP-ARKTX', data.DESCRIPTION, 40),
  amount('VBAP-NETWR', NET_VALUE),
  data.currency('VBAP-WAERK'),
  dropdown('VBAP-ABGRU', ['Reason for rejection', 'Absagegrund', '拒否理由'], REASONS),
]);

const unknown = message('E302(V1)', [
  'SD document &1 is not in the database or has been archived',
  'Der Vertriebsbeleg &1 ist nicht in der Datenbank bzw. archiviert',
  '販売伝票 &1 はデータベースに存在しないか、アーカイブされています',
]);

function itemOf(line: number): Values {
  return {
    'VBAP-POSNR': String((line + 1) * 10),
    'RV45A-MABNR': data.materialNumber(line),
    'RV45A-KWMENG': String((line + 1) * 5),
    'VBAP-VRKME': 'EA',
    'VBAP-ARKTX': data.materialDescription(line),
    'VBAP-NETWR': fromCents((line + 1) * 61_725),
    'VBAP-WAERK': 'EUR',
    'VBAP-ABGRU': line === 3 ? '02' : '',
  };
}

function overview(dialog: Dialog, number: string, count: number): Dynpro {
  const items = Array.from({ length: count }, (_, line) => itemOf(line));
  const header: Values = {
    'VBAK-VBELN': number,
    'KUAGV-KUNNR': '200017',
    'VBKD-BSTKD': `PO-${number}/27`,
    'VBAK-NETWR': fromCents(items.reduce((sum, item) => sum + toCents(item['VBAP-NETWR'] ?? ''), 0)),
    'RV45A-KETDAT': '2027-02-18',
    'VBKD-ZTERM': 'ZB01',
    'RV45A-BTGEW': '18250.500',
  };
  const table = new TableControl(dialog, items);
  const title = (part: Text): Text =>
    fill(['Display Standard Order &1: &2', 'Terminauftrag &1 anzeigen: &2', '標準受注 &1 照会: &2'], number, part);
  const details = (screen: number, part: Text, fields: Field[], values: Values): void =>
    dialog.call(() => ({
      program: 'SAPMV45A',
      number: screen,
      title: title(part),
      subject: DOCUMENT,
      commands: [],
      body: form(fields, values),
    }));
  const open = (item: Values): void => details(4003, ['Item Data', 'Positionsdaten', '明細データ'], COLUMNS, item);
  const openHeader = (): void =>
    details(4002, ['Header Data', 'Kopfdaten', 'ヘッダデータ'], [...HEADER, ...SALES_DATA], header);
  const itemTable = (row: number, height: number): Layout =>
    subscreen('SUBSCREEN_TC:SAPMV45A:4900', area(row, height), [
      table.widget({
        program: 'SAPMV45A',
        name: 'TCTRL_U_ERF_AUFTRAG',
        at: area(0, height, 126),
        columns: COLUMNS,
        open,
      }),
    ]);
  const tab = (index: number, text: Text, screen: number, content: () => Layout): Tab => ({
    name: `T\\0${index}`,
    text,
    subscreen: `SUBSCREEN_BODY:SAPMV45A:${screen}`,
    content,
  });
  const tabs = [
    tab(1, SALES, 4400, () => [form(SALES_DATA, header), itemTable(3, 9)]),
    tab(2, ['Item overview', 'Positionsübersicht', '明細概要'], 4401, () => itemTable(0, 19)),
    tab(6, ['Shipping', 'Versand', '出荷'], 4403, () => form(SHIPPING, header)),
  ];
  let current = 0;
  return () => ({
    program: 'SAPMV45A',
    number: 4001,
    title: title(['Overview', 'Übersicht', '概要']),
    subject: DOCUMENT,
    commands: [{ code: 'KKAU', text: SALES, menu: [GOTO, ['Header', 'Kopf', 'ヘッダ']], run: openHeader }],
    body: [
      subscreen('SUBSCREEN_HEADER:SAPMV45A:4021', area(0, 4), form(HEADER, header)),
      tabStrip('TAXI_TABSTRIP_OVERVIEW', area(5, 22), tabs, current, (index) => (current = index)),
    ],
  });
}

export const displaySalesOrder: Transaction = (dialog) => {
  const { memory } = dialog.logon;
  const values: Values = { [NUMBER.name]: memory.AUN ?? '' };
  const open = (): void => {
    const number = values[NUMBER.name]?.replace(/^0+/, '') ?? '';
    const count = ITEM_COUNTS[number];
    if (count === undefined) throw new Refusal(unknown(number), NUMBER.name);
    memory.AUN = number;
    dialog.call(overview(dialog, number, count));
  };
  return () => ({
    program: 'SAPMV45A',
    number: 102,
    title: ['Display Sales Order: Initial Screen', 'Kundenauftrag anzeigen: Einstieg', '受注照会: 第一画面'],
    subject: DOCUMENT,
    commands: [enter(open)],
    body: form([{ ...NUMBER, required: true }], values),
  });
};
