import { SapError } from '../errors.ts';
import { plain } from '../screen/targets.ts';
import { type Node, pathOf, type Tree } from './tree.ts';

const SIBLINGS_LISTED = 50;

/** Follows `A > B` or `A>B`, loading branches on the way. */
export async function findPath(tree: Tree, path: string): Promise<Node> {
  let parts = path.split('>');
  const roots = await tree.roots();
  // A path may leave out the one root that everything hangs from.
  let node = roots.length === 1 && !nextStep(roots, parts) ? roots[0] : undefined;
  do {
    if (node) await tree.readChildren([node]);
    if (node?.expandable && node.children?.length === 0) await tree.load(node);
    const siblings: Node[] = node ? (node.children ?? []) : roots;
    const { matches = [], length = 1 } = nextStep(siblings, parts) ?? {};
    const [match, other] = matches;
    if (!match || other) {
      const name = JSON.stringify(parts.slice(0, length).join('>').trim());
      const where = node ? `under ${JSON.stringify(pathOf(node).join(' > '))}` : 'at the top';
      const list = siblings.slice(0, SIBLINGS_LISTED).map(({ label }) => JSON.stringify(label));
      throw new SapError(
        `${match ? 'Several nodes are' : 'No node is'} called ${name} ${where}. There: ${list.join(', ') || 'nothing'}.`,
      );
    }
    node = match;
    parts = parts.slice(length);
  } while (parts.length > 0);
  return node;
}

/** The nodes that the path's first parts name. A node's own text may hold a ">", so the longest name counts. */
function nextStep(siblings: Node[], parts: string[]): { matches: Node[]; length: number } | undefined {
  const textsOf = ({ label, items }: Node): string[] => [label, ...items].map(plain).filter(Boolean);
  const longest = siblings.flatMap(textsOf).reduce((most, text) => Math.max(most, text.split('>').length), 1);
  for (let length = Math.min(parts.length, longest); length > 0; length--) {
    const name = plain(parts.slice(0, length).join('>'));
    const matches = siblings.filter((node) => textsOf(node).includes(name));
    if (matches.length > 0) return { matches, length };
  }
  return undefined;
}
