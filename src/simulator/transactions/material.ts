// MM02 and MM03.
import { area, tabStrip } from '../kit/containers.ts';
import { code, text } from '../kit/dictionary.ts';
import { form } from '../kit/fields.ts';
import { askToSave, confirm, popupCommands } from '../kit/popups.ts';
import { TableControl } from '../kit/table-control.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Command, Dynpro, Transaction, Values } from '../server/screen.ts';
import { ENVIRONMENT, enter, GOTO, SUBJECT, save } from '../server/status.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import { MATERIAL, material, materials, mustBeIn, UNITS, unknownMaterial } from './master-data.ts';
import { MATERIAL_GROUPS, VIEWS, viewTabs } from './material-views.ts';

const NUMBER = 'RMMG1-MATNR';
const LOCKED_MATERIAL = 'MAT-013';
const CHANGE: Text = ['Change Material', 'Material ändern', '品目変更'];
const DISPLAY: Text = ['Display Material', 'Material anzeigen', '品目照会'];
const SELECT_VIEWS: Text = ['Select View(s)', 'Sichtenauswahl', 'ビュー選択'];

const lockedByUser = message('E020(M3)', [
  'The group data for the material &1 is locked by user &2',
  'Die Konzerndaten des Materials &1 sind durch Benutzer &2 gesperrt',
  '品目 &1 のグループデータはユーザ &2 によりロックされています',
]);
const noView = message('E014(M3)', [
  'Select at least one view',
  'Bitte mindestens eine Sicht auswählen',
  'ビューを選択してください',
]);
const changed = message('S801(M3)', [
  'Material &1 changed',
  'Das Material &1 wird geändert',
  '品目 &1 が変更されました',
]);
const unchanged = message('S810(M3)', ['No changes made', 'Keine Änderungen durchgeführt', '変更はありません']);
const safetyStock = message('W551(M3)', [
  'Changing the safety stock affects requirements planning',
  'Die Änderung des Sicherheitsbestands wirkt sich auf die Disposition aus',
  '安全在庫の変更は所要量計画に影響します',
]);

function switches(dialog: Dialog): Command[] {
  return [
    { code: 'MM02', text: ['Change', 'Ändern', '変更'], menu: [SUBJECT], exit: true, run: () => dialog.start('MM02') },
    {
      code: 'MM03',
      text: ['Display', 'Anzeigen', '照会'],
      menu: [SUBJECT],
      exit: true,
      run: () => dialog.start('MM03'),
    },
  ];
}

function dataScreen(dialog: Dialog, stored: Values, views: number[], editable: boolean): Dynpro {
  const number = stored[NUMBER] ?? '';
  const values = { ...stored };
  const tabs = viewTabs(dialog, values, editable);
  let current = views[0] ?? 0;
  const isChanged = (): boolean => Object.keys(values).some((name) => values[name] !== stored[name]);
  const leave = (): void => dialog.leave();

  const saveMaterial = (): void => {
    if (values['MARC-EISBE'] !== stored['MARC-EISBE']) dialog.warn(safetyStock(), 'MARC-EISBE');
    dialog.message = isChanged() ? changed(number) : unchanged();
    if (isChanged()) dialog.commit(number);
    Object.assign(stored, values);
    leave();
  };
  const nextView = (): void => {
    const next = views.find((view) => view > current);
    if (next !== undefined) current = next;
    else if (!editable) leave();
    else {
      confirm(dialog, {
        title: ['Last data screen reached', 'Letztes Datenbild erreicht', '最終データ画面に到達'],
        lines: [
          ['You are leaving processing.', 'Sie verlassen die Bearbeitung.', '処理を終了します。'],
          [
            'Do you want to save your data first?',
            'Möchten Sie Ihre Daten vorher sichern?',
            '先にデータを保存しますか?',
          ],
        ],
        yes: saveMaterial,
        no: leave,
        cancellable: true,
      });
    }
  };
  return () => ({
    program: 'SAPLMGMM',
    number: current === 0 ? 4004 : 4000,
    title: fill('&1 &2 (&3)', editable ? CHANGE : DISPLAY, number, ['Raw material', 'Rohstoff', '原材料']),
    subject: MATERIAL,
    commands: [
      enter(nextView),
      ...switches(dialog),
      save('BU', editable ? saveMaterial : undefined),
      { code: 'ZU01', text: ['Additional Data', 'Zusatzdaten', '追加データ'], key: 30, icon: 'B_ARRI', button: 'text' },
      {
        code: 'PRUE',
        text: ['Check Screen Data', 'Bilddaten prüfen', '画面データチェック'],
        key: 5,
        icon: 'B_CHCK',
        button: 'text',
        run: editable ? () => {} : undefined,
      },
      { code: 'NEXT', text: ['Next Screen', 'Nächstes Bild', '次画面'], menu: [GOTO], run: nextView },
      { code: 'CHNG', text: DISPLAY_CHANGES, menu: [ENVIRONMENT], run: () => dialog.call(changeDocuments, 'MM04') },
    ],
    check: () => {
      mustBeIn('T006', UNITS, values, 'MARA-MEINS');
      mustBeIn('T023', MATERIAL_GROUPS, values, 'MARA-MATKL');
    },
    beforeLeaving: (away) => (isChanged() ? askToSave(dialog, saveMaterial, away) : away()),
    body: tabStrip('TABSPR1', area(0, 27), tabs, current, (index) => (current = index)),
  });
}

