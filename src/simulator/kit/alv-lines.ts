// Sorts records into the lines of an ALV list, with subtotals and totals.
import { fromCents, toCents } from '../server/notation.ts';
import type { Field, Values } from '../server/screen.ts';

export interface AlvColumn extends Field {
  key?: boolean;
  editable?: boolean;
  /** The column that holds its currency. An amount with one is totalled, apart for each currency. */
  currency?: string;
  hotspot?: (record: number) => void;
}

/** Reads a cell. Records are never stored, so a list can be of any length. */
export type Cells = (record: number, column: string) => string;

export interface TotalLine {
  level: number;
  group?: string;
  values: Values;
}

/** A number is a record. */
export type Line = number | TotalLine;

export interface Order {
  column: AlvColumn;
  descending: boolean;
}

export function sorted(records: number[], cells: Cells, orders: Order[]): number[] {
  return orders.reduceRight((list, { column, descending }) => {
    const numeric = column.kind === 'amount' || column.kind === 'quantity';
    const keys: (string | number)[] = [];
    for (const record of list) keys[record] = numeric ? Number(cells(record, column.name)) : cells(record, column.name);
    const compare = (a: string | number = '', b: string | number = ''): number => Number(a > b) - Number(a < b);
    return list.toSorted((a, b) => compare(keys[a], keys[b]) * (descending ? -1 : 1));
  }, records);
}

/** One line for each currency. A column with fewer currencies than another is blank in the later lines. */
function totals(records: number[], cells: Cells, columns: AlvColumn[]): Values[] {
  const lines: Values[] = [];
  for (const { name, currency } of columns) {
    if (currency === undefined) continue;
    const sums = new Map<string, number>();
    for (const record of records) {
      const unit = cells(record, currency);
      sums.set(unit, (sums.get(unit) ?? 0) + toCents(cells(record, name)));
    }
    [...sums.keys()].sort().forEach((unit, index) => {
      lines[index] = { ...lines[index], [name]: fromCents(sums.get(unit) ?? 0), [currency]: unit };
    });
  }
  return lines;
}

/** The records of a closed group leave the list, and still count in the totals. */
export function withTotals(
  records: number[],
  cells: Cells,
  columns: AlvColumn[],
  groupBy: string | undefined,
  closed: Set<string>,
): Line[] {
  const level = groupBy === undefined ? 1 : 2;
  const grand = totals(records, cells, columns).map((values) => ({ level, values }));
  if (groupBy === undefined) return [...records, ...grand];
  const groups = new Map<string, number[]>();
  for (const record of records) {
    const group = cells(record, groupBy);
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)?.push(record);
  }
  const lines = [...groups].flatMap(([group, members]): Line[] => [
    ...(closed.has(group) ? [] : members),
    ...totals(members, cells, columns).map((values) => ({ level: 1, group, values: { ...values, [groupBy]: group } })),
  ]);
  return [...lines, ...grand];
}
