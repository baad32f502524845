// /SCWM/MON.
import { HtmlViewer } from '../controls/html-viewer.ts';
import { Tree, type TreeNode } from '../controls/tree.ts';
import { Alv } from '../kit/alv.ts';
import { addToolbar } from '../kit/alv-functions.ts';
import type { AlvColumn } from '../kit/alv-lines.ts';
import { filling, shell, splitter } from '../kit/containers.ts';
import { checked, code, quantity } from '../kit/dictionary.ts';
import { form } from '../kit/fields.ts';
import { cancelPopup } from '../kit/popups.ts';
import { execute } from '../kit/report.ts';
import { Selection } from '../kit/selection.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Dynpro, Entry, Transaction, Values } from '../server/screen.ts';
import { START_MENU, stored } from '../server/system.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import { cycle, material, materialNumber, mustBeIn, QUANTITY, unit } from './master-data.ts';

const PROGRAM = '/SCWM/R_WME_MONITOR';
const TITLE: Text = ['Warehouse Management Monitor', 'Lagerverwaltungsmonitor', '倉庫管理モニタ'];
const WAREHOUSES: Entry[] = [['1710', 'Hamburg']];
const ENTRY = [
  checked('P_LGNUM', ['Warehouse Number', 'Lagernummer', '倉庫番号'], 4, WAREHOUSES, { required: true }),
  checked('P_MONIT', ['Monitor', 'Monitor', 'モニタ'], 10, [['SAP', TITLE]], { required: true }),
];
const PRODUCT: Text = ['Product', 'Produkt', '製品'];
const PRODUCTS = material('S_MATNR', { label: PRODUCT });
const LIMIT = code('P_MAXSEL', ['Max. No. of Hits', 'Max. Trefferzahl', '最大該当数'], 6);
const STOCK: AlvColumn[] = [
  code('LGPLA', ['Storage Bin', 'Lagerplatz', '棚番'], 18),
  material('MATNR', { label: PRODUCT }),
  quantity('QUAN', QUANTITY),
  unit('UNIT'),
];
const TASK: Text = ['Warehouse Task', 'Lageraufgabe', '倉庫タスク'];
const TASKS: AlvColumn[] = [
  { ...code('TANUM', TASK, 12), key: true },
  ...STOCK,
  code('TOSTAT', ['Status', 'Status', 'ステータス'], 1),
];

const limited = message('S045(/SCWM/MONITOR)', [
  'Selection was restricted to &1 hits',
  'Die Selektion wurde auf &1 Treffer beschränkt',
  '選択は &1 件に制限されました',
]);
const chooseRow = message('E003(/SCWM/MONITOR)', [
  'Select at least one line',
  'Markieren Sie mindestens eine Zeile',
  '行を選択してください',
]);

function stockRow(n: number): Values {
  const bin = `01-${String((n % 40) + 1).padStart(2, '0')}-${cycle(['A', 'B', 'C'], n)}`;
  return { LGPLA: bin, MATNR: materialNumber(n), QUAN: String(40 + n * 12), UNIT: 'EA' };
}

/** The first two rows are the same in every column. */
const STOCK_ROWS = Array.from({ length: 240 }, (_, n) => stockRow(Math.max(0, n - 1)));
const tasks = stored(() =>
  Array.from({ length: 30 }, (_, n): Values => ({ ...stockRow(n), TANUM: String(100_000_001 + n), TOSTAT: '' })),
);

function selectionPopup(dialog: Dialog, title: Text, rows: Values[], show: (rows: Values[]) => void): Dynpro {
  const selection = new Selection(dialog, { values: { P_MAXSEL: '200' } });
  const search = (): void => {
    const accepts = selection.accepts(PRODUCTS);
    const found = rows.filter((row) => accepts(row.MATNR ?? ''));
    const limit = Number(selection.values.P_MAXSEL) || found.length;
    if (found.length > limit) dialog.message = limited(String(limit));
    dialog.leave();
    show(found.slice(0, limit));
  };
  return () => ({
    program: '/SCWM/SAPLSTOCK_OVERVIEW_MON',
    number: 100,
    title,
    popup: { width: 86, height: 4 },
    commands: [execute(search, 'CRET'), cancelPopup(dialog)],
    body: [selection.option(PRODUCTS, 0), selection.parameter(LIMIT, 2)],
  });
}

