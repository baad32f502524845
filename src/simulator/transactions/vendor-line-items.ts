// FBL1N.
import { HtmlViewer } from '../controls/html-viewer.ts';
import { Alv } from '../kit/alv.ts';
import { fullScreen } from '../kit/alv-functions.ts';
import type { Cells } from '../kit/alv-lines.ts';
import { area, box, shell, splitter } from '../kit/containers.ts';
import { code, date, tick } from '../kit/dictionary.ts';
import { form, locked, radios } from '../kit/fields.ts';
import { report } from '../kit/report.ts';
import { including, type Selection } from '../kit/selection.ts';
import type { Dialog } from '../server/dialog.ts';
import { TODAY } from '../server/notation.ts';
import type { Dynpro, Layout, Transaction } from '../server/screen.ts';
import { message, type Text } from '../server/text.ts';
import { companyCode, POSTING_DATE, vendor } from './master-data.ts';
import { COLUMNS, vendorItems } from './vendor-items.ts';

const TITLE: Text = ['Vendor Line Item Display', 'Kreditoren Einzelpostenliste', '仕入先明細照会'];
const VENDOR = vendor('KD_LIFNR', { label: ['Vendor account', 'Kreditorenkonto', '仕入先勘定'] });
const COMPANY = companyCode('KD_BUKRS');
const POSTED = date('SO_BUDAT', POSTING_DATE);
const KEY_DATE = date('PA_STIDA', ['Open at key date', 'Offen zum Stichtag', '未消込基準日']);
const STATUS: Record<string, Text> = {
  X_OPSEL: ['Open items', 'Offene Posten', '未消込明細'],
  X_CLSEL: ['Cleared items', 'Ausgeglichene Posten', '消込済明細'],
  X_AISEL: ['All items', 'Alle Posten', '全明細'],
};
const TYPES = [
  tick('X_NORM', ['Normal items', 'Normale Posten', '通常明細']),
  tick('X_SHBV', ['Special G/L transactions', 'Sonderhauptbuchvorgänge', '特殊仕訳取引']),
];
const LIMIT = code('PA_NMAX', ['Maximum number of items', 'Maximale Anzahl Posten', '最大明細数'], 10);
const DEFAULTS = { status: 'X_OPSEL', X_NORM: 'X', PA_STIDA: TODAY };

const displayed = message('S024(MSITEM)', [
  '&1 items displayed',
  'Es werden &1 Posten angezeigt',
  '&1 明細が照会されました',
]);
const none = message('S033(MSITEM)', [
  'No items selected (see long text)',
  'Es wurden keine Posten selektiert (siehe Langtext)',
  '明細が選択されていません (テキスト参照)',
]);

function layout(selection: Selection): Layout {
  return [
    box('%B001000_BLOCK_1000', ['Vendor selection', 'Auswahl Kreditor', '仕入先選択'], area(0, 4, 84)),
    selection.option(VENDOR, 1),
    selection.option(COMPANY, 2),
    box('%B002005_BLOCK_1000', ['Line item selection', 'Auswahl der Posten', '明細選択'], area(4, 7, 84)),
    radios('status', STATUS, selection.values, { row: 5, column: 2 }),
    selection.parameter(KEY_DATE, 8),
    selection.option(POSTED, 9),
    box('%B003015_BLOCK_1000', ['Type', 'Art', 'タイプ'], area(11, 4, 84)),
    form(TYPES, selection.values, 12, 2),
    box('%B004022_BLOCK_1000', ['List Output', 'Listausgabe', '一覧出力'], area(15, 3, 84)),
    selection.parameter(LIMIT, 16),
  ];
}

function lineItem(cells: Cells, record: number): Dynpro {
  const fields = locked(COLUMNS.filter(({ name }) => name !== 'ICO_AUGP'));
  const values = Object.fromEntries(fields.map(({ name }) => [`BSEG-${name}`, cells(record, name)]));
  return () => ({
    program: 'SAPMF05L',
    number: 302,
    title: ['Display Document: Line Item', 'Beleg anzeigen: Position', '伝票照会: 明細'],
    subject: ['Document', 'Beleg', '伝票'],
    commands: [],
    body: form(
      fields.map((field) => ({ ...field, name: `BSEG-${field.name}` })),
      values,
      0,
      1,
      26,
    ),
  });
}

function list(dialog: Dialog, selection: Selection): void {
  const { values } = selection;
  const { count, cells } = vendorItems(dialog);
  const tests = Object.entries({
    KONTO: selection.accepts(VENDOR),
    BUKRS: selection.accepts(COMPANY),
    BUDAT: selection.accepts(POSTED),
    UMSKZ: (special: string) => Boolean(special ? values.X_SHBV : values.X_NORM),
    AUGBL: (clearing: string) => values.status !== (clearing ? 'X_OPSEL' : 'X_CLSEL'),
  });
  if (values.status === 'X_OPSEL') tests.push(['BUDAT', (posted) => posted <= (values.PA_STIDA || TODAY)]);
  const records = [...Array<never>(count).keys()]
    .filter((record) => tests.every(([column, accepts]) => accepts(cells(record, column))))
    .slice(0, Number(values.PA_NMAX) || undefined);
  dialog.message = records.length > 0 ? displayed(String(records.length)) : none();
  if (records.length === 0) return;
  const open = (record: number): void => dialog.call(lineItem(cells, record), 'FB03');
  const alv = new Alv(dialog, { columns: COLUMNS, records, cells, groupBy: 'KONTO', open });
  const header = new HtmlViewer(dialog, [TITLE]);
  dialog.call(fullScreen(alv, TITLE, () => splitter('headed', shell(header), shell(alv.grid))));
}

export const vendorLineItems: Transaction = report({
  program: 'RFITEMAP',
  title: TITLE,
  defaults: { values: DEFAULTS },
  remembered: { values: { ...DEFAULTS, X_SHBV: 'X' }, ranges: { KD_LIFNR: including('100001', '100003') } },
  variants: [
    {
      name: 'MONTH_END',
      text: 'Month-end closing',
      owner: 'ACCOUNTS01',
      values: { ...DEFAULTS, X_SHBV: 'X', PA_STIDA: '2026-12-31' },
      ranges: { KD_BUKRS: including('1000') },
    },
    {
      name: 'MONTH_END_NL',
      text: 'Month-end closing, Netherlands',
      owner: 'ACCOUNTS01',
      values: DEFAULTS,
      ranges: { KD_BUKRS: including('2000') },
    },
    {
      name: 'MY_VENDORS',
      text: 'Steel suppliers',
      owner: 'DEMO',
      values: DEFAULTS,
      ranges: { KD_BUKRS: including('1000'), KD_LIFNR: including('100001', '100002') },
    },
  ],
  layout,
  execute: list,
});
