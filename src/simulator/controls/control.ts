// A control keeps its state in the front end, and so outlives the elements that show it.
import { invalid } from '../automation/errors.ts';
import { action, constants, type Members, part, property, query, type Subject } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Text } from '../server/text.ts';

/** An entry of a context menu, or a button of a control's toolbar. An empty code makes a separator. */
export interface Item {
  code: string;
  text: Text;
  icon?: string;
  /** Whether a button shows its text. */
  captioned?: boolean;
  run?: () => void;
  items?: Item[];
}

export const SEPARATOR: Item = { code: '', text: '' };

export abstract class Control {
  abstract readonly subType: string;
  abstract readonly progId: string;
  abstract readonly members: Members<never>;
  /** The last menu, which stays readable after it has closed. */
  menu: Item[] | undefined;
  private menuIsOpen = false;

  constructor(readonly dialog: Dialog) {}

  /** What it shows, as rows of cells. */
  abstract picture(): string[][];

  /** Hands any input to the server, as each dialog step begins. */
  flush(): void {}

  /** Raises an event on the server. */
  send(run: (() => void) | undefined): void {
    this.menuIsOpen = false;
    this.dialog.step({ run });
  }

  openMenu(items: Item[]): void {
    this.menu = items;
    this.menuIsOpen = true;
  }

  selectMenuItem(matches: (item: Item) => boolean): void {
    const items = this.menuIsOpen ? (this.menu ?? []) : [];
    this.send(items.flatMap((item) => item.items ?? item).find(matches)?.run ?? invalid());
  }
}

function menuObject(control: Control, { code, text, run, items }: Item): Subject {
  return part('GuiContextMenu', {
    ...constants({ Type: 'GuiContextMenu', Name: code, Text: control.dialog.say(text), Changeable: !!(run ?? items) }),
    Children: property(() => (items ?? []).map((item) => menuObject(control, item))),
    Select: action('', () => control.selectMenuItem((item) => item.code === code)),
  });
}

export const selectByCode = action('s', (self: Control, code) => self.selectMenuItem((item) => item.code === code));
export const selectByText = action('s', (self: Control, text) =>
  self.selectMenuItem((item) => self.dialog.say(item.text) === text.split('|').at(-1)),
);

export const controlMembers: Members<Control> = {
  SubType: property(({ subType }) => subType),
  CurrentContextMenu: property((self) => self.menu && menuObject(self, { ...SEPARATOR, items: self.menu })),
  SelectContextMenuItem: selectByCode,
  SelectContextMenuItemByText: selectByText,
  SelectContextMenuItemByPosition: action('s', (self, position) => {
    const [outer = 0, inner] = position.split('|').map(Number);
    const wanted = inner === undefined ? self.menu?.[outer] : self.menu?.[outer]?.items?.[inner];
    self.selectMenuItem((item) => item === wanted);
  }),
};

function buttonType({ code, run, items }: Item): string {
  if (code === '') return 'Separator';
  return items ? (run ? 'ButtonAndMenu' : 'Menu') : 'Button';
}

/** A grid's toolbar and the toolbar control have the same members, apart from the word `infix` in their names. */
export function toolbarMembers<T extends Control>(infix: string, buttonsOf: (self: T) => Item[]): Members<T> {
  const about = (describe: (button: Item, self: T) => string | boolean): Members<T>[string] =>
    query('i', (self, position) => describe(buttonsOf(self)[position] ?? invalid(), self));
  const find = (self: T, code: string): Item => buttonsOf(self).find((button) => button.code === code) ?? invalid();
  return {
    [`${infix}ButtonCount`]: property((self) => buttonsOf(self).length),
    [`Get${infix}ButtonId`]: about(({ code }) => code),
    [`Get${infix}ButtonText`]: about(({ text, captioned }, { dialog }) => (captioned ? dialog.say(text) : '')),
    [`Get${infix}ButtonTooltip`]: about(({ text }, { dialog }) => dialog.say(text)),
    [`Get${infix}ButtonIcon`]: about(({ icon }) => icon ?? ''),
    [`Get${infix}ButtonType`]: about(buttonType),
    [`Get${infix}ButtonEnabled`]: about(({ run, items }) => Boolean(run ?? items)),
    [`Get${infix}ButtonChecked`]: about(() => false),
    [`Press${infix}Button`]: action('s', (self, code) => self.send(find(self, code).run ?? invalid())),
    [`Press${infix}ContextButton`]: action('s', (self, code) => {
      const { items, run } = find(self, code);
      if (items) self.openMenu(items);
      else if (self.dialog.options.release === '8.10') self.send(run);
      else invalid();
    }),
  };
}
