import type { FieldInput } from '../actions/fields.ts';
import { SapError } from '../errors.ts';
import type { Column, Shown } from '../tables/table.ts';

/** A row's place, and the cells by which it was chosen. They are checked again before anything is done to it. */
export interface Found {
  row: number;
  key: [Column, Shown][];
}

export interface Row {
  /** Returns what each cell then shows. */
  set(inputs: [Column, FieldInput][]): Promise<(string | boolean)[]>;
  /** `only` clears other selections. */
  select(how: boolean | 'only'): Promise<void>;
  /** As a click on a link or button in that column would, or else a double-click. */
  open(column?: Column): Promise<void>;
}

export function checkKey({ key }: Found, cellOf: (column: Column) => Shown | undefined): void {
  if (key.every(([column, shown]) => cellOf(column) === shown)) return;
  throw new SapError('The table changed, and another row now stands in that place. Nothing was done to it.');
}

/** For the person who approves: `Row 3 (GR)`. */
export function rowLabel({ row, key }: Found): string {
  return `Row ${row + 1} (${key.flatMap(([, shown]) => (typeof shown === 'string' ? shown : [])).join(', ')})`.replace(
    ' ()',
    '',
  );
}
