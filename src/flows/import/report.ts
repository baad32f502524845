import type { Imported, UnreadLine } from './index.ts';

/** Past these, a line is given by its number alone. */
const LINES_SPELT_OUT = 25;

/** What the assistant must know of an import besides its steps. */
export function importNotes({ unread, placeholders, byPosition }: Imported): string[] {
  const [gaps, others] = [true, false].map((wanted) => unread.filter(({ isGap }) => isGap === wanted));
  return [
    ...section('Not imported, and missing from the steps:', gaps),
    ...section('Left out:', others),
    placeholders.length > 0 && `The script computes these values, so each is a column: ${placeholders.join(', ')}.`,
    byPosition.length > 0 &&
      `These steps go by position or node key, which can differ with the data, user or system: ${byPosition.join(', ')}. Prefer row with where, node with a path, and menus by name.`,
    'A recording does not tell which warnings it confirmed: a run stops at each until "accept" names it.',
  ].filter((line) => typeof line === 'string');
}

function section(heading: string, lines: UnreadLine[] = []): string[] {
  const rest = new Map<string, Set<number>>();
  for (const { reason, line } of lines.slice(LINES_SPELT_OUT))
    rest.set(reason, (rest.get(reason) ?? new Set()).add(line));
  return [
    ...(lines.length > 0 ? [heading] : []),
    ...lines
      .slice(0, LINES_SPELT_OUT)
      .map(({ line, after, text, reason }) => `  Line ${line}, before step ${after + 1}: ${text} → ${reason}`),
    ...[...rest].map(([reason, numbers]) => `  Lines ${ranges([...numbers])} → ${reason}`),
  ];
}

function ranges(numbers: number[]): string {
  const parts = numbers.map((number, at) => {
    if (numbers[at - 1] !== number - 1) return `, ${number}`;
    return numbers[at + 1] === number + 1 ? '' : `-${number}`;
  });
  return parts.join('').slice(2);
}
