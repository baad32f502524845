import { z } from 'zod';
import { SapError } from '../../sap/errors.ts';
import { plain } from '../../sap/screen/targets.ts';
import { loadedNodes, searchLoaded, statesOf, titlesOf } from '../../sap/trees/details.ts';
import { type Face, pathOf, type Tree } from '../../sap/trees/tree.ts';
import type { Tool } from '../tool.ts';
import { capped, most } from './cap.ts';
import { classic, soften } from './define.ts';
import { screenResult } from './screen.ts';
import { treeAt } from './tree-access.ts';

const TREE_TYPES = ['Simple', 'List', 'Column'];

function unloadedNote(count: number): string | undefined {
  return count > 0 ? `${count} branches are not loaded. Expand them to reach their nodes.` : undefined;
}

const readTree = classic({
  name: 'sap_read_tree',
  access: 'read',
  description: "List a tree's loaded nodes.",
  input: z.strictObject({ tree_id: z.string(), max_nodes: most(200) }),
  echo: ['tree_id'],
  async run({ tree_id, max_nodes }, driver) {
    const { tree, keys } = await treeAt(driver, tree_id);
    const [count, capped_to] = capped(max_nodes);
    const all = await tree.loadedKeys();
    const nodes = await loadedNodes(tree, all.slice(0, count));
    const states = await statesOf(tree, nodes);
    const titles = await titlesOf(tree);
    return {
      tree_type: TREE_TYPES[tree.type],
      hierarchy_title: titles.hierarchy,
      total_nodes: nodes.length,
      nodes_returned: nodes.length,
      available_nodes: all.length,
      truncated: nodes.length < all.length,
      capped_to,
      note: unloadedNote(states.filter(({ node, childCount }) => node.expandable && childCount === 0).length),
      column_names: tree.columns,
      column_titles: titles.columns,
      nodes: states.map(({ node, childCount, isFolder, isExpanded, level }) => ({
        key: keys.keyOf(node),
        text: node.label,
        parent_key: node.parent ? keys.keyOf(node.parent) : null,
        children_count: childCount,
        is_folder: isFolder,
        is_expanded: isExpanded,
        hierarchy_level: level,
        columns: tree.type > 0 ? Object.fromEntries(tree.columns.map((name, at) => [name, node.items[at]])) : undefined,
      })),
    };
  },
});

/** The texts that a search looks at. */
function textsIn({ columns }: Tree, column: string): (face: Face) => string[] {
  if (!column) return ({ label, items }) => [label, ...items];
  const index = columns.indexOf(column);
  if (index >= 0) return ({ items }) => items.slice(index, index + 1);
  throw new SapError(`The tree has no column ${JSON.stringify(column)}. Its columns: ${columns.join(', ') || 'none'}.`);
}

const searchNodes = classic({
  name: 'sap_search_tree_nodes',
  access: 'read',
  description: 'Find loaded nodes by text.',
  input: z.strictObject({
    tree_id: z.string(),
    search_text: z.string(),
    column: z.string().default(''),
    max_results: most(20),
  }),
  echo: ['tree_id', 'search_text'],
  async run({ tree_id, search_text, column, max_results }, driver) {
    const { tree, keys } = await treeAt(driver, tree_id);
    const [count, capped_to] = capped(max_results);
    const [textsOf, wanted] = [textsIn(tree, column), plain(search_text)];
    const all = await tree.loadedKeys();
    const isMatch = (face: Face): boolean => textsOf(face).some((text) => plain(text).includes(wanted));
    const { matches, searched, unloaded } = await searchLoaded(tree, all, isMatch, count);
    return {
      total_matches: matches.length,
      total_nodes: all.length,
      searched_nodes: searched,
      stopped_early: searched < all.length,
      capped_to,
      note: unloadedNote(unloaded),
      matches: (await statesOf(tree, matches)).map(({ node, isFolder, level }) => ({
        key: keys.keyOf(node),
        text: node.label,
        path: pathOf(node).join(' > '),
        is_folder: isFolder,
        hierarchy_level: level,
      })),
    };
  },
});

const findByPath = classic({
  name: 'sap_find_tree_node_by_path',
  access: 'read',
  description: 'Node key by positions from 1, as 2\\1.',
  input: z.strictObject({ tree_id: z.string(), path: z.string() }),
  echo: ['tree_id', 'path'],
  async run({ tree_id, path }, driver) {
    const { tree, keys } = await treeAt(driver, tree_id);
    if (!/^\d{1,9}(\\\d{1,9}){0,99}$/.test(path.trim()))
      throw new SapError('A path is child positions from 1, separated by backslashes, such as 2\\1\\2.');
    const [node] = await tree.nodesAt([path.trim()]);
    if (node) return { node_key: keys.keyOf(node), status: 'found' };
    throw new SapError('No loaded node is at that path. The branch above it may have to be expanded first.');
  },
});

const getChildren = classic({
  name: 'sap_get_tree_node_children',
  access: 'mixed',
  description: "List a node's children, or the top level.",
  input: z.strictObject({ tree_id: z.string(), node_key: z.string().default(''), expand: z.boolean().default(false) }),
  echo: ['tree_id', 'node_key'],
  async run({ tree_id, node_key, expand }, driver) {
    const { tree, keys } = await treeAt(driver, tree_id);
    const parent = node_key ? await keys.nodeOf(tree, node_key) : undefined;
    const expansion =
      parent && expand
        ? await tree.expand(parent).then(
            async () => ({ screen: await screenResult(driver) }),
            (error) => ({ expand_error: soften(error).error }),
          )
        : {};
    if (parent) await tree.readChildren([parent]);
    const children = await statesOf(tree, parent?.children ?? (await tree.roots()));
    return {
      node_key: node_key || '(root)',
      ...(parent && { node_text: parent.label, path: pathOf(parent).join(' > ') }),
      note:
        parent?.expandable && children.length === 0 && !expand ? 'The branch is not loaded. Pass expand.' : undefined,
      children_count: children.length,
      children: children.map(({ node, isFolder, isExpanded, childCount }) => ({
        key: keys.keyOf(node),
        text: node.label,
        is_folder: isFolder,
        is_expanded: isExpanded,
        children_count: childCount,
      })),
      ...expansion,
    };
  },
});

export const TREE_READING: Tool[] = [readTree, searchNodes, findByPath, getChildren];
