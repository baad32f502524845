// MIGO.
import { area, subscreen, tabStrip } from '../kit/containers.ts';
import { checked, code, date, dropdown, quantity, text, tick } from '../kit/dictionary.ts';
import { button, form, input, labelled } from '../kit/fields.ts';
import { confirm } from '../kit/popups.ts';
import { isBlank, TableControl } from '../kit/table-control.ts';
import type { Dialog } from '../server/dialog.ts';
import { TODAY } from '../server/notation.ts';
import type { Dynpro, Entry, Field, Layout, Transaction, Values } from '../server/screen.ts';
import { SUBJECT, save } from '../server/status.ts';
import { stored } from '../server/system.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import * as data from './master-data.ts';

const RECEIPT: Text = ['Goods Receipt', 'Wareneingang', '入庫'];
const ACTIONS: Entry[] = [
  ['A01', RECEIPT],
  ['A07', ['Goods Issue', 'Warenausgang', '出庫']],
];
const OTHER: Text = ['Other', 'Sonstige', 'その他'];
const LOCATIONS: Entry[] = [
  ['0001', ['Main store', 'Hauptlager', '主倉庫']],
  ['0002', ['Yard', 'Freilager', '屋外置場']],
];
const STOCK_TYPES: Entry[] = [
  ['', ''],
  ['F', ['Unrestricted use', 'Frei verwendbar', '利用可能']],
  ['X', ['Quality inspection', 'Qualitätsprüfung', '品質検査']],
];

const FIRST_LINE = [
  dropdown('GODYNPRO-ACTION', ['Executable Action', 'Ausführbare Aktion', '実行可能アクション'], ACTIONS),
  dropdown('GODYNPRO-REFDOC', ['Reference Document', 'Referenzbeleg', '参照伝票'], [['R10', OTHER]]),
  code('GODEFAULT_TV-BWART', ['Movement Type', 'Bewegungsart', '移動タイプ'], 3),
];
const HEADER = [
  date('GOHEAD-BLDAT', data.DOCUMENT_DATE, { required: true }),
  date('GOHEAD-BUDAT', data.POSTING_DATE, { required: true }),
  code('GOHEAD-LFSNR', ['Delivery Note', 'Lieferschein', '納品書'], 16),
  text('GOHEAD-BKTXT', ['Header Text', 'Kopftext', 'ヘッダテキスト'], 25),
];
const MATERIAL = data.material('GOITEM-MATNR');
const QUANTITY = quantity('GOITEM-ERFMG', data.QUANTITY);
const PLANT = data.plant('GOITEM-WERKS');
const DETAIL = [
  MATERIAL,
  QUANTITY,
  PLANT,
  checked('GOITEM-LGORT', ['Storage Location', 'Lagerort', '保管場所'], 4, LOCATIONS),
];
const COLUMNS: Field[] = [
  code('GOITEM-ZEILE', ['Line', 'Zeile', '行'], 4, { locked: true }),
  ...DETAIL,
  data.unit('GOITEM-ERFME', { locked: true }),
  text('GOITEM-MAKTX', ['Mat. Short Text', 'Materialkurztext', '品目テキスト'], 40, { locked: true }),
  dropdown('GOITEM-MIGO_INSMK', ['Stock Type', 'Bestandsart', '在庫タイプ'], STOCK_TYPES),
  tick('GOITEM-ELIKZ', ['Deliv. Compl.', 'Endlieferung', '納入完了']),
];

const noItems = message('E001(MIGO)', [
  'Document does not contain any items',
  'Beleg enthält keine Positionen',
  '伝票に明細がありません',
]);
const missing = message('E018(M7)', ['Enter &1', 'Bitte &1 eingeben', '&1 を入力してください']);
const isFine = message('S016(MIGO)', ['Document is O.K.', 'Beleg ist o.k.', '伝票に問題はありません']);
const posted = message('S012(MIGO)', [
  'Material document &1 posted',
  'Materialbeleg &1 gebucht',
  '入出庫伝票 &1 が転記されました',
]);

const numberRange = stored(() => ({ last: 5_000_000_000 }));

