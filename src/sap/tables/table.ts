import { SapError } from '../errors.ts';
import type { Heading } from '../screen/headings.ts';
import { plain } from '../screen/targets.ts';

/** Only a grid declares types. `numeric` (SAP shows it as a number) and `unknown` get theirs from their values. */
export type ColumnType = 'text' | 'decimal' | 'date' | 'time' | 'numeric' | 'unknown';

export interface Column extends Heading {
  type: ColumnType;
}

/** As displayed, without padding. A checkbox of a table control or list is a boolean; null could not be read. */
export type Shown = string | boolean | null;

export interface Line {
  /** Its place in the table from 0, total lines counted. */
  row: number;
  /** 0 for a record. The highest level is that of the grand total. */
  level: number;
  cells: Shown[];
  /** Of the cells that are dropdowns, in the places of `cells`. */
  keys?: (string | null)[];
  selected?: boolean;
}

export interface Reading {
  /** Records to pass over. */
  skip?: number;
  /** In a grid or table control, the line to begin at, in place of `skip`. */
  from?: number;
  /** In a grid, the line to stop before. */
  until?: number;
  /** In a table control, a dropdown gives its key and not its text. */
  dropdownKeys?: boolean;
  withSelection?: boolean;
  /** Leave the table where the read ends, for a caller that scrolls on anyway. */
  stay?: boolean;
}

/** A grid, a table control or a classic list. */
export interface Table {
  readonly kind: 'grid' | 'table' | 'list';
  readonly id: string;
  readonly columns: Column[];
  /** An upper bound for its records: total lines, headings and padding count too. */
  readonly lineCount: number;
  /** What a read could not get, in sentences. */
  readonly gaps: string[];
  /** What keeps records out of the table itself, such as a filter. */
  readonly restrictions: string[];
  /** Every line once, in order, a page at a time. Ending the iteration restores the scroll position. */
  lines(columns: Column[], reading?: Reading): AsyncGenerator<Line[]>;
}

/** By technical name or title. It never picks among several. */
export function columnNamed({ columns }: Table, name: string): Column {
  const wanted = plain(name);
  const byName = columns.filter((column) => plain(column.name) === wanted);
  // A table control's columns are named STRUCTURE-FIELD, and people know the field.
  const matches =
    byName.length > 0
      ? byName
      : columns.filter(({ name, title }) => plain(title) === wanted || plain(name).endsWith(`-${wanted}`));
  if (matches[0] && matches.length === 1) return matches[0];
  const list = (matches.length > 0 ? matches : columns).map(({ name, title }) =>
    title && title !== name ? `${title} (${name})` : name,
  );
  const problem =
    matches.length > 0
      ? `${JSON.stringify(name)} matches several columns`
      : `There is no column ${JSON.stringify(name)}. Columns`;
  throw new SapError(`${problem}: ${list.join(', ') || 'none'}.`);
}

/** Gives each column a name of its own, taking the title where there is none. */
export function named<T extends Heading>(headings: T[]): T[] {
  const taken = new Set<string>();
  return headings.map((heading, index) => {
    const wanted = heading.name || heading.title || `COLUMN${index + 1}`;
    let name = wanted;
    for (let count = 2; taken.has(plain(name)); count++) name = `${wanted}_${count}`;
    taken.add(plain(name));
    return { ...heading, name };
  });
}

/** Passes over the first records, for tables that must read them to count them. */
export function skipper(records = 0): (lines: Line[]) => Line[] {
  let left = records;
  return (lines) => lines.filter(({ level }) => left <= 0 || (level === 0 && left-- <= 0));
}

/** The first of these rows, counted from 1. */
export function numbered(rows: number[]): string {
  const first = rows.slice(0, 10).map((row) => row + 1);
  return `${first.join(', ')}${rows.length > first.length ? ' and more' : ''}`;
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
}

/** `1,2,4-8` */
export function rowsOf(selection: string): number[] {
  return (selection.match(/\d+(-\d+)?/g) ?? []).flatMap((part) => {
    const [from = 0, to = from] = part.split('-').map(Number);
    return range(from, to + 1);
  });
}
