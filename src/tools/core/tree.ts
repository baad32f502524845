import { z } from 'zod';
import { plain } from '../../sap/screen/targets.ts';
import { descendants, explore } from '../../sap/trees/explore.ts';
import { findPath } from '../../sap/trees/path.ts';
import { type Node, pathOf, Tree } from '../../sap/trees/tree.ts';
import { tool } from '../tool.ts';
import { ANSWER_BYTES, bytesOf, fitting } from './paging.ts';

const DEFAULT_DEPTH = 2;
const DEEPEST = 50;

export const tree = tool({
  name: 'sap_tree',
  toolsets: ['core'],
  description:
    'Outline a tree from its top or from path ("A > B"), depth levels down; + marks a branch with more below. search gives the paths of nodes that contain the text.',
  access: 'read',
  input: z.strictObject({
    tree: z.string().optional(),
    path: z.string().optional(),
    search: z.string().optional(),
    depth: z.int().min(1).max(DEEPEST).optional(),
    offset: z.int().min(0).optional(),
  }),
  run: ({ tree: target, path, search, depth = search ? DEEPEST : DEFAULT_DEPTH, offset = 0 }, { client, work }) =>
    client.binding.drive(work, async (driver) => {
      const tree = await Tree.open(driver, target);
      const { roots, unloaded, reason } = await explore(
        driver,
        tree,
        path ? await findPath(tree, path) : undefined,
        depth,
      );
      const nodes = descendants(roots);
      const part = plain(search ?? '');
      const matches = search ? nodes.filter((node) => plain(textOf(node)).includes(part)) : nodes;
      const top = pathOf(roots[0]).length;
      const lines = matches.map((node) =>
        search
          ? [...pathOf(node.parent), textOf(node)].join(' > ')
          : `${' '.repeat(pathOf(node).length - top)}${textOf(node)}${isCut(node) ? ' +' : ''}`,
      );

      const beyond = nodes.filter(isCut).length - unloaded.length;
      const head = [
        unloaded.length > 0 &&
          `PARTIAL: ${unloaded.length} branches are not loaded, such as ${JSON.stringify(pathOf(unloaded[0]).join(' > '))}. ${reason}`,
        search &&
          `${matches.length} matches among ${nodes.length} nodes${beyond > 0 ? `; ${beyond} branches go deeper than depth ${depth}` : ''}.`,
        !search && nodes.length === 0 && 'The tree is empty.',
      ].filter((line) => typeof line === 'string');
      const shown = fitting(lines.slice(offset), ANSWER_BYTES - bytesOf(head));
      const rest = lines.length - offset - shown.length;
      return {
        text: [
          ...head,
          ...shown,
          ...(rest > 0 ? [`${rest} more lines: use offset ${offset + shown.length}, or a path.`] : []),
        ].join('\n'),
      };
    }),
});

function textOf({ label, items }: Node): string {
  return [label, ...items.filter((item) => item && item !== label)].join(' | ').replace(/\s*\n\s*/g, ' ');
}

function isCut({ expandable, children }: Node): boolean {
  return expandable && !children?.length;
}
