import { posix } from 'node:path';
import { parse } from '@babel/parser';
import type * as t from '@babel/types';
import type { Tree } from '../tree.ts';

export type Call = t.CallExpression | t.OptionalCallExpression;

/** A parsed file, with the kinds of node that the scan looks at. */
export interface Source {
  path: string;
  text: string;
  body: t.Statement[];
  calls: Call[];
  properties: t.ObjectProperty[];
  identifiers: t.Identifier[];
  /** The left sides of assignments. */
  assigned: t.Node[];
}

const NO_CODE = new Set([
  'parent',
  'origin',
  'loc',
  'extra',
  'typeAnnotation',
  'typeParameters',
  'typeArguments',
  'returnType',
]);
const NO_USES = new Set([
  'Identifier',
  'StringLiteral',
  'ImportDeclaration',
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
]);

/** In characters. A syntax tree takes fifty times the memory of its text. */
const MOST_FOR_AN_AGENT = 2_000_000;
const MOST_KEPT = 500_000;

/** Parses files, and keeps some for the next agent that imports them. */
export class Sources {
  private readonly parsed = new Map<string, Source | undefined>();
  private forThisAgent = 0;
  private kept = 0;

  constructor(readonly tree: Tree) {}

  parse(path: string): Source | undefined {
    if (this.parsed.has(path)) return this.parsed.get(path);
    if (this.forThisAgent > MOST_FOR_AN_AGENT) {
      this.tree.warnings.add(`${path} was not read: its agent has more than 2 MB of source`);
      return undefined;
    }
    const text = this.tree.text(path);
    const source = text === undefined ? undefined : this.tree.attempt(path, () => sourceOf(path, text));
    this.parsed.set(path, source);
    this.forThisAgent += source?.text.length ?? 0;
    this.kept += source?.text.length ?? 0;
    return source;
  }

  /** After each agent. Its own trees are cheapest to collect while they are young. */
  release(own: Source[] = []): void {
    for (const { path, text } of own) if (this.parsed.delete(path)) this.kept -= text.length;
    this.forThisAgent = 0;
    if (this.kept <= MOST_KEPT) return;
    this.parsed.clear();
    this.kept = 0;
  }

  /** The TypeScript file that a relative import means. */
  imported(specifier: string, by: Source): Source | undefined {
    if (!/^\.\.?(\/|$)/.test(specifier)) return undefined;
    const base = posix.join(posix.dirname(by.path), specifier);
    const typed = base.replace(/\.([mc]?)js(x?)$/, '.$1ts$2');
    const path = [typed, `${typed}x`, `${base}.ts`, `${base}.tsx`, posix.join(base, 'index.ts')].find(
      (candidate) => /\.(tsx|[mc]?ts)$/.test(candidate) && this.tree.isFile(candidate),
    );
    return path === undefined ? undefined : this.parse(path);
  }
}

/** Every node is given these as its file is parsed. */
type Linked = t.Node & { parent?: t.Node; origin: Source };

export function parentOf(node: t.Node): t.Node | undefined {
  return (node as Linked).parent;
}

export function fileOf(node: t.Node): Source {
  return (node as Linked).origin;
}

function sourceOf(path: string, text: string): Source {
  const { program } = parse(text, {
    sourceType: 'module',
    errorRecovery: true,
    attachComment: false,
    plugins: ['typescript', 'decorators', 'decoratorAutoAccessors', ...(path.endsWith('x') ? ['jsx' as const] : [])],
  });
  const source: Source = { path, text, body: program.body, calls: [], properties: [], identifiers: [], assigned: [] };
  index(program, undefined, source);
  return source;
}

function index(node: t.Node, parent: t.Node | undefined, source: Source): void {
  if (node.type === 'Identifier') source.identifiers.push(node);
  else if (node.type === 'CallExpression' || node.type === 'OptionalCallExpression') source.calls.push(node);
  else if (node.type === 'ObjectProperty') source.properties.push(node);
  else if (node.type === 'AssignmentExpression') source.assigned.push(node.left);
  if (!NO_USES.has(node.type)) {
    for (const key in node) {
      const value: unknown = node[key as keyof t.Node];
      if (typeof value !== 'object' || value === null || NO_CODE.has(key)) continue;
      if (!Array.isArray(value)) index(value as t.Node, node, source);
      else for (const child of value) if (child) index(child, node, source);
    }
  }
  (node as Linked).parent = parent;
  (node as Linked).origin = source;
}
