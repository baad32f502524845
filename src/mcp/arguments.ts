import { z } from 'zod';

const DEEPEST = 40;
const MOST_VALUES = 100_000;
const MOST_KEYS = 10_000;
const LONGEST_TEXT = 1_000_000;
const PROBLEMS_SHOWN = 10;
const LARGE_JSON = 20_000;

/** Which limit a call's arguments are past, if any. Checking them against a schema takes many times their size. */
export function excessOf(args: unknown): string | undefined {
  let values = 0;
  const visit = (value: unknown, depth: number): string | undefined => {
    if (++values > MOST_VALUES) return `The arguments hold more than ${MOST_VALUES} values.`;
    if (typeof value === 'string' && value.length > LONGEST_TEXT)
      return `The arguments hold a text of more than ${LONGEST_TEXT} characters.`;
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth === DEEPEST) return `The arguments are nested more than ${DEEPEST} levels deep.`;
    const members = Array.isArray(value) ? value : Object.values(value);
    if (members !== value && members.length > MOST_KEYS)
      return `The arguments hold an object of more than ${MOST_KEYS} keys.`;
    for (const inner of members) {
      const excess = visit(inner, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  };
  return visit(args, 0);
}

/** The arguments as the schema reads them, or what is wrong with them. */
export function checked<T>(schema: z.ZodType<T>, args: unknown): { data: T } | { problems: string } {
  // To collect every problem of a large input would take more memory than the server has.
  const context: z.core.ParseContextInternal<z.core.$ZodIssue> = {
    abortEarly: JSON.stringify(args ?? null).length > LARGE_JSON,
  };
  const { data, error } = schema.safeParse(args, context);
  if (!error) return { data };
  return { problems: z.prettifyError(new z.ZodError(error.issues.slice(0, PROBLEMS_SHOWN).map(limitIn))) };
}

/** A union says only "Invalid input", also where the value has one of its forms and is merely too large. */
function limitIn(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  const inner = issue.code === 'invalid_union' ? issue.errors.flat().map(limitIn) : [];
  const limit = inner.find(({ code }) => code === 'too_big');
  return limit ? { ...limit, path: [...issue.path, ...limit.path] } : issue;
}
