import { z } from 'zod';
import { isSecret } from '../../bridge/secrets.ts';
import { keyOf } from '../files/sheet/header.ts';
import { parseCommand, startCommand } from '../guard/command.ts';
import { isRef } from '../sap/screen/refs.ts';
import { checkKeys } from '../sap/steps/run.ts';
import { type Step, steps as stepsSchema } from '../sap/steps/schema.ts';
import { sha256 } from '../work/sha256.ts';
import { FlowError } from './errors.ts';
import { columnName, type FlowStep, fill, hasPlaceholder, type Use, usesOf } from './template.ts';

export const FLOW_VERSION = 1;

/** Also a file's name on every platform. */
const NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[\p{L}\p{N}]([\p{L}\p{N} _-]{0,58}[\p{L}\p{N}])?$/iu;

export const columnNames = z
  .union([z.array(z.string().trim().min(1)).min(1).max(50), z.string().trim().min(1)])
  .transform((names) => [names].flat().map(columnName));

const schema = z.strictObject({
  version: z.literal(FLOW_VERSION, `is not ${FLOW_VERSION}: the flow needs another version of Sapwright`),
  name: z.string(),
  description: z.string().max(1000).optional(),
  key: columnNames.optional(),
  group_by: columnNames.optional(),
  steps: z.array(z.record(z.string(), z.unknown())).min(1),
});

export type Flow = z.output<typeof schema>;

export function checkName(name: string): string {
  if (NAME.test(name)) return name;
  throw new FlowError(`${JSON.stringify(name)} cannot name a flow. Use up to 60 letters, digits, spaces, - and _.`);
}

/** Everything about a flow that can be checked without SAP and without rows. */
export function parseFlow(data: unknown): Flow {
  const flow = parsed(schema, data);
  checkName(flow.name);
  const sample = fill(flow.steps, 1, () => 'value');
  if (hasPlaceholder(sample))
    throw new FlowError('A placeholder can stand for a value only, not for a transaction, key, button or target.');
  const steps = parsed(stepsSchema, sample);
  checkKeys(steps);

  const ref = allSteps(steps).flatMap(targetsOf).find(isRef);
  if (ref) throw new FlowError(`${ref} is a ref, which lasts for one screen. Use a label or a technical name.`);
  const secret = allSteps(fill(flow.steps, 1, () => undefined))
    .flatMap(({ set = {} }) => Object.entries(set))
    .find(([target, value]) => isSecret(target) && typeof value === 'string' && value);
  if (secret) throw new FlowError(`A flow keeps no password. Give ${JSON.stringify(secret[0])} a placeholder.`);
  if (flow.group_by && usesOf(flow.steps).every(({ line }) => line === undefined))
    throw new FlowError('With group_by, the steps for a line go inside {"each": [steps]}.');
  return flow;
}

export function digestOf({ key, group_by, steps }: Flow): string {
  return sha256(JSON.stringify([key, group_by, steps]));
}

/** What a sheet must have, each as it is first spelt. */
export function columnsOf({ steps, key = [], group_by = [] }: Flow): string[] {
  const names = [...group_by, ...usesOf(steps).map(({ column }: Use) => column), ...key];
  return names.filter((name, index) => names.findIndex((other) => keyOf(other) === keyOf(name)) === index);
}

/** The columns by which a row or document is known. */
export function keyColumnsOf(flow: Flow): string[] {
  const wanted = (flow.key ?? flow.group_by)?.map(keyOf);
  return columnsOf(flow).filter((column) => !wanted || wanted.includes(keyOf(column)));
}

export function hasKey({ key, group_by }: Flow): boolean {
  return (key ?? group_by) !== undefined;
}

/** The transaction that the flow begins by starting, if it does. */
export function startOf({ steps }: Flow): string | undefined {
  const { transaction } = steps.find((step: FlowStep) => !('expect' in step)) ?? {};
  const command = typeof transaction === 'string' ? parseCommand(startCommand(transaction)) : undefined;
  return command?.kind === 'transaction' ? command.code : undefined;
}

/** The codes of the warnings that its steps confirm. */
export function acceptedBy({ steps }: Flow): string[] {
  return [...new Set(allSteps(fill(steps, 1, () => '')).flatMap(({ accept = [] }) => accept))];
}

export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => [step, ...allSteps([...(step.then ?? []), ...(step.else ?? [])])]);
}

function targetsOf({ set, on, click, read, row, append, node, expect, if: test }: Step): string[] {
  const { present, values } = expect ?? test ?? {};
  const tree = typeof node === 'object' ? node.tree : undefined;
  const named = [on, click?.split(' ')[0], read, row?.table, append?.table, tree, present].flat();
  return [...Object.keys({ ...set, ...values }), ...named.filter((target) => target !== undefined)];
}

function parsed<T>(shape: z.ZodType<T>, data: unknown): T {
  const result = shape.safeParse(data);
  if (result.success) return result.data;
  throw new FlowError(`The flow cannot be used.\n${z.prettifyError(new z.ZodError(result.error.issues.slice(0, 10)))}`);
}
