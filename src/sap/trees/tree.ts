import { isError, type Value } from '../../../bridge/protocol.ts';
import { Batch, type Handle, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { shownOf } from '../tables/grid.ts';
import { current } from '../tables/scrolling.ts';

const CALLS_A_REQUEST = 3000;
export const CHANGED = 'The tree changed while it was being read. Try again.';

/** What a node shows, wherever in the tree it is. */
export interface Face {
  key: string;
  label: string;
  /** The texts of its items, by column. */
  items: string[];
  expandable: boolean;
}

export interface Node extends Face {
  /** Child positions from 1, as in `2\1`. Unlike a key, it survives a round trip. */
  position: string;
  /** How many actions had been sent when the key was read. */
  keyAge: number;
  parent?: Node;
  /** Absent until read. */
  children?: Node[];
}

export function pathOf(node?: Node): string[] {
  return node ? [...pathOf(node.parent), node.label] : [];
}

/** A tree control. Keys are opaque, may be padded, and may name another node after any round trip. */
export class Tree {
  private actions = 0;

  private constructor(
    readonly driver: Driver,
    readonly id: string,
    /** 0 simple, 1 list, 2 column. */
    readonly type: number,
    readonly columns: string[],
  ) {}

  /** The tree that `target` names, or else the only one on the screen. */
  static async open(driver: Driver, target?: string): Promise<Tree> {
    const { id } = driver.targets.only(target, { noun: 'tree', kinds: ['tree'] });
    const batch = new Batch();
    const control = batch.find(id);
    const [type, columns] = [control.get('GetTreeType'), control.read('GetColumnNames', { items: [] })];
    await driver.read(batch);
    const kind = type.optional?.number ?? 0;
    return new Tree(driver, id, kind, kind ? (columns.optional?.list.map(textOf) ?? []) : []);
  }

  async roots(): Promise<Node[]> {
    const [keys] = await this.ask((control) => [control.read('GetNodesCol', { items: [] })]);
    return this.describe(keys.list.map((key, index) => ({ key: textOf(key), position: `${index + 1}` })));
  }

  /** Reads the children that SAP GUI already holds. */
  async readChildren(parents: Node[]): Promise<void> {
    for (const some of chunks(parents, CALLS_A_REQUEST)) {
      await this.refreshKeys(some);
      const [lists] = await this.ask((control) => [
        control.read('GetSubNodesCol', { each: [some.map(({ key }) => key)], items: [] }),
      ]);
      // Asking a node without children for them may raise, but no other failure means that there are none.
      const failed = some.filter((_, index) => isError(lists.list[index])).map(({ key }) => key);
      if ((await this.each('GetNodeChildrenCount', failed)).some((count) => count !== 0)) throw new SapError(CHANGED);
      const places = some.flatMap((parent, index) => {
        const keys = lists.list[index];
        parent.children = [];
        return (Array.isArray(keys) ? keys : []).map((key, child) => ({
          key: textOf(key),
          position: `${parent.position}\\${child + 1}`,
          parent,
        }));
      });
      for (const node of await this.describe(places)) node.parent?.children?.push(node);
    }
  }

  /** Has the server send a branch that is not loaded yet. */
  async load(node: Node): Promise<void> {
    await this.expand(node);
    await this.readChildren([node]);
  }

  expand(node: Node): Promise<void> {
    return this.act('navigate', node, (control) => control.call('ExpandNode', node.key));
  }

  collapse(node: Node): Promise<void> {
    return this.act('navigate', node, (control) => control.call('CollapseNode', node.key));
  }

  select(node: Node): Promise<void> {
    return this.act('navigate', node, (control) => control.set('SelectedNode', node.key));
  }

  /** The nodes at these positions, each with its ancestors. A position that holds none gives nothing. */
  async nodesAt(positions: string[]): Promise<(Node | undefined)[]> {
    const all = [...new Set(positions.flatMap(lineageOf))];
    const keys = await this.each('GetNodeKeyByPath', all);
    const places = all.map((position, index) => ({ position, key: textOf(keys[index]) })).filter(({ key }) => key);
    const nodes = new Map((await this.describe(places)).map((node) => [node.position, node]));
    for (const [position, node] of nodes) node.parent = nodes.get(lineageOf(position).at(-2) ?? '');
    return positions.map((position) => nodes.get(position));
  }

  async nodesWith(keys: string[]): Promise<(Node | undefined)[]> {
    return this.nodesAt((await this.each('GetNodePathByKey', keys)).map(textOf));
  }

  /** Of every node that SAP GUI holds. */
  async loadedKeys(): Promise<string[]> {
    const [keys] = await this.ask((control) => [control.read('GetAllNodeKeys', { items: [] })]);
    return keys.list.map(textOf);
  }

  /** One member for each of many keys or positions. */
  async each(member: string, subjects: string[]): Promise<Value[]> {
    const values: Value[] = [];
    for (const some of chunks(subjects, CALLS_A_REQUEST)) {
      const [answer] = await this.ask((control) => [control.read(member, { each: [some] })]);
      values.push(...answer.list);
    }
    return values;
  }

  /** `send` finds the node's key up to date. */
  async act(kind: 'navigate' | 'open' | 'link', node: Node, send: (control: Handle) => void): Promise<void> {
    await this.refreshKeys([node]);
    const batch = new Batch();
    const control = batch.find(current(this.driver, this.id).id);
    control.assert('GetNodeKeyByPath', node.key, node.position);
    send(control);
    this.actions++;
    const label = pathOf(node).join(' > ');
    const opening = { kind: 'open', label, link: kind === 'link', control: { name: '', label: node.label } } as const;
    await this.driver.act(kind === 'navigate' ? { kind, label } : opening, batch);
  }

  async refreshKeys(nodes: Node[]): Promise<void> {
    const stale = nodes.filter(({ keyAge }) => keyAge < this.actions);
    if (stale.length === 0) return;
    const [keys] = await this.ask((control) => [
      control.read('GetNodeKeyByPath', { each: [stale.map(({ position }) => position)] }),
    ]);
    const fresh = await this.describe(
      stale.map(({ position }, index) => ({ position, key: textOf(keys.list[index]) })),
    );
    for (const [index, node] of stale.entries()) {
      if (fresh[index]?.label !== node.label) throw new SapError(CHANGED);
      Object.assign(node, { key: fresh[index].key, keyAge: this.actions });
    }
  }

  async facesOf(all: string[]): Promise<Face[]> {
    const width = this.columns.length;
    const faces: Face[] = [];
    for (const keys of chunks(all, Math.ceil(CALLS_A_REQUEST / (width + 2)))) {
      const [texts, expandable, cells] = await this.ask((control) => [
        control.read('GetNodeTextByKey', { each: [keys] }),
        control.read('IsFolderExpandable', { each: [keys] }),
        control.read('GetItemText', { each: [keys, this.columns] }),
      ]);
      for (const [index, key] of keys.entries()) {
        const items = cells.list
          .slice(index * width, (index + 1) * width)
          .map((cell) => String(shownOf(cell) ?? '').replace(/^@\w\w@/, ''));
        const label = textOf(texts.list[index]).trim() || (items.find(Boolean) ?? '');
        if (!label && isError(texts.list[index]) && isError(expandable.list[index])) throw new SapError(CHANGED);
        faces.push({ key, label, items, expandable: expandable.list[index] === true });
      }
    }
    return faces;
  }

  private async describe(places: Pick<Node, 'key' | 'position' | 'parent'>[]): Promise<Node[]> {
    const faces = await this.facesOf(places.map(({ key }) => key));
    return places.map((place, index) => Object.assign(faces[index] as Face, place, { keyAge: this.actions }));
  }

  async ask<const T extends Handle[]>(ask: (control: Handle) => T): Promise<T> {
    this.driver.work.signal.throwIfAborted();
    const batch = new Batch();
    const answers = ask(batch.find(current(this.driver, this.id).id));
    await this.driver.read(batch);
    return answers;
  }
}

/** `2\1` gives `2` and `2\1`. */
function lineageOf(position: string): string[] {
  return position ? position.split('\\').map((_, depth, steps) => steps.slice(0, depth + 1).join('\\')) : [];
}

export function* chunks<T>(items: T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
