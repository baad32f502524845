import { Batch, type Handle, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { fingerprintOf } from '../screen/model.ts';
import { plain } from '../screen/targets.ts';
import { shownOf } from '../tables/grid.ts';
import { current } from '../tables/scrolling.ts';

const Event = { itemDoubleClick: 22, nodeDoubleClick: 25 } as const;
const LINK_ITEM = 5;
const CALLS_A_REQUEST = 3000;

export interface Node {
  /** Child positions from 1, as in `2\1`. Unlike a key, it survives a round trip. */
  position: string;
  key: string;
  /** How many actions had been sent when the key was read. */
  keyAge: number;
  parent?: Node;
  label: string;
  /** The texts of its items, by column. */
  items: string[];
  expandable: boolean;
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
    private readonly driver: Driver,
    private readonly id: string,
    private readonly columns: string[],
  ) {}

  /** The tree that `target` names, or else the only one on the screen. */
  static async open(driver: Driver, target?: string): Promise<Tree> {
    const { id } = driver.targets.only(target, { noun: 'tree', kinds: ['tree'] });
    const batch = new Batch();
    const control = batch.find(id);
    const [type, columns] = [control.get('GetTreeType'), control.read('GetColumnNames', { items: [] })];
    await driver.read(batch);
    return new Tree(driver, id, type.optional?.number ? (columns.optional?.list.map(textOf) ?? []) : []);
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
    await this.act('navigate', node, (control) => control.call('ExpandNode', node.key));
    await this.readChildren([node]);
  }

  async find(path: string): Promise<Node> {
    const names = path.split(/\s+>\s+/);
    const roots = await this.roots();
    const isCalled = ({ label, items }: Node, name = ''): boolean =>
      [label, ...items].some((text) => plain(text) === plain(name));
    // A path may leave out the one root that everything hangs from.
    let node = roots.length === 1 ? roots.find((root) => !isCalled(root, names[0])) : undefined;
    for (const name of names) {
      if (node) await this.readChildren([node]);
      if (node?.expandable && node.children?.length === 0) await this.load(node);
      const siblings: Node[] = node ? (node.children ?? []) : roots;
      const [match, ...others] = siblings.filter((sibling) => isCalled(sibling, name));
      if (!match || others.length > 0) {
        const where = node ? `under ${JSON.stringify(pathOf(node).join(' > '))}` : 'at the top';
        const list = siblings.slice(0, 50).map(({ label }) => JSON.stringify(label));
        throw new SapError(
          `${match ? 'Several nodes are' : 'No node is'} called ${JSON.stringify(name)} ${where}. There: ${list.join(', ') || 'nothing'}.`,
        );
      }
      node = match;
    }
    if (node) return node;
    throw new SapError('The path is empty.');
  }

  /** A double-click of the kind that the tree does not listen for would succeed and do nothing. */
  async activate(node: Node): Promise<void> {
    await this.refreshKeys([node]);
    const [events, types] = await this.ask((control) => [
      control.read('OcxEvents', { items: [] }),
      control.read('GetItemType', { each: [[node.key], this.columns] }),
    ]);
    const listens = (event: number): boolean => events.optional?.list.map(Number).includes(event) ?? true;
    const labelItem = this.columns[node.items.indexOf(node.label)];
    const links = this.columns.filter((_, index) => types.list[index] === LINK_ITEM);
    // Where there are several, as in the IMG, the first leads to the documentation.
    const link = links.find((name) => name === labelItem) ?? links.at(-1);
    const before = fingerprintOf(this.driver.screen);

    if (link) return this.act('open', node, (control) => control.call('ClickLink', node.key, link));
    if (listens(Event.itemDoubleClick) && labelItem) {
      await this.act('open', node, (control) => {
        control.call('SelectItem', node.key, labelItem);
        control.call('DoubleClickItem', node.key, labelItem);
      });
    } else if (listens(Event.nodeDoubleClick)) {
      await this.act('open', node, (control) => {
        control.set('SelectedNode', node.key);
        control.call('DoubleClickNode', node.key);
      });
    } else if (node.expandable) {
      return this.load(node);
    } else {
      throw new SapError(`${JSON.stringify(node.label)} has no link, and this tree listens for no double-click.`);
    }
    if (events.failed && fingerprintOf(this.driver.screen) === before) {
      throw new SapError(`The screen did not change on a double-click on ${JSON.stringify(node.label)}.`);
    }
  }

  private async act(kind: 'navigate' | 'open', node: Node, send: (control: Handle) => void): Promise<void> {
    await this.refreshKeys([node]);
    const batch = new Batch();
    const control = batch.find(current(this.driver, this.id).id);
    control.assert('GetNodeKeyByPath', node.key, node.position);
    send(control);
    this.actions++;
    await this.driver.act({ kind, label: pathOf(node).join(' > ') }, batch);
  }

  private async refreshKeys(nodes: Node[]): Promise<void> {
    const stale = nodes.filter(({ keyAge }) => keyAge < this.actions);
    if (stale.length === 0) return;
    const [keys] = await this.ask((control) => [
      control.read('GetNodeKeyByPath', { each: [stale.map(({ position }) => position)] }),
    ]);
    const fresh = await this.describe(
      stale.map(({ position }, index) => ({ position, key: textOf(keys.list[index]) })),
    );
    for (const [index, node] of stale.entries()) {
      if (fresh[index]?.label !== node.label)
        throw new SapError('The tree changed while it was being read. Try again.');
      Object.assign(node, { key: fresh[index].key, keyAge: this.actions });
    }
  }

  private async describe(places: Pick<Node, 'key' | 'position' | 'parent'>[]): Promise<Node[]> {
    const width = this.columns.length;
    const nodes: Node[] = [];
    for (const some of chunks(places, Math.ceil(CALLS_A_REQUEST / (width + 2)))) {
      const keys = some.map(({ key }) => key);
      const [texts, expandable, cells] = await this.ask((control) => [
        control.read('GetNodeTextByKey', { each: [keys] }),
        control.read('IsFolderExpandable', { each: [keys] }),
        control.read('GetItemText', { each: [keys, this.columns] }),
      ]);
      for (const [index, place] of some.entries()) {
        const items = cells.list
          .slice(index * width, (index + 1) * width)
          .map((cell) => String(shownOf(cell) ?? '').replace(/^@\w\w@/, ''));
        const label = textOf(texts.list[index]).trim() || (items.find(Boolean) ?? '');
        nodes.push({ ...place, keyAge: this.actions, label, items, expandable: expandable.list[index] === true });
      }
    }
    return nodes;
  }

  private async ask<const T extends Handle[]>(ask: (control: Handle) => T): Promise<T> {
    this.driver.work.signal.throwIfAborted();
    const batch = new Batch();
    const answers = ask(batch.find(current(this.driver, this.id).id));
    await this.driver.read(batch);
    return answers;
  }
}

function* chunks<T>(items: T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
