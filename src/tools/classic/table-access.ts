// How the classic tools name tables, columns and rows.
import { z } from 'zod';
import type { Driver } from '../../sap/driver.ts';
import { SapError } from '../../sap/errors.ts';
import type { IndexedTable } from '../../sap/tables/details.ts';
import { Grid } from '../../sap/tables/grid.ts';
import { type Column, columnNamed } from '../../sap/tables/table.ts';
import { TableControl } from '../../sap/tables/table-control.ts';
import { classic } from './define.ts';
import { activeElementAt, ofKind } from './ids.ts';

const MOST_ROWS = 10_000;

export const GRID = { grid_id: z.string() };
export const ROWS = z.array(z.int()).refine(({ length }) => length <= MOST_ROWS, `Give ${MOST_ROWS} rows at most.`);
export const TABLE_TYPES = { grid: 'GuiGridView', table: 'GuiTableControl' };

export async function tableAt(driver: Driver, id: string): Promise<IndexedTable> {
  const element = await activeElementAt(driver, id);
  if (element.kind === 'grid') return Grid.open(driver, element.id);
  if (element.kind === 'table') return TableControl.open(driver, element);
  throw new SapError(`${element.id} is a ${element.type}, not a grid or table control. A list takes sap_read_list.`);
}

export async function gridAt(driver: Driver, id: string): Promise<Grid> {
  return Grid.open(driver, ofKind(await activeElementAt(driver, id), 'grid').id);
}

export async function tableControlAt(driver: Driver, id: string): Promise<TableControl> {
  return TableControl.open(driver, ofKind(await activeElementAt(driver, id), 'table'));
}

/** By name or title, and in a table control by index too. */
export function columnAt(table: IndexedTable, name: string): Column {
  const byIndex = table.kind === 'table' && /^\d+$/.test(name.trim()) ? table.columns[Number(name)] : undefined;
  return byIndex ?? columnNamed(table, name);
}

export function namesIn(commaSeparated: string): string[] {
  return commaSeparated
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Messages are written for people. Taken for an index, "row 10" would send the next call to the wrong record. */
export function withCounting(message: string): string {
  return /\b(row|line)s? \d/i.test(message) ? `${message} (This text counts from 1; indexes count from 0.)` : message;
}

/** A classic tool that takes row indexes. */
export const indexing: typeof classic = (definition) =>
  classic({
    ...definition,
    run: (...call) =>
      definition.run(...call).catch((error) => {
        if (error instanceof SapError) error.message = withCounting(error.message);
        throw error;
      }),
  });
