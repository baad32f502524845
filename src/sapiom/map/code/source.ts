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

/** Reads each file once, and keeps it parsed for all the agents that import it. */
export class Sources {
  private readonly texts = new Map<string, string | undefined>();
  private readonly parsed = new Map<string, Source | undefined>();

  constructor(readonly tree: Tree) {}

  text(path: string): string | undefined {
    if (!this.texts.has(path)) this.texts.set(path, this.tree.text(path));
    return this.texts.get(path);
  }

  parse(path: string): Source | undefined {
    if (!this.parsed.has(path)) {
      const text = this.text(path);
      this.parsed.set(path, text === undefined ? undefined : this.tree.attempt(path, () => sourceOf(path, text)));
    }
    return this.parsed.get(path);
  }

  /** A syntax tree is many times the size of its text, and is cheapest to collect while it is young. */
  release(sources: Source[]): void {
    for (const { path } of sources) this.parsed.delete(path);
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
