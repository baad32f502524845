import { textOf } from '../batch.ts';
import { SapError } from '../errors.ts';
import { CHANGED, chunks, type Face, type Node, type Tree } from './tree.ts';

const NODES_A_STEP = 300;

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
  throw new SapError(CHANGED);
}

export interface Search {
  matches: Node[];
  searched: number;
  /** How many of the searched nodes have children that the server has not sent yet. */
  unloaded: number;
}

/** Ends at the `most`th match. Only the matches are placed in the tree, which takes more calls than their texts. */
export async function searchLoaded(
  tree: Tree,
  keys: string[],
  isMatch: (face: Face) => boolean,
  most: number,
): Promise<Search> {
  const matches: string[] = [];
  const folders: string[] = [];
  let searched = 0;
  for (const some of chunks(keys, NODES_A_STEP)) {
    if (matches.length === most) break;
    for (const face of await tree.facesOf(some)) {
      if (matches.length === most) break;
      searched++;
      if (face.expandable) folders.push(face.key);
      if (isMatch(face)) matches.push(face.key);
    }
  }
  const unloaded = (await tree.each('GetNodeChildrenCount', folders)).filter((count) => count === 0).length;
  const nodes = await loadedNodes(tree, matches);
  if (!nodes.every(isMatch)) throw new SapError(CHANGED);
  return { matches: nodes, searched, unloaded };
}
