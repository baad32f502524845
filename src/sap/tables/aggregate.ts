import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { AnyTable } from './open.ts';
import { type Query, Scan } from './scan.ts';
import { Sum } from './sums.ts';
import type { Column } from './table.ts';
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
  const keyColumns = (): Column[] => [
    ...new Set([...groupBy, ...amounts.flatMap((amount) => unitsOf(amount, scan.units))]),
  ];
  const groups = new Map<string, { key: Typed[]; count: number; sums: Sum[] }>();
  for await (const page of scan.records()) {
    const keys = keyColumns();
    for (const line of page) {
      const shown = keys.map((column) => scan.cell(line, column));
      const id = JSON.stringify(shown);
      const group = groups.get(id) ?? {
        key: keys.map((column, index) => scan.typing.cell(shown[index] ?? null, column)),
        count: 0,
        sums: amounts.map(() => new Sum()),
      };
      groups.set(id, group);
      group.count++;
      for (const [index, amount] of amounts.entries())
        group.sums[index]?.add(scan.typing.exact('decimal', scan.cell(line, amount), amount) ?? '0');
    }
    if (groups.size > MOST_GROUPS)
      throw new SapError(`There are more than ${MOST_GROUPS} groups. Group by fewer columns, or export the records.`);
  }
  const mixed = scan.checks.find((check) => check.hidesUnits && amounts.includes(check.column));
  if (mixed) {
    throw new SapError(
      `${mixed.column.name} is in several currencies or units, and the column that tells them apart is not in the layout. Add it in SAP GUI; they are never added together.`,
    );
  }
  const figures: Column[] = [{ name: 'count', title: 'Count', type: 'decimal' }, ...amounts];
  const rows = [...groups.values()].map(({ key, count, sums }) => [
    ...key,
    ...[count, ...sums].map((figure) => ({ decimal: String(figure) })),
  ]);
  return { scan, columns: [...keyColumns(), ...figures], rows };
}
