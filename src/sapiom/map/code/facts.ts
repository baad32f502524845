import type * as t from '@babel/types';
import type { Evidence, Facts } from '../model.ts';
import type { Code } from './reach.ts';
import { dottedName, endsIn, isCallOf } from './scope.ts';
import { type Call, fileOf, parentOf } from './source.ts';
import { bare, isMember, keyOf, literalOf } from './syntax.ts';
import { stepAround, type Value, type Values } from './values.ts';

const LONGEST_EVIDENCE = 160;
const METHODS = new Set(['run', 'launch', 'create', 'emit', 'get', 'getAll']);
const LAUNCH = /(^@sapiom\/tools|(^|\.)sapiom)\.agents\.(run|launch)$/;

export interface CodeFacts extends Required<Pick<Facts, 'emits' | 'resources' | 'dynamic'>> {
  /** Which agent a target names is known only once all have been read. */
  starts: { kind: 'launch' | 'timer'; target: Pick<Value, 'text' | 'doubt'>; evidence: Evidence[] }[];
}

export type Places = Map<string, { file: string; line: number }>;

/** What the agent's `defineAgent` says of it. */
export function declarationIn(code: Code, values: Values): { name?: string; description?: string } {
  const spec = code.calls.find((call) => isCallOf(call, 'defineAgent'))?.arguments[0];
  return { name: values.fixed(spec, 'name'), description: values.fixed(spec, 'description') };
}

/** Where each step is defined. */
export function stepPlaces(code: Code, values: Values): Places {
  const places: Places = new Map();
  for (const call of code.calls) {
    const name = isCallOf(call, 'defineStep') && values.fixed(call.arguments[0], 'name');
    if (name && !places.has(name)) places.set(name, { file: fileOf(call).path, line: lineOf(call) });
  }
  return places;
}

export function factsIn(code: Code, values: Values): CodeFacts {
  const facts: CodeFacts = { starts: [], emits: [], resources: [], dynamic: [] };
  const evidenceOf = (call: Call): Evidence[] => {
    const step = values.fixed(stepAround(call)?.arguments[0], 'name');
    return [{ file: fileOf(call).path, line: lineOf(call), text: textOf(call), step }];
  };
  const starts = (kind: 'launch' | 'timer', call: Call): void => {
    for (const { passedBy = call, ...target } of values.of(call.arguments[0], 'definition')) {
      facts.starts.push({ kind, target, evidence: evidenceOf(passedBy) });
    }
  };
  const emits = (call: Call): void => {
    for (const value of values.of(call.arguments[0], 'type')) {
      const eventType = stated(value);
      const evidence = evidenceOf(value.passedBy ?? call);
      if (eventType) facts.emits.push({ eventType, evidence });
      else facts.dynamic.push({ kind: 'event', evidence });
    }
  };
  const uses = (kind: 'vault' | 'db', node?: t.Node): void => {
    for (const name of values.of(node).map(stated)) if (name) facts.resources.push(`${kind}:${name}`);
  };

  for (const call of code.calls) {
    const callee = bare(call.callee);
    if (isMember(callee) && !METHODS.has(keyOf(callee) ?? '')) continue;
    const name = dottedName(callee);
    const [first] = call.arguments;
    if (LAUNCH.test(name)) starts('launch', call);
    else if (endsIn(name, 'schedules.create')) starts('timer', call);
    else if (name.endsWith('.create') && values.fixed(first, 'kind')?.startsWith('schedule_')) starts('timer', call);
    // With a string it is Node's EventEmitter.
    else if (endsIn(name, 'events.emit') && first && literalOf(first) === undefined) emits(call);
    else if (endsIn(name, 'vault.get') || endsIn(name, 'vault.getAll')) uses('vault', first);
    else if (endsIn(name, 'database.get')) uses('db', first);
  }
  for (const property of code.properties) {
    if (keyOf(property) === 'dbHandle' && parentOf(property)?.type === 'ObjectExpression') uses('db', property.value);
  }
  return facts;
}

/** `slugOf` gives the agent that a text names, if any. */
export function withTargets(
  { starts, ...facts }: CodeFacts,
  slugOf: (text: string) => string | undefined,
): Omit<CodeFacts, 'starts'> & Pick<Facts, 'calls'> {
  const calls: Facts['calls'] = [];
  const dynamic = [...facts.dynamic];
  for (const { kind, target, evidence } of starts) {
    const to = (target.text && slugOf(target.text)) || stated(target);
    if (to) calls.push({ to, kind, evidence });
    else dynamic.push({ kind, evidence });
  }
  return { ...facts, calls, dynamic };
}

export function shortened(text: string): string {
  return text.trim().slice(0, LONGEST_EVIDENCE);
}

function stated({ text, doubt }: Value): string | undefined {
  return doubt === 'guess' ? undefined : text;
}

function lineOf(node: t.Node): number {
  return node.loc?.start.line ?? 1;
}

/** The line that the node begins on. */
function textOf(node: t.Node): string {
  const { text } = fileOf(node);
  const from = Number(node.start) - (node.loc?.start.column ?? 0);
  const end = text.indexOf('\n', from);
  return shortened(text.slice(from, end < 0 ? undefined : end));
}
