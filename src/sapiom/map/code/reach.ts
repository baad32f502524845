import type * as t from '@babel/types';
import { type Definition, follow, MOST_IMPORTS, reExports } from './modules.ts';
import { bindingOf, isCallOf, topLevel } from './scope.ts';
import { type Call, fileOf, parentOf, type Source, type Sources } from './source.ts';
import { bare, isCall, isMember, isReference, keyOf } from './syntax.ts';

/** The code that counts as an agent's. */
export interface Code {
  calls: Call[];
  properties: t.ObjectProperty[];
}

/** All of an agent's own files, and the declarations in other files that they use. */
export function reachedCode(sources: Sources, own: Source[], isOtherAgents: (path: string) => boolean): Code {
  const ownFiles = new Set(own);
  /** With the fewest imports that lead to it. */
  const reached = new Map<t.Node, number>();

  const reach = (node: t.Node, hops: number): void => {
    if (ownFiles.has(fileOf(node)) || hops >= (reached.get(node) ?? MOST_IMPORTS + 1)) return;
    // To read another agent's name is not to run its steps.
    if (isAgent(node) && isOtherAgents(fileOf(node).path)) return;
    reached.set(node, hops);
    for (const name of inside(node, fileOf(node).identifiers)) use(name, hops);
  };
  const reachAll = (definitions: Definition[]): void => {
    for (const { binding, hops } of definitions) reach(binding.node, hops);
  };
  const use = (name: t.Identifier, hops: number): void => {
    const binding = topLevel(fileOf(name)).get(name.name);
    if (!binding || !isReference(name) || bindingOf(name) !== binding) return;
    const parent = parentOf(name);
    reachAll(
      follow(sources, binding, parent && isMember(parent) && parent.object === name ? [keyOf(parent)] : [], hops),
    );
  };

  for (const source of own) {
    if (!source.body.some(namesRelativeFile)) continue;
    for (const name of source.identifiers) use(name, 0);
    for (const binding of reExports(source)) reachAll(follow(sources, binding, [], 0));
  }
  const parts = [...reached.keys()];
  return {
    calls: [...own.flatMap(({ calls }) => calls), ...parts.flatMap((node) => inside(node, fileOf(node).calls))],
    properties: [
      ...own.flatMap(({ properties }) => properties),
      ...parts.flatMap((node) => inside(node, fileOf(node).properties)),
    ],
  };
}

function inside<T extends t.Node>({ start, end }: t.Node, nodes: T[]): T[] {
  return nodes.filter((node) => Number(node.start) >= Number(start) && Number(node.end) <= Number(end));
}

function namesRelativeFile(statement: t.Statement): boolean {
  return 'source' in statement && statement.source?.value.startsWith('.') === true;
}

function isAgent(node: t.Node): boolean {
  const value = bare((node.type === 'VariableDeclarator' && node.init) || node);
  return isCall(value) && isCallOf(value, 'defineAgent');
}
