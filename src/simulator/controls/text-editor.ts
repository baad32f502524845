import { invalid } from '../automation/errors.ts';
import { constants, type Members, property, query, writable } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Values } from '../server/screen.ts';
import { Control } from './control.ts';

export class TextEditor extends Control {
  readonly subType = 'TextEdit';
  readonly progId = 'SAPGUI.TextEditCtrl.1';
  readonly members = members;

  constructor(
    dialog: Dialog,
    readonly values: Values,
    readonly name: string,
    readonly editable: boolean,
  ) {
    super(dialog);
  }

  get lines(): string[] {
    return (this.values[this.name] ?? '').split('\n');
  }

  picture(): string[][] {
    return this.lines.map((line) => [line]);
  }
}

const members: Members<TextEditor> = {
  ...constants({ FirstVisibleLine: 1, SelectedText: '', NumberOfUnprotectedTextParts: 0 }),
  Changeable: property(({ editable }) => editable),
  LineCount: property(({ lines }) => lines.length),
  GetLineText: query('i', ({ lines }, line) => lines[line - 1] ?? invalid()),
  Text: writable(
    's',
    ({ lines }) => lines.map((line) => `${line}\r`).join(''),
    (self, text) => {
      if (!self.editable) invalid();
      self.values[self.name] = text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
    },
  ),
};
