import { textOf } from '../batch.ts';
import { SapError } from '../errors.ts';
import type { Node, Tree } from './tree.ts';

export interface NodeState {
  node: Node;
  isFolder: boolean;
  isExpanded: boolean;
  /** Those that are loaded. */
  childCount: number;
  level: number;
}

export async function statesOf(tree: Tree, nodes: Node[]): Promise<NodeState[]> {
  await tree.refreshKeys(nodes);
  const keys = nodes.map(({ key }) => key);
  const folders = await tree.each('IsFolder', keys);
  const expanded = await tree.each('IsFolderExpanded', keys);
  const counts = await tree.each('GetNodeChildrenCount', keys);
  const levels = await tree.each('GetHierarchyLevel', keys);
  return nodes.map((node, index) => ({
    node,
    isFolder: folders[index] === true,
    isExpanded: expanded[index] === true,
    childCount: Number(textOf(counts[index])),
    level: Number(textOf(levels[index])),
  }));
}

/** The title of the hierarchy, and of each column. */
export async function titlesOf(tree: Tree): Promise<{ hierarchy: string; columns: string[] }> {
  const [hierarchy, all, named] = await tree.ask((control) => [
    control.get('GetHierarchyTitle'),
    control.read('GetColumnTitles', { items: [] }),
    control.read('GetColumnTitleFromName', { each: [tree.columns] }),
  ]);
  // Either of the two may raise.
  const inOrder = all.optional?.list.length === tree.columns.length ? all.list : [];
  const columns = tree.columns.map((_, index) => (textOf(named.list[index]) || textOf(inOrder[index])).trim());
  return { hierarchy: hierarchy.optional?.text.trim() ?? '', columns };
}

/** The nodes with these keys, all of which SAP GUI has just listed. */
export async function loadedNodes(tree: Tree, keys: string[]): Promise<Node[]> {
  const nodes = (await tree.nodesWith(keys)).filter((node) => node !== undefined);
  if (nodes.length === keys.length) return nodes;
  throw new SapError('The tree changed while it was being read. Try again.');
}

/** How many of these have children that the server has not sent yet. */
export async function unloadedAmong(tree: Tree, nodes: Node[]): Promise<number> {
  const keys = nodes.filter(({ expandable }) => expandable).map(({ key }) => key);
  return (await tree.each('GetNodeChildrenCount', keys)).filter((count) => count === 0).length;
}
