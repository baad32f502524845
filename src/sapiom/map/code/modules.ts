import type * as t from '@babel/types';
import { type Binding, bindingOf, type Keys, topLevel } from './scope.ts';
import { parentOf, type Source, type Sources } from './source.ts';
import { nameOf } from './syntax.ts';

/** How many imports away from an agent's own files the scan reads. */
export const MOST_IMPORTS = 3;

export type Import = Extract<Binding, { kind: 'import' }>;
export type Local = Exclude<Binding, Import>;

export interface Definition {
  binding: Local;
  /** The keys that remain to be followed in its value. */
  keys: Keys;
  /** The number of imports that led to it. */
  hops: number;
}

const exportsBySource = new WeakMap<Source, Exports>();

interface Exports {
  named: Map<string, Binding | undefined>;
  /** From `export * from`. */
  forwarded: string[];
}

/** Where `name.keys` is declared, in whichever file. Several for a whole module, none for a package or a global. */
export function definitionsOf(sources: Sources, name: t.Identifier, keys: Keys): Definition[] {
  return follow(sources, bindingOf(name), keys, 0);
}

export function follow(sources: Sources, binding: Binding | undefined, keys: Keys, hops: number): Definition[] {
  if (binding?.kind !== 'import') return binding ? [{ binding, keys, hops }] : [];
  const source = hops < MOST_IMPORTS && sources.imported(binding.from, binding.by);
  if (!source) return [];
  const path = binding.name === '*' ? keys : [binding.name, ...keys];
  const [name, ...rest] = path;
  const { named, forwarded } = exportsOf(source);
  const inner = (binding?: Binding, keys = rest): Definition[] => follow(sources, binding, keys, hops + 1);
  if (name !== undefined && named.has(name)) return inner(named.get(name));
  return [
    ...(name === undefined ? [...named.values()].flatMap((each) => inner(each)) : []),
    ...forwarded.flatMap((from) => inner({ kind: 'import', by: source, from, name: '*' }, path)),
  ];
}

/** What a file passes on from other files. */
export function reExports(source: Source): Import[] {
  const { named, forwarded } = exportsOf(source);
  return [
    ...[...named.values()].filter((binding) => binding?.kind === 'import'),
    ...forwarded.map((from): Import => ({ kind: 'import', by: source, from, name: '*' })),
  ];
}

function exportsOf(source: Source): Exports {
  const exports = exportsBySource.get(source) ?? {
    named: new Map(source.body.flatMap((statement) => exportedBy(statement, source))),
    forwarded: source.body.flatMap((node) => (node.type === 'ExportAllDeclaration' ? [node.source.value] : [])),
  };
  exportsBySource.set(source, exports);
  return exports;
}

function exportedBy(statement: t.Statement, by: Source): [string, Binding | undefined][] {
  if (statement.type === 'ExportDefaultDeclaration') {
    return [['default', { kind: 'declared', node: statement.declaration, keys: [] }]];
  }
  if (statement.type !== 'ExportNamedDeclaration') return [];
  const { declaration, specifiers, source } = statement;
  if (declaration) {
    return [...topLevel(by)].filter(
      ([, binding]) => binding.kind === 'declared' && [binding.node, parentOf(binding.node)].includes(declaration),
    );
  }
  return specifiers.map((specifier) => {
    const name = specifier.type === 'ExportSpecifier' ? nameOf(specifier.local) : '*';
    const binding = source ? ({ kind: 'import', by, from: source.value, name } as const) : topLevel(by).get(name);
    return [nameOf(specifier.exported), binding];
  });
}
