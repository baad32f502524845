import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { Code } from '../../../bridge/errors.ts';
import { raise } from '../automation/errors.ts';
import { action, constants, type Members, property, query, type Variant } from '../automation/members.ts';
import { inform } from '../kit/popups.ts';
import { Key } from '../server/keys.ts';
import { plain } from './common-members.ts';
import type { Element } from './element.ts';
import { photograph } from './picture.ts';

function focus(self: Element): Element | null {
  return self.descendants().find(({ widget }) => widget === self.dialog.cursor) ?? null;
}

function takesKey({ covered, dialog }: Element, key: number): boolean {
  return dialog.allows(key) && (!covered || dialog.options['covered-window'] === 'forwards');
}

function sendKey(self: Element, key: number): void {
  if (!takesKey(self, key)) raise(Code.keyNotEnabled);
  self.dialog.press(key);
}

async function hardCopy(self: Element, file: string, type?: Variant): Promise<string> {
  const path = resolve(tmpdir(), file);
  await writeFile(path, await photograph(self, type)).catch(() => raise(Code.imageNotSaved));
  return path;
}

const restore = action('', ({ line }: Element) => void (line.minimised = false));

const window: Members<Element> = {
  ...constants({ Handle: 0, WorkingPaneWidth: 138, WorkingPaneHeight: 28 }),
  Iconic: property(({ line }) => line.minimised),
  SystemFocus: property(focus),
  GuiFocus: property((self) => (self.dialog.cursor?.control ? raise(Code.invalidArgument) : focus(self))),
  IsVKeyAllowed: query('i', takesKey),
  SendVKey: action('i', sendKey),
  Iconify: action('', ({ line }) => void (line.minimised = true)),
  Maximize: restore,
  Restore: restore,
  HardCopy: query('s?viiii', hardCopy),
  HardCopyToMemory: query('?v', photograph),
};

export const mainWindow: Members<Element> = {
  ...window,
  Close: action('', ({ dialog }) => dialog.enterCode('/i')),
  // The simulated window has one size.
  ResizeWorkingPane: action('iib', () => {}),
};

export const modalWindow: Members<Element> = {
  ...window,
  ...plain({ IsPopupDialog: false, PopupDialogText: '' }),
  Close: action('', (self) => sendKey(self, Key.cancel)),
};

export const statusBar: Members<Element> = {
  ...plain({ MessageType: '', MessageId: '', MessageNumber: '', MessageAsPopup: false, MessageHasLongText: -1 }),
  MessageParameter: query('i', (self, index) => self.read(`MessageParameter${index}`)),
  DoubleClick: action('', ({ dialog }) => {
    const { message } = dialog;
    if (message)
      dialog.step({ exit: true, run: () => inform(dialog, 'I', message.text, `${message.id}${message.number}`) });
  }),
};
