import { z } from 'zod';
import { LONGEST_TARGET } from '../screen/targets.ts';
import { PLAIN_DECIMAL } from '../values/decimal.ts';

export const MOST_STEPS = 500;
const MOST_ROWS = 5000;
const LONGEST_TEXT = 200_000;
const MOST_STEPS_IN_ALL = 2000;
const LONGEST_CRITERION = 2000;
const LONGEST_DECIMAL = 100;

const target = z.string().min(1).max(LONGEST_TARGET);
const input = z.union([
  z.string().max(LONGEST_TEXT),
  z.number(),
  z.strictObject({ date: z.string() }),
  z.strictObject({ decimal: z.string().max(LONGEST_DECIMAL).regex(PLAIN_DECIMAL) }),
]);
const fieldInput = z.union([input, z.boolean()]);

const range = z
  .strictObject({ from: input, to: input })
  .partial()
  .refine((limits) => Object.keys(limits).length > 0, 'needs from or to');
const exclusion = z.strictObject({ exclude: z.array(z.union([input, range])).max(MOST_ROWS) });
const selection = z.union([range, exclusion, z.array(z.union([input, range, exclusion])).max(MOST_ROWS)]);

export const where = z
  .record(target, z.union([fieldInput, selection, z.strictObject({ contains: z.string() })]))
  .refine((criteria) => longestText(criteria) <= LONGEST_CRITERION, `takes ${LONGEST_CRITERION} characters a value`);
const cells = z.record(target, fieldInput);

const index = z.int().min(0);

const row = z
  .strictObject({
    where,
    /** In place of a search: from 0, with subtotal lines and empty rows counted, as SAP's recorder does. */
    index: index.optional(),
    set: cells.optional(),
    select: z.union([z.boolean(), z.literal('only')]).optional(),
    open: z.union([target, z.literal(true)]).optional(),
    nth: z.int().min(1).optional(),
    table: target.optional(),
  })
  .refine(
    ({ index, where, nth }) => index === undefined || (!nth && Object.keys(where).length === 0),
    '"index" goes with an empty "where" and no "nth"',
  );
export type RowStep = z.infer<typeof row>;

const at = z.strictObject({ id: target });
const control = z.discriminatedUnion('do', [
  at.extend({ do: z.literal('scroll'), top: index }),
  at.extend({ do: z.literal('cursor'), row: index.optional(), column: target.optional() }),
  at.extend({ do: z.literal('select'), rows: z.array(index).max(MOST_ROWS) }),
  at.extend({ do: z.literal('select column'), column: target }),
  at.extend({ do: z.enum(['select all', 'open cell', 'Enter', 'F4']) }),
  at.extend({ do: z.literal('press'), code: target }),
  at.extend({ do: z.literal('menu'), code: target, button: target.optional() }),
  at.extend({ do: z.enum(['expand', 'select node', 'open node', 'link']), node: target, item: target.optional() }),
]);
export type ControlStep = z.infer<typeof control>;

const condition = z
  .strictObject({
    transaction: z.string(),
    title: z.string(),
    message: z.string(),
    popup: z.union([z.boolean(), z.string()]),
    present: target,
    values: z.record(target, fieldInput),
  })
  .partial()
  .refine((fields) => Object.keys(fields).length > 0, 'needs something to check');
export type Condition = z.infer<typeof condition>;

const verbs = {
  transaction: z.string().trim().min(1).max(200),
  set: z.record(target, z.union([fieldInput, selection])),
  variant: z.string().trim().min(1).max(40),
  key: z.string(),
  click: target,
  row,
  append: z.strictObject({ rows: z.array(cells).min(1).max(MOST_ROWS), table: target.optional() }),
  node: z.union([target, z.strictObject({ path: target, tree: target })]),
  control,
  read: z.union([z.array(target), target]),
  expect: condition,
  if: condition,
};
export type Verb = keyof typeof verbs;
export const VERBS = Object.keys(verbs) as Verb[];

export type Step = { [V in Verb]?: z.infer<(typeof verbs)[V]> } & {
  /** For a key or click: the field to put the cursor in first. */
  on?: string;
  accept?: string | string[];
  then?: Step[];
  else?: Step[];
};

const branch: z.ZodType<Step[]> = z.array(z.lazy(() => step)).max(MOST_STEPS);

const step: z.ZodType<Step> = z
  .strictObject({
    ...verbs,
    on: target,
    accept: z.union([z.array(z.string()), z.string()]),
    // oxlint-disable-next-line unicorn/no-thenable -- `then` is a list of steps, never a function
    then: branch,
    else: branch,
  })
  .partial()
  .refine((step) => VERBS.filter((verb) => verb in step).length === 1, `needs exactly one of ${VERBS.join(', ')}`)
  .refine((step) => 'key' in step || 'click' in step || !('on' in step), '"on" goes with "key" or "click"')
  .refine((step) => 'if' in step === ('then' in step || 'else' in step), '"if" goes with "then" or "else"');

export const steps = z
  .array(step)
  .min(1)
  .max(MOST_STEPS)
  .refine((all) => countOf(all) <= MOST_STEPS_IN_ALL, `has more than ${MOST_STEPS_IN_ALL} steps with its branches`);

function countOf(steps: Step[] = []): number {
  return steps.reduce((count, step) => count + 1 + countOf(step.then) + countOf(step.else), 0);
}

function longestText(value: unknown): number {
  if (typeof value === 'string') return value.length;
  return Object.values(value ?? {}).reduce((most: number, inner) => Math.max(most, longestText(inner)), 0);
}
