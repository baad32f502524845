import type { Members } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import { Control, type Item, selectByCode, selectByText, toolbarMembers } from './control.ts';

export class Toolbar extends Control {
  readonly subType = this.dialog.options['toolbar-subtype'];
  readonly progId = 'SAP.Toolbar.1';
  readonly members = members;

  constructor(
    dialog: Dialog,
    readonly buttons: Item[],
  ) {
    super(dialog);
  }

  picture(): string[][] {
    return [this.buttons.map(({ text }) => this.dialog.say(text))];
  }
}

const members: Members<Toolbar> = {
  ...toolbarMembers<Toolbar>('', ({ buttons }) => buttons),
  SelectMenuItem: selectByCode,
  SelectMenuItemByText: selectByText,
};
