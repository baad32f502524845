import { z } from 'zod';
import { PLAIN_DECIMAL } from '../values/decimal.ts';

const MOST_STEPS = 500;
const MOST_ROWS = 5000;
const LONGEST_TEXT = 200_000;

const target = z.string().min(1).max(1000);
const input = z.union([
  z.string().max(LONGEST_TEXT),
  z.number(),
  z.strictObject({ date: z.string() }),
  z.strictObject({ decimal: z.string().regex(PLAIN_DECIMAL) }),
]);
const fieldInput = z.union([input, z.boolean()]);

const range = z
  .strictObject({ from: input, to: input })
  .partial()
  .refine((limits) => Object.keys(limits).length > 0, 'needs from or to');
const exclusion = z.strictObject({ exclude: z.array(z.union([input, range])).max(MOST_ROWS) });
const selection = z.union([range, exclusion, z.array(z.union([input, range, exclusion])).max(MOST_ROWS)]);

export const where = z.record(target, z.union([fieldInput, selection, z.strictObject({ contains: z.string() })]));
const cells = z.record(target, fieldInput);

const row = z.strictObject({
  where,
  set: cells.optional(),
  select: z.union([z.boolean(), z.literal('only')]).optional(),
  open: z.union([target, z.literal(true)]).optional(),
  nth: z.int().min(1).optional(),
  table: target.optional(),
});
export type RowStep = z.infer<typeof row>;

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
  read: z.union([z.array(target), target]),
  expect: condition,
  if: condition,
};
export type Verb = keyof typeof verbs;
export const VERBS = Object.keys(verbs) as Verb[];

export type Step = { [V in Verb]?: z.infer<(typeof verbs)[V]> } & {
  /** For a key: the field to put the cursor in first. */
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
  .refine((step) => 'key' in step || !('on' in step), '"on" goes with "key"')
  .refine((step) => 'if' in step === ('then' in step || 'else' in step), '"if" goes with "then" or "else"');

export const steps = z.array(step).min(1).max(MOST_STEPS);
