// The tabs of the material master.
import { TextEditor } from '../controls/text-editor.ts';
import { area, box, customControl, shell, subscreen, type Tab } from '../kit/containers.ts';
import { amount, checked, code, date, quantity, text, tick } from '../kit/dictionary.ts';
import { form, locked } from '../kit/fields.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Entry, Field, Layout, Values } from '../server/screen.ts';
import type { Text } from '../server/text.ts';
import { DESCRIPTION, material, unit } from './master-data.ts';

export const MATERIAL_GROUPS: Entry[] = [
  ['001', ['Metal processing', 'Metallverarbeitung', '金属加工']],
  ['002', ['Electronics', 'Elektronik', '電子機器']],
  ['003', ['Packaging', 'Verpackung', '梱包材']],
];
const STATUSES: Entry[] = [['01', ['Blocked for procurement', 'Gesperrt für Beschaffung', '調達ブロック']]];
const MRP_TYPES: Entry[] = [
  ['PD', ['MRP', 'Plangesteuerte Disposition', 'MRP']],
  ['VB', ['Manual reorder point', 'Manueller Bestellpunkt', 'マニュアル発注点']],
];

const HEADER = [
  material('RMMG1-MATNR', { locked: true }),
  text('MAKT-MAKTX', DESCRIPTION, 40, {
    required: true,
    description: ['Material description', 'Materialkurztext', '品目テキスト'],
  }),
];
const GENERAL: Text = ['General Data', 'Allgemeine Daten', '一般データ'];

interface Group {
  screen: number;
  title: Text;
  fields: Field[];
}

interface View {
  name: string;
  text: Text;
  groups: Group[];
}

export const VIEWS: View[] = [
  {
    name: 'SP01',
    text: ['Basic data 1', 'Grunddaten 1', '基本データ 1'],
    groups: [
      {
        screen: 2001,
        title: GENERAL,
        fields: [
          unit('MARA-MEINS', { label: ['Base Unit of Measure', 'Basismengeneinheit', '基本数量単位'], required: true }),
          checked('MARA-MATKL', ['Material Group', 'Warengruppe', '品目グループ'], 9, MATERIAL_GROUPS),
          code('MARA-BISMT', ['Old material number', 'Alte Materialnummer', '旧品目コード'], 18),
          checked('MARA-MSTAE', ['X-plant matl status', 'Werksüb. MatStatus', 'プラント共通ステータス'], 2, STATUSES),
        ],
      },
      {
        screen: 2007,
        title: ['Dimensions/EANs', 'Abmessungen/EAN', '寸法/EAN'],
        fields: [
          quantity('MARA-BRGEW', ['Gross weight', 'Bruttogewicht', '総重量']),
          quantity('MARA-NTGEW', ['Net weight', 'Nettogewicht', '正味重量']),
          unit('MARA-GEWEI', { label: ['Weight unit', 'Gewichtseinheit', '重量単位'] }),
        ],
      },
    ],
  },
  {
    name: 'SP09',
    text: ['Purchasing', 'Einkauf', '購買管理'],
    groups: [
      {
        screen: 2301,
        title: GENERAL,
        fields: [
          code('MARC-EKGRP', ['Purchasing Group', 'Einkäufergruppe', '購買グループ'], 3),
          date('MARC-MMSTD', ['Valid from', 'Gültig ab', '有効開始日']),
          tick('MARC-KAUTB', ['Autom. PO', 'Autom. Bestellung', '自動購買発注']),
        ],
      },
    ],
  },
  { name: 'SP11', text: ['Purchase order text', 'Einkaufsbestelltext', '購買発注テキスト'], groups: [] },
  {
    name: 'SP13',
    text: ['MRP 2', 'Disposition 2', 'MRP 2'],
    groups: [
      {
        screen: 2482,
        title: ['MRP procedure', 'Dispoverfahren', 'MRP 方式'],
        fields: [
          checked('MARC-DISMM', ['MRP Type', 'Dispomerkmal', 'MRP タイプ'], 2, MRP_TYPES),
          quantity('MARC-MINBE', ['Reorder Point', 'Meldebestand', '発注点']),
          code('MARC-PLIFZ', ['Planned Deliv. Time', 'Planlieferzeit', '納入予定日数'], 3),
        ],
      },
      {
        screen: 2486,
        title: ['Net requirements calculation', 'Nettobedarfsrechnung', '正味所要量計算'],
        fields: [quantity('MARC-EISBE', ['Safety stock', 'Sicherheitsbestand', '安全在庫'])],
      },
    ],
  },
  {
    name: 'SP24',
    text: ['Accounting 1', 'Buchhaltung 1', '会計 1'],
    groups: [
      {
        screen: 2802,
        title: ['Current valuation', 'Aktuelle Bewertung', '現在の評価'],
        fields: [amount('MBEW-STPRS', ['Standard price', 'Standardpreis', '標準原価'], { locked: true })],
      },
    ],
  },
];

export function viewTabs(dialog: Dialog, values: Values, editable: boolean): Tab[] {
  const editor = new TextEditor(dialog, values, 'LONGTEXT', editable);
  const groupsOf = (groups: Group[]): Layout => {
    let row = 3;
    return groups.map(({ screen, title, fields }, index) => {
      const height = fields.length + 2;
      row += height;
      const inside = [box('RAHMEN', title, area(0, height, 80)), form(locked(fields, !editable), values, 1)];
      return subscreen(`SUB${index + 2}:SAPLMGD1:${screen}`, area(row - height, height, 82), inside);
    });
  };
  const longText = (): Layout =>
    subscreen('SUB2:SAPLMGD1:2321', area(3, 12), customControl('LONGTEXT_BESTELL', area(0, 12, 80), shell(editor)));
  return VIEWS.map(({ name, text, groups }, index) => ({
    name,
    text,
    subscreen: `TABFRA1:SAPLMGMM:${index === 0 ? 2004 : 2000}`,
    content: () => [
      subscreen(
        `SUB1:SAPLMGD1:${index === 0 ? 1002 : 1001}`,
        area(0, 2),
        form(locked(HEADER, !editable || index > 0), values),
      ),
      groups.length > 0 ? groupsOf(groups) : longText(),
    ],
  }));
}
