// The part of the sidecar's contract that holds on any screen and only reads.
// A result names types, members, counts and error numbers. It never repeats an answer, an ID or an error's text.
import type { Bridge } from '../../../bridge/client.ts';
import { Code, ComError, LinkError } from '../../../bridge/errors.ts';
import {
  type Assert,
  type Engine,
  type Get,
  isError,
  type Result,
  type Target,
  type TreeNode,
  type Value,
} from '../../../bridge/protocol.ts';
import { SCREEN_PROPERTIES } from '../../sap/screen/elements.ts';
import { hasObjectTree } from './checks.ts';
import { CONTROL_READS, SESSION_READS } from './reads.ts';

export interface Outcome {
  state: 'ok' | 'DIFFERS' | 'seen';
  text: string;
}

interface Subject {
  version: NonNullable<Engine['version']>;
  /** `GetObjectTree` has been turned off. */
  walks: boolean;
}

/** A walk costs a COM call for each property of each element. */
const LARGEST_WALK = 300;
const TIMED_CALLS = 50;

/** Ends early if SAP GUI stops answering. */
export async function* probe(bridge: Bridge, target: Target, subject: Subject): AsyncGenerator<Outcome> {
  const probes = new Probes(bridge, target, subject);
  for (const name of ['members', 'assertion', 'speed', 'picture', 'screen'] as const) {
    try {
      yield* probes[name]();
    } catch (error) {
      const cause = error instanceof ComError ? errorName(error.code) : error instanceof LinkError && error.kind;
      yield { state: 'DIFFERS', text: `The ${name} check ended: ${cause || 'an answer of another shape'}` };
      if (error instanceof LinkError) return;
    }
  }
}

class Probes {
  constructor(
    private readonly bridge: Bridge,
    private readonly target: Target,
    private readonly subject: Subject,
  ) {}

  async *members(): AsyncGenerator<Outcome> {
    const { values } = await this.run(SESSION_READS.map(([, read]) => read));
    for (const [index, [name, , expected]] of SESSION_READS.entries())
      yield judge(name, kindOf(values[index]), expected);
  }

  async *assertion(): AsyncGenerator<Outcome> {
    const number = this.target.session?.number ?? 0;
    const is = (equals: number): Assert => ({ op: 'assert', via: ['Info'], member: 'SessionNumber', equals });
    const { values } = await this.run([is(number), is(number + 1), is(number)]);
    yield judge('A failed assertion stops the batch', `after ${values.length} of 3`, 'after 2 of 3');
  }

  async *speed(): AsyncGenerator<Outcome> {
    const started = performance.now();
    await this.run(Array.from({ length: TIMED_CALLS }, (): Get => ({ op: 'get', member: 'Type' })));
    yield { state: 'seen', text: `One COM call: ${((performance.now() - started) / TIMED_CALLS).toFixed(2)} ms` };
  }

  async *picture(): AsyncGenerator<Outcome> {
    const { png, method } = await this.bridge.request('capture', { target: this.target });
    const sharp = (await import('sharp').catch(() => undefined))?.default;
    if (!sharp) return yield { state: 'DIFFERS', text: 'The package sharp does not load here, so screenshots fail' };
    const { channels } = await sharp(Buffer.from(png, 'base64')).stats();
    yield judge(`Screenshot by ${method}`, channels.some(({ min, max }) => min < max) ? 'drawn' : 'blank', 'drawn');
  }

  async *screen(): AsyncGenerator<Outcome> {
    const { version, walks } = this.subject;
    const started = performance.now();
    const { root, walked } = await this.tree();
    const all = nodes(root);
    yield {
      state: 'seen',
      text: `The window: ${all.length} elements in ${Math.round(performance.now() - started)} ms`,
    };
    const way = (byElement: boolean): string => (byElement ? 'element by element' : 'by GetObjectTree');
    yield judge('It is read', way(walked), way(walks || !hasObjectTree(version)));
    if (!walked) yield* this.compare(root);

    for (const [type, reads] of Object.entries(CONTROL_READS)) {
      const on = all.find((node) => typeOf(node) === type)?.properties.Id;
      if (!on) continue;
      const { values } = await this.run(reads.map(([read]) => ({ ...read, op: 'get', on })));
      for (const [index, [{ via = [], member }, expected]] of reads.entries())
        yield judge([type, ...via, member].join('.'), kindOf(values[index]), expected);
    }
  }

  /** The largest part of the window that is quick to walk, read in both ways. */
  private async *compare(window: TreeNode): AsyncGenerator<Outcome> {
    const parts = nodes(window).map(nodes);
    const [exported = []] = parts.filter(({ length }) => length <= LARGEST_WALK).sort((a, b) => b.length - a.length);
    const walked = nodes((await this.tree({ root: exported[0]?.properties.Id, walk: true })).root);
    yield judge('A walk finds the same', `${walked.length} elements`, `${exported.length} elements`);
    const byId = new Map(walked.map(({ properties }) => [properties.Id, properties]));
    const differing = exported.flatMap((node) =>
      SCREEN_PROPERTIES.filter((name) => byId.get(node.properties.Id)?.[name] !== node.properties[name]).map(
        (name) => `${typeOf(node)}.${name}`,
      ),
    );
    yield judge('Properties that a walk reads differently', [...new Set(differing)].join(', ') || 'none', 'none');
  }

  private run(operations: (Get | Assert)[]): Promise<Result<'run'>> {
    return this.bridge.request('run', { target: this.target, operations });
  }

  private tree(part: { root?: string; walk?: boolean } = {}): Promise<Result<'tree'>> {
    return this.bridge.request('tree', { target: this.target, properties: SCREEN_PROPERTIES, ...part });
  }
}

/** With no expectation, the answer is known to vary. */
function judge(name: string, found: string, expected?: string | number): Outcome {
  const wanted = typeof expected === 'number' ? errorName(expected) : expected;
  if (wanted === undefined || found === wanted) return { state: wanted ? 'ok' : 'seen', text: `${name}: ${found}` };
  return { state: 'DIFFERS', text: `${name}: ${found}, expected ${wanted}` };
}

function kindOf(value: Value | undefined): string {
  if (isError(value)) return errorName(value.error.code);
  if (!Array.isArray(value)) return value === null ? 'null' : typeof value;
  const failed = (value as unknown[]).flat().find((item) => isError(item as Value));
  return failed ? `list with ${kindOf(failed as Value)}` : 'list';
}

function errorName(code: number): string {
  if (code === Code.imageNotSaved) return `error ${code} (is the window minimised?)`;
  return `error ${code < 0 ? `0x${(code >>> 0).toString(16)}` : code}`;
}

function typeOf({ properties: { Type = '', SubType } }: TreeNode): string {
  return (Type === 'GuiShell' && SubType) || Type;
}

function nodes(node: TreeNode): TreeNode[] {
  return [node, ...(node.children ?? []).flatMap(nodes)];
}
