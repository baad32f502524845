import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { AnyTable } from './open.ts';
import { type Query, Scan } from './scan.ts';
import { Sum } from './sums.ts';
import type { Column, Shown } from './table.ts';
import type { Typed } from './typing.ts';
import { unitsOf } from './units.ts';

const MOST_GROUPS = 200_000;

export interface Aggregate {
  scan: Scan;
  columns: Column[];
  rows: Typed[][];
}

/** Counts and exact sums for each group. Groups are split further by currency and unit, so that no sum mixes them. */
export async function aggregate(
  driver: Driver,
  table: AnyTable,
  query: Omit<Query, 'columns'>,
  groupBy: Column[],
  amounts: Column[],
): Promise<Aggregate> {
  const scan = new Scan(driver, table, { ...query, columns: [...groupBy, ...amounts], amounts, exact: true });
  // Which columns hold units is certain only at the end, so until then every candidate splits the groups.
  const parts = new Groups();
  for await (const page of scan.records()) {
    for (const line of page) {
      const key = [...groupBy.map((column) => scan.cell(line, column)), ...scan.unitKey(line)];
      parts.add(
        key,
        1,
        amounts.map((amount) => scan.typing.exact('decimal', scan.cell(line, amount), amount) ?? '0'),
      );
    }
  }
  const mixed = scan.checks.find((check) => check.hidesUnits && amounts.includes(check.column));
  if (mixed) {
    throw new SapError(
      `${mixed.column.name} is in several currencies or units, and the column that tells them apart is not in the layout. Add it in SAP GUI; they are never added together.`,
    );
  }
  const keyColumns = [...new Set([...groupBy, ...amounts.flatMap((amount) => unitsOf(amount, scan.units))])];
  const positions = keyColumns.map((column) => [...groupBy, ...scan.unitCandidates].indexOf(column));
  const groups = new Groups();
  for (const { key, count, sums } of parts.all)
    groups.add(
      positions.map((position) => key[position] ?? null),
      count,
      sums.map(String),
    );

  const figures: Column[] = [{ name: 'count', title: 'Count', type: 'decimal' }, ...amounts];
  const rows = groups.all.map(({ key, count, sums }) => [
    ...keyColumns.map((column, index) => scan.typing.cell(key[index] ?? null, column)),
    ...[count, ...sums].map((figure) => ({ decimal: String(figure) })),
  ]);
  return { scan, columns: [...keyColumns, ...figures], rows };
}

interface Group {
  key: Shown[];
  count: number;
  sums: Sum[];
}

class Groups {
  private readonly byKey = new Map<string, Group>();

  get all(): Group[] {
    return [...this.byKey.values()];
  }

  add(key: Shown[], count: number, decimals: string[]): void {
    const id = JSON.stringify(key);
    const group = this.byKey.get(id) ?? { key, count: 0, sums: decimals.map(() => new Sum()) };
    this.byKey.set(id, group);
    group.count += count;
    for (const [index, decimal] of decimals.entries()) group.sums[index]?.add(decimal);
    if (this.byKey.size > MOST_GROUPS)
      throw new SapError(`There are more than ${MOST_GROUPS} groups. Group by fewer columns, or export the records.`);
  }
}
