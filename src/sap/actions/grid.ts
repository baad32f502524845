// What can be done in a grid besides writing to a row or opening it.
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { keyName } from '../keys.ts';
import { commandField, type Element } from '../screen/model.ts';
import { menuName } from '../screen/targets.ts';
import type { Grid } from '../tables/grid.ts';
import type { Column } from '../tables/table.ts';
import { type ControlButton, chooseMenuItem, type MenuItem, openMenu, showMenu } from './toolbar.ts';

const GRID_KEYS = { PressEnter: 0, PressF4: 4 };

export type MenuAddress = 'auto' | 'id' | 'text' | 'position';

/** Presses a key in the current cell. */
export async function pressInGrid(driver: Driver, grid: Grid, member: keyof typeof GRID_KEYS): Promise<void> {
  // The guard takes Enter to run the command field, which a grid's own Enter need not do.
  if (commandField(driver.screen)?.text.trim()) throw new SapError('The command field holds text. Clear it first.');
  const vkey = GRID_KEYS[member];
  const batch = new Batch();
  batch.find(grid.id).call(member);
  await driver.act({ kind: 'key', vkey, name: keyName(vkey) }, batch);
}

export async function pressHeader(driver: Driver, grid: Grid, { name, title }: Column): Promise<void> {
  const batch = new Batch();
  batch.find(grid.id).call('PressColumnHeader', name);
  await driver.act({ kind: 'navigate', label: title }, batch);
}

/** Opens or closes the group of a total line. */
export async function toggleTotal(driver: Driver, grid: Grid, row: number, { name }: Column): Promise<void> {
  const batch = new Batch();
  batch.find(grid.id).call('PressTotalRow', row, name);
  await driver.act({ kind: 'navigate', label: 'Total line' }, batch);
}

/** Opens a toolbar button's menu, or without one the context menu, and notes which until the next action. */
export async function openGridMenu(driver: Driver, owner: Element, button?: ControlButton): Promise<MenuItem[]> {
  const items = await (button ? openMenu(driver, button) : showMenu(driver, owner, (grid) => grid.call('ContextMenu')));
  driver.session.metadata.set(`menu ${owner.id}`, button);
  return items;
}

/**
 * Chooses from the menu of `button`, else from the one just opened, else from the context menu. It is always opened
 * anew: SAP GUI goes on describing a menu that has closed, and the guard must be told what the item is.
 */
export async function chooseFromGridMenu(
  driver: Driver,
  owner: Element,
  name: string,
  by: MenuAddress,
  button = driver.session.metadata.get(`menu ${owner.id}`) as ControlButton | undefined,
): Promise<void> {
  const paths = (await openGridMenu(driver, owner, button)).flatMap((item) =>
    item.items.length > 0 ? item.items.map((inner) => [item, inner]) : [[item]],
  );
  const textOf = (path: MenuItem[]): string => path.map(({ text }) => menuName(text)).join('|');
  const positionOf = (path: MenuItem[]): string => path.map(({ position }) => position).join('|');
  const text = name.split('|').map(menuName).join('|');
  const matches = {
    id: paths.filter((path) => path.at(-1)?.code === name.trim()).slice(0, 1),
    text: paths.filter((path) => textOf(path) === text || textOf(path.slice(-1)) === text),
    position: paths.filter((path) => positionOf(path) === name.trim()),
  };
  const [path = [], other] = by === 'auto' ? (matches.id.length > 0 ? matches.id : matches.text) : matches[by];
  const item = path.at(-1);
  if (!item || other) {
    const list = paths.map(
      (one) => `${positionOf(one)} ${one.at(-1)?.code} "${one.map(({ text }) => text).join('|')}"`,
    );
    throw new SapError(
      `The menu has ${other ? 'several items' : 'no item'} ${JSON.stringify(name)}. By position, ID and text: ${list.join(', ') || 'none'}.`,
    );
  }
  const above = path.slice(0, -1).map(({ text }) => text);
  await chooseMenuItem(driver, owner, item, button ? [button.text || button.tooltip, ...above] : above);
}
