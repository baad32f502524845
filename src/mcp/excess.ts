const DEEPEST = 40;
const MOST_VALUES = 200_000;
const LONGEST_TEXT = 1_000_000;
const LONGEST_REFUSAL = 8000;

/** Which limit a call's arguments are past, if any. Checking them against a schema takes many times their size. */
export function excessOf(args: unknown): string | undefined {
  let values = 0;
  const visit = (value: unknown, depth: number): string | undefined => {
    if (++values > MOST_VALUES) return `The arguments hold more than ${MOST_VALUES} values.`;
    if (typeof value === 'string' && value.length > LONGEST_TEXT)
      return `The arguments hold a text of more than ${LONGEST_TEXT} characters.`;
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth === DEEPEST) return `The arguments are nested more than ${DEEPEST} levels deep.`;
    for (const inner of Array.isArray(value) ? value : Object.values(value)) {
      const excess = visit(inner, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  };
  return visit(args, 0);
}

/** A refusal quotes what it refuses, which can be far more than a model should read. */
export function abridged(text: string): string {
  const half = LONGEST_REFUSAL / 2;
  return text.length > LONGEST_REFUSAL ? `${text.slice(0, half)}…${text.slice(-half)}`.toWellFormed() : text;
}
