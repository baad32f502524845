import type { Input } from './input.ts';

export interface Range {
  from?: Input;
  to?: Input;
}

type Exclusion = { exclude: (Input | Range)[] };

/** What a select-option holds: values, ranges and exclusions, alone or mixed in a list. */
export type Selection = Range | Exclusion | (Input | Range | Exclusion)[];

export function isRange(value: unknown): value is Range {
  return typeof value === 'object' && value !== null && ('from' in value || 'to' in value);
}

function isExclusion(value: unknown): value is Exclusion {
  return typeof value === 'object' && value !== null && 'exclude' in value;
}

export function isSelection(value: unknown): value is Selection {
  return Array.isArray(value) || isRange(value) || isExclusion(value);
}

export function sidesOf(selection: Selection | Input): Record<'included' | 'excluded', (Input | Range)[]> {
  const items = Array.isArray(selection) ? selection : [selection];
  return {
    included: items.flatMap((item) => (isExclusion(item) ? [] : [item])),
    excluded: items.flatMap((item) => (isExclusion(item) ? item.exclude : [])),
  };
}