function document(dialog: Dialog): Dynpro {
  const header: Values = {
    'GODYNPRO-ACTION': 'A01',
    'GODYNPRO-REFDOC': 'R10',
    'GODEFAULT_TV-BWART': '501',
    'GOHEAD-BLDAT': TODAY,
    'GOHEAD-BUDAT': TODAY,
  };
  const table = new TableControl(dialog, []);
  let current = 0;
  const currentItem = (): Values => (table.rows[current] ??= {});
  const restart = (): void => dialog.show(document(dialog));

  const complete = (): void => {
    table.records.forEach((item, index) => {
      const number = item[MATERIAL.name];
      const master = data.materials(dialog.system).get(number ?? '');
      if (number && !master) throw new Refusal(data.unknownMaterial(number), MATERIAL.name, item);
      data.mustBeIn('T001W', data.PLANTS, item, PLANT.name);
      data.mustBeIn('T001L', LOCATIONS, item, 'GOITEM-LGORT');
      if (!master) return;
      item['GOITEM-MIGO_INSMK'] ||= 'F';
      item['GOITEM-ZEILE'] = String(index + 1);
      Object.assign(item, { 'GOITEM-MAKTX': master['MAKT-MAKTX'], 'GOITEM-ERFME': master['MARA-MEINS'] });
    });
  };
  const check = (): void => {
    if (table.records.length === 0) throw new Refusal(noItems());
    for (const item of table.records) {
      const field = [MATERIAL, QUANTITY, PLANT].find(({ name }) => !item[name] || item[name] === '0');
      if (field) throw new Refusal(missing(field.label), field.name, item);
    }
    dialog.message = isFine();
  };
  const post = (): void => {
    check();
    const number = String(++numberRange(dialog.system).last);
    dialog.commit(number);
    dialog.message = posted(number);
    restart();
  };
  const move = (name: string, tooltip: Text, icon: string, column: number, by: number): Layout =>
    button({
      name,
      tooltip,
      icon,
      row: 6,
      column,
      run: () => (by < 0 || !isBlank(currentItem())) && (current = Math.max(0, current + by)),
    });

  const general = {
    name: 'OK_GOHEAD_GENERAL',
    text: ['General', 'Allgemein', '一般'],
    subscreen: 'SUB_TS_GOHEAD_GENERAL:SAPLMIGO:0110',
  } as const;
  const detail = { name: 'OK_GOITEM_MATERIAL', text: data.MATERIAL, subscreen: 'SUB_TS_GOITEM_MATERIAL:SAPLMIGO:0310' };
  const body = (): Layout => [
    subscreen('SUB_FIRSTLINE:SAPLMIGO:0010', area(0, 1), [
      FIRST_LINE.slice(0, 2).map((field, index) => input(field, header, { row: 0, column: 1 + index * 24 })),
      FIRST_LINE.slice(2).map((field) => labelled(field, header, 0, 60)),
    ]),
    subscreen('SUB_HEADER:SAPLMIGO:0101', area(1, 6), [
      tabStrip('TS_GOHEAD', area(0, 6), [{ ...general, content: () => form(HEADER, header) }], 0, () => {}),
    ]),
    subscreen('SUB_ITEMLIST:SAPLMIGO:0200', area(8, 11), [
      table.widget({ program: 'SAPLMIGO', name: 'TV_GOITEM', at: area(0, 11), columns: COLUMNS, acceptsNew: true }),
    ]),
    subscreen('SUB_ITEMDETAIL:SAPLMIGO:0301', area(20, 7), [
      tabStrip('TS_GOITEM', area(0, 6), [{ ...detail, content: () => form(DETAIL, currentItem()) }], 0, () => {}),
      move('OK_PREV_ITEM', ['Previous Item', 'Vorige Position', '前明細'], 'B_PRVI', 1, -1),
      move('OK_NEXT_ITEM', ['Next Item', 'Nächste Position', '次明細'], 'B_NXTI', 5, 1),
    ]),
  ];
  const menu = [SUBJECT];
  return () => ({
    program: 'SAPLMIGO',
    number: 1,
    title: fill('&1 &2 - DEMO', ACTIONS.find(([key]) => key === header['GODYNPRO-ACTION'])?.[1] ?? '', OTHER),
    subject: RECEIPT,
    commands: [
      {
        code: 'OK_NEW',
        text: ['Restart', 'Neu beginnen', '再開'],
        key: 5,
        icon: 'B_CREA',
        button: 'icon',
        menu,
        exit: true,
        run: restart,
      },
      { code: 'OK_CHECK', text: data.CHECK, key: 7, button: 'text', menu, run: check },
      { code: 'OK_POST1', text: data.POST, key: 23, button: 'text', menu, run: post },
      { ...save('OK_POST', post), menu: undefined },
    ],
    check: complete,
    beforeLeaving: (leave) => {
      if (table.records.length === 0) return leave();
      const lines: Text[] = [
        [
          'Data will be lost. Exit anyway?',
          'Daten gehen verloren. Trotzdem beenden?',
          'データは失われます。終了しますか?',
        ],
      ];
      confirm(dialog, { title: ['Exit', 'Beenden', '終了'], lines, yes: leave, defaultsToNo: true });
    },
    body: subscreen('SUB_MAIN_CARRIER:SAPLMIGO:0007', area(0, 27), body()),
  });
}

export const goodsMovement: Transaction = document;
