// SAP's standard popups.
import { HtmlViewer } from '../controls/html-viewer.ts';
import type { Dialog } from '../server/dialog.ts';
import { Key } from '../server/keys.ts';
import type { Command, Widget } from '../server/screen.ts';
import type { Text } from '../server/text.ts';
import { area, customControl, shell } from './containers.ts';
import { button, caption } from './fields.ts';

const YES: Text = ['Yes', 'Ja', 'はい'];
const NO: Text = ['No', 'Nein', 'いいえ'];
export const CANCEL: Text = ['Cancel', 'Abbrechen', '中止'];

export function cancelPopup(dialog: Dialog, run = (): void => dialog.leave()): Command {
  return { code: 'CANC', text: CANCEL, key: Key.cancel, icon: 'B_CANC', button: 'icon', exit: true, run };
}

export function continuePopup(run: () => void, text: Text = ['Continue', 'Weiter', '続行']): Command {
  return { code: 'ENTR', text, key: Key.enter, icon: 'B_OKAY', button: 'icon', run };
}

export function popupCommands(dialog: Dialog, proceed: () => void): Command[] {
  return [continuePopup(proceed), cancelPopup(dialog)];
}

function icon(name: string, IconName: string): Widget {
  const widget = caption(name, '', 0, 1, 4);
  widget.props.IconName = IconName;
  return widget;
}

const MESSAGE_KINDS = {
  I: { icon: 'M_INFO', title: ['Information', 'Information', '情報'] },
  E: { icon: 'M_ERRO', title: ['Error', 'Fehler', 'エラー'] },
} as const;

/** A message as a popup. Only the icon tells its type. */
export function inform(dialog: Dialog, type: 'I' | 'E', text: Text, title: Text = MESSAGE_KINDS[type].title): void {
  const close = (): void => dialog.leave();
  const lines = dialog.say(text).match(/\S.{0,49}(?=\s|$)|\S{50}/g) ?? [];
  dialog.call(() => ({
    program: 'SAPMSDYP',
    number: 10,
    title,
    popup: { width: 60, height: lines.length + 1 },
    commands: [continuePopup(close), { ...cancelPopup(dialog), button: undefined }],
    body: [
      icon('IK1', MESSAGE_KINDS[type].icon),
      lines.map((line, row) => caption(`MESSTXT${row + 1}`, line, row, 7, 50)),
    ],
  }));
}

export interface Question {
  title: Text;
  lines: Text[];
  yes: () => void;
  no?: () => void;
  cancellable?: boolean;
  defaultsToNo?: boolean;
  /** The newer form, screen 500, which draws its text in an HTML viewer. */
  html?: boolean;
}

/** Enter presses the button that has the cursor, which starts on the default one. */
export function confirm(dialog: Dialog, { title, lines, yes, no, cancellable, defaultsToNo, html }: Question): void {
  const answer = (then?: () => void) => (): void => {
    dialog.leave();
    then?.();
  };
  const names = html ? ['BUTTON_1', 'BUTTON_2', 'BUTTON_3'] : ['SPOP-OPTION1', 'SPOP-OPTION2', 'SPOP-OPTION_CAN'];
  const answers = [answer(yes), answer(no), ...(cancellable ? [answer()] : [])];
  const row = lines.length + 1;
  const buttons = (): Widget[] =>
    answers.map((run, at) =>
      button({ name: names[at] ?? '', text: [YES, NO][at] ?? CANCEL, row, column: 7 + at * 16, run }),
    );
  const viewer = new HtmlViewer(dialog, lines);
  const pressDefault = (): void => {
    const focused = dialog.cursor?.type === 'GuiButton' ? dialog.cursor.run : undefined;
    (focused ?? answers[defaultsToNo ? 1 : 0])?.();
  };
  dialog.call(() => ({
    program: 'SAPLSPO1',
    number: html ? 500 : 100,
    title,
    popup: { width: 62, height: row + 1 },
    commands: popupCommands(dialog, pressDefault).map((command) => ({ ...command, button: undefined })),
    cursor: `btn${names[defaultsToNo ? 1 : 0]}`,
    body: [
      icon('ICON_POPUP_TYPE', 'M_QUES'),
      html
        ? customControl('HTML_CONTROL_CON', area(0, lines.length, 52, 7), shell(viewer))
        : lines.map((line, at) => caption(`SPOP-TEXTLINE${at + 1}`, line, at, 7, 52)),
      buttons(),
    ],
  }));
}

/** The question on leaving a screen that has changes. */
export function askToSave(dialog: Dialog, save: () => void, discard: () => void): void {
  confirm(dialog, {
    title: ['Exit Processing', 'Bearbeitung verlassen', '処理終了'],
    lines: [
      ['Data was changed.', 'Daten wurden verändert.', 'データが変更されました。'],
      ['Do you want to save your data first?', 'Möchten Sie Ihre Daten vorher sichern?', '先にデータを保存しますか?'],
    ],
    yes: save,
    no: discard,
    cancellable: true,
  });
}