function entryPopup(dialog: Dialog, values: Values): Dynpro {
  const proceed = (): void => {
    mustBeIn('/SCWM/T300', WAREHOUSES, values, 'P_LGNUM');
    dialog.logon.memory['/SCWM/LGN'] = values.P_LGNUM ?? '';
    dialog.leave();
  };
  return () => ({
    program: PROGRAM,
    number: 100,
    title: TITLE,
    popup: { width: 44, height: 3 },
    commands: [execute(proceed, 'CRET'), cancelPopup(dialog, () => dialog.start(START_MENU))],
    body: form(ENTRY, values),
  });
}

function resultList(dialog: Dialog, title: Text, columns: AlvColumn[], rows: Values[]): Alv {
  const alv = new Alv(dialog, {
    title,
    columns,
    records: [...rows.keys()],
    cells: (record, column) => rows[record]?.[column] ?? '',
  });
  const confirmTasks = (): void => {
    const numbers = alv.grid.selectedRows.map((row) => alv.value(row, 'TANUM'));
    if (numbers.length === 0) throw new Refusal(chooseRow());
    for (const task of rows.filter(({ TANUM = '' }) => numbers.includes(TANUM))) {
      task.TOSTAT = 'C';
      dialog.commit(task.TANUM ?? '');
    }
  };
  const items = [
    {
      code: '@M00001',
      text: ['Confirm in Background', 'Im Hintergrund quittieren', 'バックグラウンドで確認'] as const,
      run: confirmTasks,
    },
  ];
  addToolbar(
    alv,
    columns === TASKS
      ? [{ code: 'METHODS', text: ['More Methods', 'Weitere Methoden', '他のメソッド'], captioned: true, items }]
      : [],
  );
  return alv;
}

export const warehouseMonitor: Transaction = (dialog) => {
  const values: Values = { P_LGNUM: dialog.logon.memory['/SCWM/LGN'] ?? '', P_MONIT: 'SAP' };
  let result = new Alv(dialog, { columns: [], records: [], cells: () => '' });
  const node = (key: string, text: Text, columns: AlvColumn[], rows: Values[]): TreeNode => ({
    key,
    text,
    open: () =>
      dialog.call(selectionPopup(dialog, text, rows, (found) => (result = resultList(dialog, text, columns, found)))),
  });
  const tree = new Tree(dialog, {
    type: 'simple',
    opensOn: 'node',
    lazy: true,
    key: (serial) => `N${String(serial).padStart(10, '0')}`,
    roots: [
      {
        key: 'C000000004',
        text: ['Documents', 'Belege', '伝票'],
        children: [node('N0000000033', TASK, TASKS, tasks(dialog.system))],
      },
      {
        key: 'C000000011',
        text: ['Stock and Bin', 'Bestand und Platz', '在庫と棚番'],
        children: [
          node('N0000000137', ['Physical Stock', 'Physischer Bestand', '実在庫'], STOCK, STOCK_ROWS),
          node('N0000000139', ['Blocked Stock', 'Gesperrter Bestand', '保留在庫'], STOCK, []),
        ],
      },
    ],
  });
  const notes = new HtmlViewer(dialog, [
    [
      'Double-click a node to select data',
      'Zur Selektion einen Knoten doppelklicken',
      'ノードをダブルクリックしてデータを選択します',
    ],
  ]);
  if (values.P_LGNUM === '') dialog.call(entryPopup(dialog, values));
  return () => ({
    program: PROGRAM,
    number: 1,
    title: fill('&1 SAP - &2', TITLE, values.P_LGNUM ?? ''),
    subject: ['Monitor', 'Monitor', 'モニタ'],
    commands: [],
    body: filling(splitter('side-by-side', shell(tree), splitter('stacked', shell(result.grid), shell(notes)))),
  });
};
