import { invalid } from '../automation/errors.ts';
import { action, constants, type Members, property, query, writable } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Text } from '../server/text.ts';
import { Control } from './control.ts';

export interface TreeNode {
  text: Text;
  key?: string;
  /** Items besides the one that holds the text, by column name. */
  items?: Record<string, Text>;
  children?: TreeNode[];
  expanded?: boolean;
  open?: () => void;
}

export interface TreeSettings {
  roots: TreeNode[];
  /** A simple tree has a text for each node; the others have items, and empty node texts. */
  type: 'simple' | 'list' | 'column';
  columns?: { name: string; title: Text }[];
  /** The item that holds a node's text. The default is the first. */
  textItem?: string;
  /** The one event that the application listens for. A link is the item named here. */
  opensOn: 'node' | 'item' | { link: string };
  /** Children reach the front end only when their parent is first expanded. */
  lazy?: boolean;
  key: (serial: number) => string;
}

interface Loaded {
  node: TreeNode;
  serial: number;
  parent?: Loaded;
  children: Loaded[];
  expanded: boolean;
}

const EVENT = { link: 35, item: 22, node: 25, expandWithoutChildren: 18 };
const ITEM = { text: 2, link: 5 };

export class Tree extends Control {
  readonly subType = 'Tree';
  readonly progId = 'SAP.TableTreeControl.1';
  readonly members = members;
  readonly roots: Loaded[];
  selected: Loaded[] = [];
  top: Loaded | undefined;
  private readonly loaded: Loaded[] = [];
  private readonly byKey = new Map<string, Loaded>();

  constructor(
    dialog: Dialog,
    readonly settings: TreeSettings,
  ) {
    super(dialog);
    this.roots = this.load(settings.roots);
  }

  private load(nodes: TreeNode[], parent?: Loaded): Loaded[] {
    return nodes.map((node) => {
      const one: Loaded = { node, parent, serial: this.loaded.length + 1, children: [], expanded: !!node.expanded };
      this.loaded.push(one);
      if (one.expanded || !this.settings.lazy) one.children = this.load(node.children ?? [], one);
      return one;
    });
  }

  /** With renumbering, an old key names another node after each round trip. */
  keyOf({ node, serial }: Loaded): string {
    const { options, steps } = this.dialog;
    return options['tree-keys'] === 'renumbered'
      ? this.settings.key(serial + steps)
      : (node.key ?? this.settings.key(serial));
  }

  keys(nodes: Loaded[]): string[] | null {
    return nodes.length > 0 ? nodes.map((node) => this.keyOf(node)) : null;
  }

  find(key: string): Loaded {
    const known = this.byKey.get(key);
    if (known && this.keyOf(known) === key) return known;
    this.byKey.clear();
    for (const node of this.loaded.toReversed()) this.byKey.set(this.keyOf(node), node);
    return this.byKey.get(key) ?? invalid();
  }

  all(nodes = this.roots): Loaded[] {
    return nodes.flatMap((node) => [node, ...this.all(node.children)]);
  }

  siblings({ parent }: Loaded): Loaded[] {
    return parent?.children ?? this.roots;
  }

  path(node: Loaded): number[] {
    return [...(node.parent ? this.path(node.parent) : []), this.siblings(node).indexOf(node) + 1];
  }

  get columns(): { name: string; title: Text }[] {
    return this.settings.columns ?? invalid();
  }

  itemText({ node }: Loaded, name: string): string {
    if (!this.columns.some((column) => column.name === name)) invalid();
    const holdsText = name === (this.settings.textItem ?? this.columns[0]?.name);
    return this.dialog.say(holdsText ? node.text : (node.items?.[name] ?? ''));
  }

  isLink({ node }: Loaded, name: string): boolean {
    const { opensOn } = this.settings;
    return typeof opensOn === 'object' && opensOn.link === name && node.open !== undefined;
  }

  expand(one: Loaded): void {
    one.expanded = one.node.children !== undefined;
    const { children = [] } = one.node;
    if (one.children.length < children.length) this.send(() => (one.children = this.load(children, one)));
  }

  /** An event that nobody listens for succeeds and does nothing. */
  raise(event: 'node' | 'item', one: Loaded): void {
    this.selected = [one];
    if (this.settings.opensOn === event) this.send(one.node.open);
  }

  picture(nodes = this.roots, depth = 0): string[][] {
    return nodes.flatMap(({ node, expanded, children }) => [
      [`${'    '.repeat(depth)}${node.children ? (expanded ? '▾' : '▸') : '•'} ${this.dialog.say(node.text)}`],
      ...(expanded ? this.picture(children, depth + 1) : []),
    ]);
  }
}

function sibling(self: Tree, key: string, offset: number): string {
  const node = self.find(key);
  return self.keyOf(self.siblings(node)[self.siblings(node).indexOf(node) + offset] ?? invalid());
}

