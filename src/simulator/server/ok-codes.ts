// What the command field understands.
import { label } from '../kit/fields.ts';
import { confirm, popupCommands } from '../kit/popups.ts';
import type { Dialog } from './dialog.ts';
import { Key } from './keys.ts';
import type { Command, Dynpro } from './screen.ts';
import { START_MENU } from './system.ts';
import { fill, message } from './text.ts';

const notPossible = message('E255(00)', [
  'Function code cannot be selected',
  'Die gewählte Funktion ist hier nicht vorgesehen',
  '機能コードを選択できません',
]);
const debuggingOn = message('S005(02)', [
  'Debugging switched on',
  'Debugging eingeschaltet',
  'デバッグがオンになりました',
]);
const tooManySessions = message('S027(14)', [
  'Maximum number of GUI sessions reached',
  'Maximale Anzahl an GUI-Modi erreicht',
  'GUI セッションの最大数に達しました',
]);

export function logOff(dialog: Dialog): void {
  confirm(dialog, {
    title: ['Log Off', 'Abmelden', 'ログオフ'],
    lines: [
      ['Unsaved data will be lost.', 'Nicht gesicherte Daten werden verloren gehen.', '未保存のデータは失われます。'],
      ['Do you want to log off?', 'Möchten Sie sich abmelden?', 'ログオフしますか?'],
    ],
    yes: () => dialog.logon.end(),
    defaultsToNo: true,
  });
}

export function endSession(dialog: Dialog, number: number): void {
  if (dialog.logon.sessionNumbers().length > 1) dialog.logon.closeSession(number);
  else logOff(dialog);
}

export function openSession(dialog: Dialog, okCode?: string): void {
  if (!dialog.logon.openSession(okCode)) dialog.message = tooManySessions();
}

function sessionList(dialog: Dialog): Dynpro {
  const create = (): void => {
    dialog.leave();
    openSession(dialog);
  };
  return () => ({
    program: 'RSM04000_ALV',
    number: 2000,
    title: ['Session List', 'Modusliste', 'セッション一覧'],
    popup: { width: 50, height: 7 },
    commands: [
      ...popupCommands(dialog, () => dialog.leave()),
      { code: 'CREA', text: ['Generate', 'Erzeugen', '生成'], key: 5, icon: 'B_CREA', button: 'text', run: create },
    ],
    body: dialog.logon
      .sessionNumbers()
      .map((number, row) =>
        label(`[1,${row}]`, fill(['Session &1', 'Modus &1', 'セッション &1'], `${number}`), row, 1),
      ),
  });
}

export function debuggerScreen(dialog: Dialog, interrupted: (() => void) | undefined): Dynpro {
  dialog.debugging = false;
  const { program } = dialog.screen;
  const resume = (): void => {
    dialog.leave();
    interrupted?.();
  };
  return () => ({
    program: 'SAPMSSY3',
    number: 500,
    title: ['ABAP Debugger', 'ABAP Debugger', 'ABAP デバッガ'],
    subject: ['Debugging', 'Debugging', 'デバッグ'],
    commands: [{ code: 'CONT', text: ['Continue', 'Weiter', '続行'], key: Key.execute, button: 'text', run: resume }],
    body: label('RSTXD-PROGRAM', fill(['Main program &1', 'Rahmenprogramm &1', 'メインプログラム &1'], program), 0, 1),
  });
}

/** `X F=v;G=w` fills fields of the first screen; a leading `*` also passes that screen. */
function startTransaction(dialog: Dialog, request: string): void {
  const [, star, name = '', assignments = ''] = /^\s*(\*?)\s*(\S*)\s*(.*)$/s.exec(request) ?? [];
  const code = /^(s000)?$/i.test(name) ? START_MENU : name.toUpperCase();
  let started = false;
  dialog.step({ exit: true, run: () => (started = dialog.start(code)) });
  if (!started) return;
  let functionCode: string | undefined;
  for (const [, field = '', value = ''] of assignments.matchAll(/([^\s=;]+)\s*=([^;]*)/g)) {
    if (field.toUpperCase() === 'DYNP_OKCODE') functionCode = value;
    else typeInto(dialog, field, value);
  }
  if (!star) return;
  if (functionCode === undefined && !dialog.command((command) => command.code === 'ONLI')) dialog.press(Key.enter);
  else obey(dialog, `=${functionCode ?? 'ONLI'}`);
}

export function typeInto(dialog: Dialog, name: string, value: string): void {
  const field = dialog.widgets.find(({ type, props }) => type !== 'GuiLabel' && props.Name === name.toUpperCase());
  if (field) Object.assign(field.props, { Text: value, Key: value, Selected: value !== '', Modified: true });
}

function systemCommand(dialog: Dialog, okCode: string): (() => void) | undefined {
  if (/^\/nex$/i.test(okCode)) return () => dialog.logon.end();
  if (/^\/nend$/i.test(okCode)) return () => logOff(dialog);
  if (/^\/i\d?$/i.test(okCode)) return () => endSession(dialog, Number(okCode.slice(2)) || dialog.number);
  if (dialog.logon.user === '') return undefined;
  if (/^\/o$/i.test(okCode)) return () => dialog.call(sessionList(dialog));
  if (/^\/o/i.test(okCode)) return () => openSession(dialog, `/n${okCode.slice(2)}`);
  if (!/^\/h[sx]?$/i.test(okCode)) return undefined;
  return () => {
    dialog.debugging = !/x/i.test(okCode);
    if (dialog.debugging) dialog.message = debuggingOn();
  };
}

function screenCommand(dialog: Dialog, okCode: string): Command | undefined {
  if (/^\/\d+$/.test(okCode)) return dialog.command(({ key }) => key === Number(okCode.slice(1)));
  const wanted = okCode.replace(/^=/, '').toUpperCase();
  // Real programs have one code for saving. Here both common ones work, so that each can be tried anywhere.
  const saves = wanted === 'SAVE' || wanted === 'BU';
  return dialog.command(({ code, key }) => code === wanted || (saves && key === Key.save));
}

export function obey(dialog: Dialog, okCode: string): void {
  if (okCode === '') return dialog.press(Key.enter);
  // A second /n is a command again, unless it opens a namespace such as /NA2/.
  if (/^\/n\s*\/n[^/]*$/i.test(okCode)) return obey(dialog, okCode.slice(2).trim());
  const run = systemCommand(dialog, okCode);
  if (run) return dialog.step({ exit: true, run });
  if (dialog.logon.user !== '' && /^\/[n*]/i.test(okCode))
    return startTransaction(dialog, okCode.replace(/^\/n?/i, ''));
  const command = screenCommand(dialog, okCode);
  if (command) return dialog.step(command);
  const atMenu = dialog.transaction === START_MENU && !dialog.screen.popup;
  if (atMenu && !/^[=/]/.test(okCode)) return startTransaction(dialog, okCode);
  dialog.step({ exit: true, run: () => (dialog.message = notPossible()) });
}
