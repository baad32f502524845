import type { Driver } from '../driver.ts';
import { Refusal } from '../errors.ts';
import type { Node, Tree } from './tree.ts';

/** Each is a round trip to the server. */
export const MOST_LOADS = 200;

export interface Exploration {
  roots: Node[];
  /** Branches within the depth that stayed unloaded, and why. */
  unloaded: Node[];
  reason?: string;
}

/** Reads the tree below `start` level by level, loading branches on demand. */
export async function explore(
  driver: Driver,
  tree: Tree,
  start: Node | undefined,
  depth: number,
): Promise<Exploration> {
  const roots = start ? [start] : await tree.roots();
  const exploration: Exploration = { roots, unloaded: [] };
  let loads = 0;
  let level = roots;
  for (let left = start ? depth : depth - 1; left > 0 && level.length > 0; left--) {
    const folders = level.filter(({ expandable }) => expandable);
    await tree.readChildren(folders);
    for (const folder of folders.filter(({ children }) => children?.length === 0)) {
      if (loads++ === MOST_LOADS) exploration.reason = `One call loads ${MOST_LOADS} at most; go on with a path.`;
      try {
        if (!exploration.reason) await tree.load(folder);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        exploration.reason = error.message;
      }
      if (exploration.reason) exploration.unloaded.push(folder);
      else driver.work.progress(loads, MOST_LOADS, 'branches loaded');
    }
    level = folders.flatMap(({ children }) => children ?? []);
  }
  return exploration;
}

export function descendants(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => [node, ...descendants(node.children ?? [])]);
}
