import type * as t from '@babel/types';
import { type Call, fileOf, parentOf, type Source } from './source.ts';
import { chainOf, keyOf, nameOf } from './syntax.ts';

/** A path into a value. An undefined key is one that is worked out at run time. */
export type Keys = (string | undefined)[];

/** What a name stands for. With destructuring, `keys` lead from the declared value to it. */
export type Binding =
  | { kind: 'declared'; node: t.Node; keys: Keys }
  | { kind: 'parameter'; node: t.Function; position: number; keys: Keys }
  /** `name` is `*` for the whole module. */
  | { kind: 'import'; by: Source; from: string; name: string };

export function bindingOf(name: t.Identifier): Binding | undefined {
  for (let node = parentOf(name); node; node = parentOf(node)) {
    const binding = scopeOf(node)?.get(name.name);
    if (binding) return binding;
  }
  return undefined;
}

export function topLevel(source: Source): Map<string, Binding> {
  return cached(source, () => source.body.flatMap(declaredBy));
}

/**
 * The dotted name of an expression, seen through imports and aliases: after `const { agents } = ctx.sapiom`,
 * `agents.run` is `ctx.sapiom.agents.run`. An import begins with its module.
 */
export function dottedName(expression: t.Node, aliases = 3): string {
  const { root, keys } = chainOf(expression);
  return [...rootName(root, aliases), ...keys].join('.');
}

export function isCallOf({ callee }: Call, name: string): boolean {
  return (callee.type === 'Identifier' || chainOf(callee).keys.at(-1) === name) && endsIn(dottedName(callee), name);
}

export function endsIn(dotted: string, tail: string): boolean {
  return dotted === tail || dotted.endsWith(`.${tail}`);
}

function rootName(root: t.Node, aliases: number): Keys {
  if (root.type !== 'Identifier') return [''];
  const binding = bindingOf(root);
  if (binding?.kind === 'import') return binding.name === '*' ? [binding.from] : [binding.from, binding.name];
  if (binding?.kind === 'parameter' && binding.keys.length > 0) return ['', ...binding.keys];
  const value = binding?.node.type === 'VariableDeclarator' && binding.node.init;
  const isAlias = value && aliases > 0 && chainOf(value).root.type === 'Identifier';
  return isAlias ? [dottedName(value, aliases - 1), ...binding.keys] : [root.name];
}

type Entry = [name: string, Binding];

/** On the owner itself: a WeakMap would keep every syntax tree from being collected young. */
function cached(owner: object, entries: () => Entry[]): Map<string, Binding> {
  return ((owner as { scope?: Map<string, Binding> }).scope ??= new Map(entries()));
}

function scopeOf(node: t.Node): Map<string, Binding> | undefined {
  switch (node.type) {
    case 'Program':
      return topLevel(fileOf(node));
    case 'BlockStatement':
    case 'TSModuleBlock':
      return cached(node, () => node.body.flatMap(declaredBy));
    case 'SwitchStatement':
      return cached(node, () => node.cases.flatMap(({ consequent }) => consequent.flatMap(declaredBy)));
    case 'ForStatement':
      return cached(node, () => declaredBy(node.init));
    case 'ForInStatement':
    case 'ForOfStatement':
      return cached(node, () => declaredBy(node.left));
    case 'CatchClause':
      return cached(node, () => declared(node, node.param));
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
    case 'ObjectMethod':
    case 'ClassMethod':
    case 'ClassPrivateMethod':
      return cached(node, () =>
        node.params.flatMap((parameter, position) =>
          namesIn(parameter).map(([name, keys]): Entry => [name, { kind: 'parameter', node, position, keys }]),
        ),
      );
    default:
      return undefined;
  }
}

function declaredBy(node: t.Node | null | undefined): Entry[] {
  switch (node?.type) {
    case 'VariableDeclaration':
      return node.declarations.flatMap((declarator) => declared(declarator, declarator.id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
      return declared(node, node.id);
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return declaredBy(node.declaration);
    case 'ImportDeclaration':
      return node.specifiers.map((specifier) => {
        const whole = specifier.type === 'ImportNamespaceSpecifier' ? '*' : 'default';
        const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : whole;
        return [specifier.local.name, { kind: 'import', by: fileOf(node), from: node.source.value, name }];
      });
    default:
      return [];
  }
}

function declared(node: t.Node, pattern: t.Node | null | undefined): Entry[] {
  return namesIn(pattern).map(([name, keys]) => [name, { kind: 'declared', node, keys }]);
}

/** A key that no value has, so that what a rest pattern collects stays unknown. */
const REST = '...';

function namesIn(pattern: t.Node | null | undefined, keys: Keys = []): [name: string, Keys][] {
  switch (pattern?.type) {
    case 'Identifier':
      return [[pattern.name, keys]];
    case 'AssignmentPattern':
      return namesIn(pattern.left, keys);
    case 'TSParameterProperty':
      return namesIn(pattern.parameter, keys);
    case 'RestElement':
      return namesIn(pattern.argument, [...keys, REST]);
    case 'ArrayPattern':
      return pattern.elements.flatMap((element, index) => namesIn(element, [...keys, String(index)]));
    case 'ObjectPattern':
      return pattern.properties.flatMap((property) =>
        property.type === 'RestElement' ? namesIn(property, keys) : namesIn(property.value, [...keys, keyOf(property)]),
      );
    default:
      return [];
  }
}
