import { SapError } from '../errors.ts';
import type { Session } from '../session.ts';
import { type Node, pathOf, type Tree } from './tree.ts';

/** A node as it was when its key was last given out. */
interface Given {
  sapKey: string;
  position: string;
  path: string;
}

const ledgers = new WeakMap<Session, { transaction: string; trees: Map<string, Keys> }>();

const pathText = (node: Node): string => pathOf(node).join(' > ');

/**
 * The keys that callers hold for one tree's nodes. SAP may give a key to another node after any round trip. Here a
 * node keeps the key that it was first given, and a key that is taken gets a suffix, as in `12#2`.
 */
export class Keys {
  private readonly given = new Map<string, Given>();
  private readonly byNode = new Map<string, string>();

  /** They last until a tree of another transaction is used. */
  static of({ driver: { session, screen }, id }: Tree): Keys {
    const { transaction, program } = screen;
    const known = ledgers.get(session);
    const ledger = known?.transaction === transaction ? known : { transaction, trees: new Map<string, Keys>() };
    const keys = ledger.trees.get(`${program} ${id}`) ?? new Keys();
    ledgers.set(session, ledger);
    ledger.trees.set(`${program} ${id}`, keys);
    return keys;
  }

  keyOf(node: Node): string {
    const { key: sapKey, position } = node;
    const path = pathText(node);
    let key = this.byNode.get(`${position} ${path}`);
    if (key === undefined) {
      key = sapKey;
      for (let count = 2; this.given.has(key); count++) key = `${sapKey}#${count}`;
    }
    this.byNode.set(`${position} ${path}`, key);
    this.given.set(key, { sapKey, position, path });
    return key;
  }

  /** A key that was never given out, as from a recording, is taken as SAP's own. */
  async nodeOf(tree: Tree, key: string): Promise<Node> {
    const given = this.given.get(unpadded(key, [...this.given.keys()]) ?? key);
    if (!given) {
      const sapKey = unpadded(key, await tree.loadedKeys());
      const [node] = sapKey === undefined ? [] : await tree.nodesWith([sapKey]);
      if (node) return node;
      throw new SapError(`No loaded node has the key ${JSON.stringify(key)}. Read the tree for its present keys.`);
    }
    const candidates = [...(await tree.nodesAt([given.position])), ...(await tree.nodesWith([given.sapKey]))];
    const [node, other = node] = candidates.filter((one) => one && pathText(one) === given.path);
    if (node && other?.position === node.position) return node;
    throw new SapError(
      `The key ${JSON.stringify(key)} is stale: it named ${JSON.stringify(given.path)}, and the tree has changed. Read it again.`,
    );
  }
}

/** Callers tend to trim a padded key. */
function unpadded(key: string, keys: string[]): string | undefined {
  const matches = keys.includes(key) ? [key] : keys.filter((other) => other.trim() === key.trim());
  return matches.length === 1 ? matches[0] : undefined;
}
