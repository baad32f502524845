// SM30 and SM34.
import { Tree } from '../controls/tree.ts';
import { shell } from '../kit/containers.ts';
import { checked } from '../kit/dictionary.ts';
import { button, form } from '../kit/fields.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Dynpro, Field, Transaction, Values } from '../server/screen.ts';
import { SUBJECT } from '../server/status.ts';
import { message, Refusal, type Text } from '../server/text.ts';
import { Draft } from './customizing-draft.ts';
import { Overview, selectFirst } from './customizing-overview.ts';
import { workArea } from './customizing-popups.ts';
import { LOCATION_VIEW, PLANT_VIEW, VIEWS, type View } from './customizing-views.ts';

const CLUSTER = 'ZVC_PLANTS';
const DISPLAY: Text = ['Display', 'Anzeigen', '照会'];
const MAINTAIN: Text = ['Maintain', 'Pflegen', '更新'];

const unknown = message('E164(SV)', [
  'Table/view &1 is not in the Dictionary',
  'Tabelle/Sicht &1 ist nicht im Dictionary vorhanden',
  'テーブル/ビュー &1 はディクショナリに存在しません',
]);

export function maintainView(dialog: Dialog, view: View, editable: boolean): void {
  const open = (scope?: Values): void => {
    const overview = new Overview(new Draft(dialog, editable), view, scope);
    dialog.call(() => overview.screen());
  };
  const { subset } = view;
  if (subset) dialog.call(workArea(dialog, subset, (value) => open({ [subset.name]: value })));
  else open();
}

function cluster(dialog: Dialog, editable: boolean): Dynpro {
  const draft = new Draft(dialog, editable);
  let overview = new Overview(draft, PLANT_VIEW);
  const openLocations = (): void => {
    if (overview.view === LOCATION_VIEW) return;
    const [plant] = overview.table.selectedRecords;
    if (!plant) throw new Refusal(selectFirst());
    overview = new Overview(draft, LOCATION_VIEW, { 'V_T001L-WERKS': plant[PLANT_VIEW.key.name] ?? '' });
  };
  const tree = new Tree(dialog, {
    type: 'column',
    columns: [{ name: 'Column1', title: ['Dialog Structure', 'Dialogstruktur', 'ダイアログ構造'] }],
    opensOn: 'item',
    key: (serial) => String(serial).padStart(11),
    roots: [
      {
        text: PLANT_VIEW.title,
        expanded: true,
        open: () => (overview = new Overview(draft, PLANT_VIEW)),
        children: [{ text: LOCATION_VIEW.title, open: openLocations }],
      },
    ],
  });
  return () => ({ ...overview.screen(), docked: shell(tree) });
}

function initialScreen(
  number: number,
  title: Text,
  field: Field,
  open: (name: string, editable: boolean) => void,
): Dynpro {
  const values: Values = {};
  const display = (): void => open(values[field.name] ?? '', false);
  const maintain = (): void => open(values[field.name] ?? '', true);
  return () => ({
    program: 'SAPMSVMA',
    number,
    title,
    subject: ['Table', 'Tabelle', 'テーブル'],
    commands: [
      { code: 'SHOW', text: DISPLAY, menu: [SUBJECT], run: display },
      { code: 'UPD', text: MAINTAIN, menu: [SUBJECT], run: maintain },
    ],
    body: [
      form([{ ...field, required: true }], values),
      button({ name: 'SHOW_PUSH', text: DISPLAY, icon: 'B_DISP', row: 3, column: 1, run: display }),
      button({ name: 'UPDATE_PUSH', text: MAINTAIN, icon: 'B_CHNG', row: 3, column: 18, run: maintain }),
    ],
  });
}

export const viewMaintenance: Transaction = (dialog) => {
  const field = checked(
    'VIEWNAME',
    ['Table/View', 'Tabelle/Sicht', 'テーブル/ビュー'],
    30,
    VIEWS.map(({ name, title }) => [name, title]),
  );
  const title: Text = [
    'Maintain Table Views: Initial Screen',
    'Tabellensicht-Pflege: Einstieg',
    'テーブルビュー更新: 第一画面',
  ];
  return initialScreen(100, title, field, (name, editable) => {
    const view = VIEWS.find((one) => one.name === name);
    if (!view) throw new Refusal(unknown(name), field.name);
    maintainView(dialog, view, editable);
  });
};

export const clusterMaintenance: Transaction = (dialog) => {
  const field = checked('VCLDIR-VCLNAME', ['View cluster', 'Viewcluster', 'ビュークラスタ'], 30, [
    [CLUSTER, PLANT_VIEW.title],
  ]);
  const title: Text = [
    'View Cluster Editing: Initial Screen',
    'Viewcluster-Pflege: Einstieg',
    'ビュークラスタ更新: 第一画面',
  ];
  return initialScreen(200, title, field, (name, editable) => {
    if (name !== CLUSTER) throw new Refusal(unknown(name), field.name);
    dialog.call(cluster(dialog, editable));
  });
};
