// A double-click of the kind that a tree does not listen for would succeed and do nothing.
import { ComError } from '../../../bridge/errors.ts';
import { explain, isGone, SapError } from '../errors.ts';
import { fingerprintOf } from '../screen/model.ts';
import type { Node, Tree } from './tree.ts';

const EVENTS = { item: 22, node: 25 };
const LINK_ITEM = 5;

/** A double-click on the node or on an item, a click on a link, or else opening the branch. */
export type Way = 'node' | 'item' | 'link' | 'expand';

export interface Activation {
  way: Way;
  /** Those that the tree listens for, where SAP GUI tells. */
  events?: number[];
  /** Why it may have done nothing. */
  doubt?: string;
}

export async function activate(tree: Tree, node: Node): Promise<void> {
  const { doubt } = await activateBy(tree, node, ['link', 'item', 'node']);
  if (doubt) throw new SapError(doubt);
}

/** By the first of `ways` that the tree answers to. `item` is by default the one that holds the node's text. */
export async function activateBy(tree: Tree, node: Node, ways: Way[], item?: string): Promise<Activation> {
  const { driver, columns } = tree;
  if (item !== undefined && columns.length > 0 && !columns.includes(item))
    throw new SapError(`The tree has no item ${JSON.stringify(item)}. Its items: ${columns.join(', ')}.`);
  await tree.refreshKeys([node]);
  const [listened, types] = await tree.ask((control) => [
    control.read('OcxEvents', { items: [] }),
    control.read('GetItemType', { each: [[node.key], columns] }),
  ]);
  const events = listened.optional?.list.map(Number);
  const target = (tree.type > 0 && item) || (columns[node.items.indexOf(node.label)] ?? '');
  const links = columns.filter((_, index) => types.list[index] === LINK_ITEM);
  // Where there are several, as in the IMG, the first leads to the documentation.
  const link = links.find((name) => name === target) ?? links.at(-1) ?? '';
  const works: Record<Way, boolean> = {
    link: link !== '',
    item: target !== '' && (events?.includes(EVENTS.item) ?? true),
    node: events?.includes(EVENTS.node) ?? true,
    expand: node.expandable,
  };
  const way = [...ways, 'expand' as const].find((way) => works[way]);
  const name = JSON.stringify(node.label);
  if (!way) throw new SapError(`${name} has no link, and this tree listens for no double-click.`);

  const before = fingerprintOf(driver.screen);
  if (way === 'expand') await tree.expand(node);
  else if (way === 'link') await clickLink(tree, node, link);
  else await doubleClick(tree, node, way === 'item' ? target : undefined);
  const isDoubtful = way in EVENTS && !events && fingerprintOf(driver.screen) === before;
  return { way, events, doubt: isDoubtful ? `The screen did not change on a double-click on ${name}.` : undefined };
}

export async function clickLink(tree: Tree, node: Node, item: string): Promise<void> {
  await tree
    .act('link', node, (control) => control.call('ClickLink', node.key, item))
    .catch((error) => {
      if (!(error instanceof ComError) || isGone(error)) throw error;
      const items = tree.columns.join(', ') || 'none';
      const what = `The item ${JSON.stringify(item)} of ${JSON.stringify(node.label)}`;
      throw new SapError(`${what} could not be clicked as a link. ${explain(error)} The tree's items: ${items}.`);
    });
}

function doubleClick(tree: Tree, node: Node, item?: string): Promise<void> {
  return tree.act('open', node, (control) => {
    if (item === undefined) {
      control.set('SelectedNode', node.key);
      control.call('DoubleClickNode', node.key);
    } else {
      control.call('SelectItem', node.key, item);
      control.call('DoubleClickItem', node.key, item);
    }
  });
}
