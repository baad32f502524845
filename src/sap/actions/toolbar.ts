// The toolbars and menus inside controls, which are not among a screen's elements.
import type { Control } from '../../guard/model.ts';
import { Batch, type Handle, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { Element } from '../screen/model.ts';
import { menuName } from '../screen/targets.ts';
import { range } from '../tables/table.ts';

/** Older releases give the number. */
const BUTTON_TYPES = ['Button', 'ButtonAndMenu', 'Menu', 'Separator', 'CheckBox', 'Group'];

export interface ControlButton {
  owner: Element;
  index: number;
  code: string;
  text: string;
  tooltip: string;
  icon: string;
  type: string;
  enabled: boolean;
}

export interface MenuItem {
  code: string;
  text: string;
  /** From 0, separators counted. */
  position: number;
  items: MenuItem[];
}

/** A grid's members have "Toolbar" in their names, and are otherwise those of the toolbar control. */
const infixOf = ({ kind }: Element): string => (kind === 'grid' ? 'Toolbar' : '');

export async function controlButtons(driver: Driver, owner: Element): Promise<ControlButton[]> {
  const first = new Batch();
  const count = first.find(owner.id).get(`${infixOf(owner)}ButtonCount`);
  await driver.read(first);
  const positions = range(0, count.optional?.number ?? 0);
  if (positions.length === 0) return [];
  const second = new Batch();
  const control = second.find(owner.id);
  const answers = ['Id', 'Text', 'Tooltip', 'Icon', 'Type', 'Enabled'].map((part) =>
    control.read(`Get${infixOf(owner)}Button${part}`, { each: [positions] }),
  );
  await driver.read(second);
  return positions.map((index) => {
    const [code = '', text = '', tooltip = '', icon = '', type = '', enabled] = answers.map(({ list }) =>
      textOf(list[index]).trim(),
    );
    return {
      owner,
      index,
      code,
      text,
      tooltip,
      icon,
      type: BUTTON_TYPES[Number.parseInt(type, 10)] ?? type,
      enabled: enabled !== 'false',
    };
  });
}

export function hasMenu({ type }: ControlButton): boolean {
  return type === 'Menu' || type === 'ButtonAndMenu';
}

export async function pressControlButton(driver: Driver, button: ControlButton): Promise<void> {
  const { owner, code, text, tooltip, icon, enabled } = button;
  if (!enabled) throw new SapError(`${JSON.stringify(text || tooltip)} is disabled.`);
  const batch = new Batch();
  batch.find(owner.id).call(`Press${infixOf(owner)}Button`, code);
  await driver.act({ kind: 'function', control: { name: code, code, label: text || tooltip, tooltip, icon } }, batch);
}

/** Opens a button's menu and returns its items. On a plain button the same call would run it, so none is made. */
export async function openMenu(driver: Driver, button: ControlButton): Promise<MenuItem[]> {
  if (!hasMenu(button)) throw new SapError(`${JSON.stringify(button.text || button.tooltip)} has no menu.`);
  return showMenu(driver, button.owner, (control) =>
    control.call(`Press${infixOf(button.owner)}ContextButton`, button.code),
  );
}

/** Makes a control show a menu by `open`, and returns its items. */
export async function showMenu(driver: Driver, owner: Element, open: (control: Handle) => void): Promise<MenuItem[]> {
  const batch = new Batch();
  open(batch.find(owner.id));
  await driver.act({ kind: 'navigate', label: 'menu' }, batch);
  const read = async (parents: number[][]): Promise<MenuItem[][]> => {
    const batch = new Batch();
    const menu = batch.find(owner.id).get('CurrentContextMenu');
    const lists = parents.map((path) =>
      path
        .reduce((at, index) => at.get('Children').get('ElementAt', index), menu)
        .read('Children', { items: ['Name', 'Text'] }),
    );
    await driver.read(batch);
    return lists.map((answer) =>
      (answer.optional?.list ?? []).filter(Array.isArray).map(([code, text], position) => ({
        code: textOf(code).trim(),
        text: textOf(text).trim(),
        position,
        items: [],
      })),
    );
  };
  const [items = []] = await read([[]]);
  const below = await read(items.map((_, index) => [index]));
  return items
    .map((item, index) => ({ ...item, items: (below[index] ?? []).filter(({ text }) => text) }))
    .filter(({ text }) => text);
}

/** Chooses an item of the menu that a control has open. */
export async function chooseMenuItem(
  driver: Driver,
  owner: Element,
  { code, text }: MenuItem,
  menus: string[] = [],
): Promise<void> {
  const batch = new Batch();
  batch.find(owner.id).call('SelectContextMenuItem', code);
  const control: Control = { name: code, code, label: text, menus };
  await driver.act({ kind: 'function', control }, batch);
}

/** `path` names the item, and any submenu above it, by text or function code. */
export async function chooseFromMenu(driver: Driver, button: ControlButton, path: string[]): Promise<void> {
  let items = await openMenu(driver, button);
  const title = button.text || button.tooltip;
  for (const name of path) {
    const [item, other] = items.filter(({ code, text }) => code === name.trim() || menuName(text) === menuName(name));
    if (!item || other) break;
    if (item.items.length === 0) return chooseMenuItem(driver, button.owner, item, [title]);
    items = item.items;
  }
  throw new SapError(
    `Name one item of the menu ${JSON.stringify(title)}: ${items.map(({ text }) => text).join(', ')}.`,
  );
}
