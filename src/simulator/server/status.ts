// The GUI status: a screen's own commands, joined by those that every screen has.
import { CANCEL, inform } from '../kit/popups.ts';
import type { Dialog } from './dialog.ts';
import { Key } from './keys.ts';
import { endSession, logOff, openSession } from './ok-codes.ts';
import { type Command, descendants, type Screen, type Scrollbar } from './screen.ts';
import { START_MENU } from './system.ts';
import { fill, message, type Text } from './text.ts';

/** Stands for the first menu, which each screen names itself. */
export const SUBJECT: Text = 'subject';
export const EDIT: Text = ['Edit', 'Bearbeiten', '編集'];
export const GOTO: Text = ['Goto', 'Springen', 'ジャンプ'];
export const EXTRAS: Text = ['Extras', 'Zusätze', '補足'];
export const ENVIRONMENT: Text = ['Environment', 'Umfeld', '関連処理'];
export const SYSTEM: Text = ['System', 'System', 'システム'];
export const HELP: Text = ['Help', 'Hilfe', 'ヘルプ'];
export const SAVE: Text = ['Save', 'Sichern', '保存'];
const PROFILE: Text = ['User Profile', 'Benutzervorgaben', 'ユーザプロファイル'];
const SERVICES: Text = ['Services', 'Dienste', 'サービス'];

const noValueHelp = message('S804(DH)', [
  'No input help is available',
  'Es steht keine Eingabehilfe zur Verfügung',
  '入力ヘルプはありません',
]);

export function save(code: string, run: (() => void) | undefined, text = SAVE): Command {
  return { code, text, key: Key.save, menu: [SUBJECT], run };
}

export function enter(run: () => void): Command {
  return { code: 'ENTR', text: 'Enter', key: Key.enter, run };
}

function paging(screen: Screen): Command[] {
  const bar = screen.vertical ?? descendants(screen.body).find(({ vertical }) => vertical)?.vertical;
  const turn = (code: string, key: number, text: Text, target: (bar: Scrollbar) => number): Command => ({
    code,
    key,
    text,
    run: bar?.scroll && (() => bar.scroll?.(Math.max(0, Math.min(bar.maximum, target(bar))))),
  });
  return [
    turn('P--', Key.firstPage, ['First Page', 'Erste Seite', '第一ページ'], () => 0),
    turn('P-', Key.previousPage, ['Previous Page', 'Vorige Seite', '前ページ'], (at) => at.position - at.pageSize),
    turn('P+', Key.nextPage, ['Next Page', 'Nächste Seite', '次ページ'], (at) => at.position + at.pageSize),
    turn('P++', Key.lastPage, ['Last Page', 'Letzte Seite', '最終ページ'], (at) => at.maximum),
  ];
}

function atCursor(dialog: Dialog, screen: Screen): Command[] {
  const valueHelp = (): void => {
    const { field, values } = dialog.cursor?.binding ?? {};
    if (!field?.help || !values) dialog.message = noValueHelp();
    else field.help(dialog, values[field.name] ?? '', (value) => field.locked || (values[field.name] = value));
  };
  const describe = (): void => {
    const field = dialog.cursor?.binding?.field;
    inform(dialog, 'I', field ? fill('&1 (&2)', field.description ?? field.label, field.name) : screen.title);
  };
  const pick = descendants(screen.body).some((widget) => widget.pick) ? () => dialog.cursor?.pick?.() : undefined;
  return [
    { code: 'HELP', text: HELP, key: Key.help, exit: true, run: describe },
    { code: 'PICK', text: ['Choose', 'Auswählen', '選択'], key: Key.choose, run: pick },
    {
      code: '&F4',
      text: ['Possible Entries', 'Werthilfe', '入力可能値'],
      key: Key.valueHelp,
      exit: true,
      run: valueHelp,
    },
  ];
}

function navigation(dialog: Dialog, { beforeLeaving }: Screen): Command[] {
  const leaving = (code: string, key: number, text: Text, menu: Text, leave: () => void): Command => {
    const run = beforeLeaving ? () => beforeLeaving(leave, key) : leave;
    return { code, key, text, menu: [menu], exit: true, run };
  };
  return [
    enter(() => {}),
    leaving('BACK', Key.back, ['Back', 'Zurück', '前画面'], GOTO, () => dialog.leave()),
    leaving('ENDE', Key.exit, ['Exit', 'Beenden', '終了'], SUBJECT, () => dialog.start(START_MENU)),
    leaving('ABBR', Key.cancel, CANCEL, EDIT, () => dialog.leave()),
    { code: '', text: SAVE, key: Key.save },
    { code: 'PRI', text: ['Print', 'Drucken', '印刷'], key: 86 },
    { code: '%SC', text: ['Find', 'Suchen', '検索'], key: 71 },
    { code: '%SC+', text: ['Find Next', 'Weiter suchen', '次を検索'], key: 84 },
  ];
}

function systemMenus(dialog: Dialog): Command[] {
  const { system, logon, transaction } = dialog;
  const item = (menu: Text[], code: string, text: Text, run?: () => void): Command => ({
    menu,
    code,
    text,
    run,
    exit: true,
  });
  const loggedOn = (run: () => void): (() => void) | undefined => (logon.user === '' ? undefined : run);
  const create = loggedOn(() => openSession(dialog));
  const jobs = loggedOn(() => dialog.start('SM37'));
  const status = (): void =>
    inform(dialog, 'I', `${system.name} ${logon.user} ${transaction} ${dialog.screen.program}`);
  const close = (): void => endSession(dialog, dialog.number);
  return [
    { ...item([SYSTEM], '%_NEW', ['New GUI Window', 'Neues GUI-Fenster', '新規 GUI ウィンドウ'], create), key: 74 },
    item([SYSTEM], '%_END', ['Close GUI Window', 'GUI-Fenster schließen', 'GUI ウィンドウを閉じる'], close),
    item([SYSTEM, PROFILE], '%_HOLD', ['Hold Data', 'Halten Daten', 'データ保持']),
    item([SYSTEM, PROFILE], '%_SET', ['Set Data', 'Setzen Daten', 'データ設定']),
    item([SYSTEM, PROFILE], '%_DEL', ['Delete Data', 'Löschen Daten', 'データ削除']),
    item([SYSTEM, SERVICES], '%_JOBS', ['Job Overview', 'Job-Übersicht', 'ジョブ概要'], jobs),
    item([SYSTEM], '%_STAT', ['Status...', 'Status...', 'ステータス...'], status),
    item([SYSTEM], '%_LOFF', ['Log Off', 'Abmelden', 'ログオフ'], () => logOff(dialog)),
    item([HELP], '%_APPL', ['Application Help', 'Hilfe zur Anwendung', 'アプリケーションヘルプ']),
    item([HELP], '%_GLOS', ['Glossary', 'Glossar', '用語集']),
    item([HELP], '%_RELN', ['Release Notes', 'Release-Infos', 'リリースノート']),
  ];
}

export function commandsOf(dialog: Dialog, screen: Screen): Command[] {
  const standard = [
    ...atCursor(dialog, screen),
    ...paging(screen),
    ...(screen.popup ? [] : [...navigation(dialog, screen), ...systemMenus(dialog)]),
  ];
  const taken = new Set(screen.commands.map(({ key }) => key));
  return [...screen.commands, ...standard.filter(({ key }) => key === undefined || !taken.has(key))];
}
