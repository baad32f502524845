import type * as t from '@babel/types';
import { type Call, parentOf } from './source.ts';

export type Member = t.MemberExpression | t.OptionalMemberExpression;

/** Without the casts and assertions around it. Parentheses leave no node. */
export function bare(node: t.Node): t.Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
    case 'AwaitExpression':
      return bare(node.type === 'AwaitExpression' ? node.argument : node.expression);
    default:
      return node;
  }
}

export function isMember(node: t.Node): node is Member {
  return node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
}

export function isCall(node: t.Node): node is Call {
  return node.type === 'CallExpression' || node.type === 'OptionalCallExpression';
}

export function literalOf(node: t.Node): string | undefined {
  if (node.type === 'StringLiteral') return node.value;
  return node.type === 'TemplateLiteral' && node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
}

/** The name of a member or property, unless it is worked out at run time. */
export function keyOf(node: Member | t.ObjectMember): string | undefined {
  const key = isMember(node) ? node.property : node.key;
  if (key.type === 'Identifier') return node.computed ? undefined : key.name;
  return key.type === 'NumericLiteral' ? String(key.value) : literalOf(key);
}

/** As in `export { a as b }`. */
export function nameOf(node: t.Identifier | t.StringLiteral): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

/** `a.b[c]` is `a` with the keys `b` and undefined. */
export function chainOf(expression: t.Node): { root: t.Node; keys: (string | undefined)[] } {
  const keys: (string | undefined)[] = [];
  let root = bare(expression);
  for (; isMember(root); root = bare(root.object)) keys.unshift(keyOf(root));
  return { root, keys };
}

export function contains(outer: t.Node, inner: t.Node): boolean {
  return closest(inner, (node) => node === outer) !== undefined;
}

export function closest(from: t.Node, wanted: (node: t.Node) => boolean): t.Node | undefined {
  let node: t.Node | undefined = from;
  while (node && !wanted(node)) node = parentOf(node);
  return node;
}

/** False for the `b` of `a.b` and of `{ b: 1 }`. */
export function isReference(node: t.Identifier): boolean {
  const parent = parentOf(node);
  if (!parent || !('computed' in parent) || parent.computed) return true;
  return (isMember(parent) ? parent.property : parent.key) !== node;
}
