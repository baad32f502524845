import { z } from 'zod';
import { textOf } from '../../sap/batch.ts';
import { activateBy, clickLink, type Way } from '../../sap/trees/activate.ts';
import type { Node, Tree } from '../../sap/trees/tree.ts';
import type { Tool } from '../tool.ts';
import { classic, type Result } from './define.ts';
import { screenResult } from './screen.ts';
import { treeAt } from './tree-access.ts';

const NODE = z.strictObject({ tree_id: z.string(), node_key: z.string() });
const ITEM = NODE.extend({ item_name: z.string() });

interface NodeTool<Input> {
  name: string;
  description: string;
  input: Input;
  status: string;
  run(tree: Tree, node: Node, args: z.output<Input>): Promise<Result | void>;
}

function nodeTool<Input extends typeof NODE | typeof ITEM>({ status, ...definition }: NodeTool<Input>): Tool {
  return classic({
    ...definition,
    access: 'write',
    echo: Object.keys(definition.input.shape) as (keyof z.output<Input> & string)[],
    async run(args, driver) {
      const { tree, keys } = await treeAt(driver, args.tree_id);
      const result = await definition.run(tree, await keys.nodeOf(tree, args.node_key), args);
      return { status, ...result, screen: await screenResult(driver) };
    },
  });
}

async function doubleClick(tree: Tree, node: Node, ways: Way[], item?: string): Promise<Result> {
  const { program } = tree.driver.screen;
  const { way, events, doubt } = await activateBy(tree, node, ways, item);
  const { screen } = tree.driver;
  const [key] =
    screen.program === program && screen.byId.has(tree.id) ? await tree.each('GetNodeKeyByPath', [node.position]) : [];
  return {
    sent_as: way,
    warning: doubt,
    events,
    node_keys_changed: (key !== undefined && textOf(key) !== node.key) || undefined,
  };
}

export const TREE_ACTIONS: Tool[] = [
  nodeTool({
    name: 'sap_expand_tree_node',
    description: 'Expand a node.',
    input: NODE,
    status: 'expanded',
    run: (tree, node) => tree.expand(node),
  }),
  nodeTool({
    name: 'sap_collapse_tree_node',
    description: 'Collapse a node.',
    input: NODE,
    status: 'collapsed',
    run: (tree, node) => tree.collapse(node),
  }),
  nodeTool({
    name: 'sap_select_tree_node',
    description: 'Select a node.',
    input: NODE,
    status: 'selected',
    run: (tree, node) => tree.select(node),
  }),
  nodeTool({
    name: 'sap_double_click_tree_node',
    description: 'Open a node.',
    input: NODE,
    status: 'double_clicked',
    run: (tree, node) => doubleClick(tree, node, ['node', 'item', 'link']),
  }),
  nodeTool({
    name: 'sap_double_click_tree_item',
    description: 'Open a node by a column name.',
    input: ITEM,
    status: 'double_clicked',
    run: (tree, node, { item_name }) => doubleClick(tree, node, ['item', 'node', 'link'], item_name),
  }),
  nodeTool({
    name: 'sap_click_tree_link',
    description: "Click a node's link; in SPRO, item 2.",
    input: ITEM,
    status: 'clicked',
    run: (tree, node, { item_name }) => clickLink(tree, node, item_name),
  }),
];
