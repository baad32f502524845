// ALV's standard functions, in a grid's own toolbar or in the application toolbar of a full-screen list.
import { type Item, SEPARATOR } from '../controls/control.ts';
import type { Command, Dynpro, Screen, Widget } from '../server/screen.ts';
import { EDIT, SUBJECT } from '../server/status.ts';
import type { Text } from '../server/text.ts';
import type { Alv } from './alv.ts';
import { chooser } from './chooser.ts';
import { area, customControl, scrollingSubscreen } from './containers.ts';
import { exportToFile } from './export.ts';
import { popupCommands } from './popups.ts';
import { Selection } from './selection.ts';

const EXPORT: Text = ['Export', 'Exportieren', 'エクスポート'];
const SETTINGS: Text = ['Settings', 'Einstellungen', '設定'];
const SPREADSHEET: Item = { code: '&XXL', text: ['Spreadsheet...', 'Tabellenkalkulation...', 'スプレッドシート...'] };
const SHORT_LAYOUT_COLUMNS = 6;

function setFilter(alv: Alv): void {
  const { dialog, currentColumn: column } = alv;
  if (!column) return;
  const field = { ...column, name: '%%DYN001', kind: column.kind === 'check' ? undefined : column.kind };
  const selection = new Selection(dialog, { ranges: { [field.name]: alv.filters.get(column.name) ?? [] } });
  const apply = (): void => {
    const ranges = selection.rangesOf(field.name);
    if (ranges.length > 0) alv.filters.set(column.name, ranges);
    else alv.filters.delete(column.name);
    dialog.leave();
    alv.refresh();
  };
  dialog.call(() => ({
    program: 'SAPLSSEL',
    number: 1104,
    title: ['Determine Values for Filter Criteria', 'Werte für Filterkriterien festlegen', 'フィルタ基準値の指定'],
    popup: { width: 86, height: 3 },
    commands: popupCommands(dialog, apply),
    body: scrollingSubscreen('%_SUBSCREEN_FREESEL:SAPLSSEL:1105', area(0, 3, 84), selection.option(field, 1)),
  }));
}

function chooseLayout(alv: Alv): void {
  const layout = (name: string, text: Text, count?: number): { cells: Text[]; choose: () => void } => ({
    cells: [name, text],
    choose: () => {
      alv.shown = alv.settings.columns.slice(0, count);
      alv.refresh();
    },
  });
  const popup = chooser(alv.dialog, {
    program: 'SAPLSLVC_DIALOG',
    number: 100,
    title: ['Choose Layout', 'Layout auswählen', 'レイアウト選択'],
    container: 'GRID',
    columns: { VARIANT: ['Layout', 'Layout', 'レイアウト'], TEXT: ['Description', 'Bezeichnung', 'テキスト'] },
    choices: [
      layout('/ALL', ['All columns', 'Alle Spalten', '全列']),
      layout('/SHORT', ['Overview', 'Übersicht', '概要'], SHORT_LAYOUT_COLUMNS),
    ],
  });
  alv.dialog.call(popup);
}

type Name = 'ascending' | 'descending' | 'filter' | 'unfilter' | 'layout' | 'file';

function functions(alv: Alv): Record<Name, Item> {
  const sort = (descending: boolean) => (): void => {
    alv.order = alv.currentColumn && { column: alv.currentColumn, descending };
    alv.refresh();
  };
  const unfilter = (): void => {
    alv.filters.clear();
    alv.refresh();
  };
  const toFile = alv.dialog.options.export === 'absent' ? undefined : () => exportToFile(alv);
  return {
    ascending: {
      code: '&SORT_ASC',
      text: ['Sort in Ascending Order', 'Sortieren aufsteigend', '昇順ソート'],
      icon: '@3E@',
      run: sort(false),
    },
    descending: {
      code: '&SORT_DSC',
      text: ['Sort in Descending Order', 'Sortieren absteigend', '降順ソート'],
      icon: '@3F@',
      run: sort(true),
    },
    filter: {
      code: '&FILTER',
      text: ['Set Filter', 'Filter setzen', 'フィルタ設定'],
      icon: '@4G@',
      run: () => setFilter(alv),
    },
    unfilter: { code: '&DELETE_FILTER', text: ['Delete Filter', 'Filter löschen', 'フィルタ削除'], run: unfilter },
    layout: {
      code: '&LOAD',
      text: ['Choose Layout...', 'Layout auswählen...', 'レイアウト選択...'],
      icon: '@LZ@',
      run: () => chooseLayout(alv),
    },
    file: { code: '&PC', text: ['Local File...', 'Lokale Datei...', 'ローカルファイル...'], run: toFile },
  };
}

/** Gives the grid its own toolbar and context menu, each followed by the application's functions. */
export function addToolbar(alv: Alv, buttons: Item[] = [], menuItems: Item[] = []): void {
  const { ascending, descending, filter, unfilter, layout, file } = functions(alv);
  alv.toolbar = [
    ascending,
    descending,
    { ...filter, code: '&MB_FILTER', items: [filter, unfilter] },
    SEPARATOR,
    ...(file.run ? [{ code: '&MB_EXPORT', text: EXPORT, icon: '@49@', items: [SPREADSHEET, file] }] : []),
    { ...layout, code: '&MB_VARIANT', items: [layout] },
    ...(buttons.length > 0 ? [SEPARATOR, ...buttons] : []),
  ];
  alv.contextMenu = [ascending, descending, SEPARATOR, filter, unfilter, SEPARATOR, SPREADSHEET, ...menuItems];
}

/** A full-screen list has its functions in the application toolbar, and none in the grid's. */
export function fullScreen(alv: Alv, title: Text, content: () => Widget, own: Partial<Screen> = {}): Dynpro {
  const { ascending, descending, filter, unfilter, layout, file } = functions(alv);
  if (alv.contextMenu.length === 0) alv.contextMenu = [ascending, descending, filter, unfilter, SEPARATOR, SPREADSHEET];
  const command = ({ text, run }: Item, code: string, menu: Text[], key?: number, icon?: string): Command => ({
    code,
    text,
    run,
    menu,
    key,
    icon,
    button: icon ? 'icon' : undefined,
  });
  return () => ({
    program: 'SAPLSLVC_FULLSCREEN',
    number: 500,
    title,
    subject: ['List', 'Liste', '一覧'],
    ...own,
    commands: [
      command(ascending, '&OUP', [EDIT], 28, 'B_SRTU'),
      command(descending, '&ODN', [EDIT], 40, 'B_SRTD'),
      command(filter, '&ILT', [EDIT], 29, 'B_FILT'),
      command(unfilter, '&ILD', [EDIT]),
      command(file, '%PC', [SUBJECT, EXPORT], 45, 'B_EXPO'),
      command(layout, '&OAD', [SETTINGS], 33, 'ALVCHO'),
      ...(own.commands ?? []),
    ],
    body: customControl('GRID1', area(0, 27), content()),
  });
}
