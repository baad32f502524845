import type { FieldInput } from '../actions/fields.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { GridRow } from '../rows/grid-row.ts';
import { rowAt } from '../rows/indexed.ts';
import { prepareTable } from '../rows/prepare.ts';
import { ListRow, TableRow } from '../rows/screen-row.ts';
import type { Found, Row } from '../rows/row.ts';
import { type AnyTable, openTable } from '../tables/open.ts';
import { Scan } from '../tables/scan.ts';
import { receiptOf } from '../tables/receipt.ts';
import { type Column, columnNamed, type Line } from '../tables/table.ts';
import type { RowStep } from './schema.ts';
import type { Values } from './set.ts';

/** Finds the one row that matches, at any scroll position, and acts on it. Returns its number, from 1. */
export async function actOnRow(driver: Driver, step: RowStep, written: Values): Promise<number> {
  const table = await openTable(driver, step.table);
  const inputs = Object.entries(step.set ?? {}).map(([name, input]): [Column, FieldInput] => [
    columnNamed(table, name),
    input,
  ]);
  const opened = typeof step.open === 'string' ? columnNamed(table, step.open) : undefined;
  if (step.set) await prepareTable(driver, table, Object.values(step.set));
  const [index, row] = await locate(driver, table, step);

  if (step.select !== undefined) await row.select(step.select);
  if (inputs.length > 0) {
    const shown = await row.set(inputs);
    for (const [index, name] of Object.keys(step.set ?? {}).entries()) written[name] = shown[index] ?? '';
  }
  if (step.open) await row.open(opened);
  return index + 1;
}

async function locate(driver: Driver, table: AnyTable, step: RowStep): Promise<[number, Row]> {
  if (step.index === undefined) {
    const found = await findRow(driver, table, step);
    return [found.row, rowOf(driver, table, found)];
  }
  if (table.kind === 'list') throw new SapError('The lines of a list have no index. Use "where".');
  return [step.index, await rowAt(driver, table, step.index)];
}

async function findRow(driver: Driver, table: AnyTable, { where, nth }: RowStep): Promise<Found> {
  // A filter alone reads no cells when it is empty, and the row must be recognised again.
  const columns =
    Object.keys(where).length > 0
      ? Object.keys(where).map((name) => columnNamed(table, name))
      : table.columns.slice(0, 1);
  const scan = new Scan(driver, table, { columns, where, stay: true });
  const matches: Line[] = [];
  for await (const page of scan.records()) {
    matches.push(...page);
    if (nth && matches.length >= nth) break;
  }
  const line = matches[(nth ?? 1) - 1];
  const isWhole = table.gaps.length === 0 && scan.unreadableRows.length === 0;
  if (line && isWhole && (nth || matches.length === 1)) {
    return { row: line.row, key: columns.map((column) => [column, scan.cell(line, column)]) };
  }
  const numbers = matches.slice(0, 10).map(({ row }) => row + 1);
  const problem = !isWhole
    ? 'The table could not be read whole, so the row is not certain.'
    : matches.length === 0
      ? 'No row matches.'
      : `${matches.length} rows match (${numbers.join(', ')}). ${nth ? `There is no match number ${nth}.` : 'Narrow "where", or pick one with "nth".'}`;
  const facts = receiptOf(scan, await scan.present()).map(([label, value]) => `${label}: ${value}`);
  throw new SapError([`${problem} Nothing was changed.`, ...facts].join('\n'));
}

function rowOf(driver: Driver, table: AnyTable, found: Found): Row {
  if (table.kind === 'grid') return new GridRow(driver, table, found);
  return table.kind === 'table' ? new TableRow(driver, table, found) : new ListRow(driver, table, found);
}