function byPath(self: Tree, path: string): Loaded {
  let node: Loaded | undefined;
  for (const step of path.split('\\')) node = (node?.children ?? self.roots)[Number(step) - 1] ?? invalid();
  return node && self.path(node).join('\\') === path ? node : invalid();
}

/** Checks that the node has such an item. */
function withItem(self: Tree, key: string, name: string): Loaded {
  const node = self.find(key);
  self.itemText(node, name);
  return node;
}

const structure: Members<Tree> = {
  GetTreeType: query('', ({ settings }) => ['simple', 'list', 'column'].indexOf(settings.type)),
  GetAllNodeKeys: query('', (self) => self.keys(self.all())),
  GetNodesCol: query('', (self) => self.keys(self.roots)),
  GetSubNodesCol: query('s', (self, key) => self.keys(self.find(key).children)),
  GetParent: query('s', (self, key) => {
    const { parent } = self.find(key);
    return parent ? self.keyOf(parent) : '';
  }),
  GetNodeChildrenCount: query('s', (self, key) => self.find(key).children.length),
  GetHierarchyLevel: query('s', (self, key) => self.path(self.find(key)).length - 1),
  GetNodePathByKey: query('s', (self, key) => self.path(self.find(key)).join('\\')),
  GetNodeKeyByPath: query('s', (self, path) => self.keyOf(byPath(self, path))),
  GetNextNodeKey: query('s', (self, key) => sibling(self, key, 1)),
  GetPreviousNodeKey: query('s', (self, key) => sibling(self, key, -1)),
  IsFolder: query('s', (self, key) => self.find(key).node.children !== undefined),
  IsFolderExpandable: query('s', (self, key) => Boolean(self.find(key).node.children?.length)),
  IsFolderExpanded: query('s', (self, key) => self.find(key).expanded),
  TopNode: writable(
    's',
    (self) => self.keys(self.top ? [self.top] : self.roots)?.[0] ?? '',
    (self, key) => (self.top = self.find(key)),
  ),
  OcxEvents: property(({ settings: { opensOn } }) => [
    EVENT.expandWithoutChildren,
    EVENT[typeof opensOn === 'object' ? 'link' : opensOn],
  ]),
};

const content: Members<Tree> = {
  ...constants({ HierarchyHeaderWidth: 300 }),
  GetNodeTextByKey: query('s', (self, key) => {
    const { text } = self.find(key).node;
    return self.settings.type === 'simple' ? self.dialog.say(text) : '';
  }),
  GetNodeToolTip: query('s', (self, key) => self.find(key) && ''),
  GetHierarchyTitle: query('', (self) => self.dialog.say(self.settings.columns?.[0]?.title ?? '')),
  GetColumnNames: query('', ({ columns }) => columns.map(({ name }) => name)),
  GetColumnTitles: query('', (self) =>
    self.settings.type === 'column' ? self.columns.map(({ title }) => self.dialog.say(title)) : invalid(),
  ),
  GetColumnTitleFromName: query('s', (self, name) =>
    self.dialog.say(self.columns.find((column) => column.name === name)?.title || invalid()),
  ),
  GetColumnCol: query('s', (self, name) => self.all().map((node) => self.itemText(node, name))),
  GetListTreeNodeItemCount: query('s', (self, key) => self.find(key) && self.columns.length),
  GetItemText: query('ss', (self, key, name) => self.itemText(self.find(key), name)),
  GetItemType: query('ss', (self, key, name) => (self.isLink(withItem(self, key, name), name) ? ITEM.link : ITEM.text)),
  GetIsDisabled: query('ss', (self, key, name) => withItem(self, key, name) && false),
};

const actions: Members<Tree> = {
  GetSelectionMode: query('', ({ settings }) => (settings.type === 'simple' ? 0 : 2)),
  GetSelectedNodes: query('', (self) => self.keys(self.selected)),
  SelectedNode: writable(
    's',
    (self) => self.keys(self.selected)?.[0] ?? '',
    (self, key) => (self.selected = [self.find(key)]),
  ),
  SelectNode: action('s', (self, key) => void (self.selected = [...new Set([...self.selected, self.find(key)])])),
  SelectItem: action('ss', (self, key, name) => void (self.selected = [withItem(self, key, name)])),
  UnselectAll: action('', (self) => void (self.selected = [])),
  EnsureVisibleHorizontalItem: action('ss', (self, key, name) => void withItem(self, key, name)),
  ExpandNode: action('s', (self, key) => self.expand(self.find(key))),
  CollapseNode: action('s', (self, key) => void (self.find(key).expanded = false)),
  DoubleClickNode: action('s', (self, key) => self.raise('node', self.find(key))),
  DoubleClickItem: action('ss', (self, key, name) => self.raise('item', withItem(self, key, name))),
  ClickLink: action('ss', (self, key, name) => {
    const one = self.find(key);
    self.send(self.isLink(one, name) ? one.node.open : invalid());
  }),
};

const members: Members<Tree> = { ...structure, ...content, ...actions };