const DISPLAY_CHANGES: Text = ['Display Changes', 'Änderungen anzeigen', '変更照会'];

/** The material stays open behind it, with its unsaved input. */
const changeDocuments: Dynpro = () => ({
  program: 'RMMMCDOC',
  number: 100,
  title: DISPLAY_CHANGES,
  subject: MATERIAL,
  commands: [],
  body: [],
});

function viewSelection(dialog: Dialog, open: (views: number[]) => void): Dynpro {
  const table = new TableControl(
    dialog,
    VIEWS.map((view) => ({ 'MSICHTAUSW-DYTXT': dialog.say(view.text) })),
  );
  const selectAll = (): void => VIEWS.forEach((_, index) => table.selected.add(index));
  selectAll();
  const proceed = (): void => {
    if (table.selected.size === 0) throw new Refusal(noView());
    open([...table.selected].sort((a, b) => a - b));
  };
  const deselectAll = (): void => table.selected.clear();
  return () => ({
    program: 'SAPLMGMM',
    number: 70,
    title: SELECT_VIEWS,
    popup: { width: 40, height: 11 },
    commands: [
      ...popupCommands(dialog, proceed),
      {
        code: 'SELA',
        text: ['Select All', 'Alle markieren', '全選択'],
        key: 20,
        icon: 'B_MRKA',
        button: 'icon',
        run: selectAll,
      },
      {
        code: 'DESA',
        text: ['Deselect All', 'Alle Mark. löschen', '全選択解除'],
        key: 19,
        icon: 'B_MRKD',
        button: 'icon',
        run: deselectAll,
      },
    ],
    body: table.widget({
      program: 'SAPLMGMM',
      name: 'TC_VIEW',
      at: area(0, 11, 38),
      columns: [text('MSICHTAUSW-DYTXT', ['View', 'Sicht', 'ビュー'], 30, { locked: true })],
    }),
  });
}

function initialScreen(dialog: Dialog, editable: boolean): Dynpro {
  const { memory } = dialog.logon;
  const values: Values = { [NUMBER]: memory.MAT ?? '' };
  const fields = [
    material(NUMBER, { required: true }),
    ...(editable ? [code('RMMG1-AENNR', ['Change Number', 'Änderungsnummer', '変更番号'], 12)] : []),
  ];
  const selectViews = (): void => {
    const number = values[NUMBER] ?? '';
    const stored = materials(dialog.system).get(number);
    if (!stored) throw new Refusal(unknownMaterial(number), NUMBER);
    memory.MAT = number;
    if (editable && number === LOCKED_MATERIAL) throw new Refusal(lockedByUser(number, 'PLANNER01'), NUMBER);
    dialog.call(viewSelection(dialog, (views) => dialog.show(dataScreen(dialog, stored, views, editable))));
  };
  return () => ({
    program: 'SAPLMGMM',
    number: 60,
    title: fill('&1 (&2)', editable ? CHANGE : DISPLAY, ['Initial Screen', 'Einstieg', '第一画面']),
    subject: MATERIAL,
    commands: [
      enter(selectViews),
      ...switches(dialog),
      { code: 'AUSW', text: SELECT_VIEWS, key: 5, button: 'text', menu: [GOTO], run: selectViews },
    ],
    body: form(fields, values),
  });
}

export const changeMaterial: Transaction = (dialog) => initialScreen(dialog, true);
export const displayMaterial: Transaction = (dialog) => initialScreen(dialog, false);
