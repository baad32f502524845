// Selecting several rows or columns at once.
import { Batch, type Handle } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { gridState, type IndexedTable, tableControlState } from '../tables/details.ts';
import { Grid } from '../tables/grid.ts';
import type { Column } from '../tables/table.ts';
import type { TableControl } from '../tables/table-control.ts';
import { checkIndex, rowAt } from './indexed.ts';

async function mark(driver: Driver, { id }: IndexedTable, label: string, send: (table: Handle) => void): Promise<void> {
  const batch = new Batch();
  send(batch.find(id));
  await driver.act({ kind: 'edit', label, selects: true }, batch);
}

/** Replaces a grid's selection and adds to a table control's. `done` grows as the rows of the latter are reached. */
export async function selectRows(driver: Driver, table: IndexedTable, rows: number[], done: number[]): Promise<void> {
  for (const row of rows) checkIndex(table, row);
  if (table.kind === 'grid') return selectGridRows(driver, table, rows);
  const { selectable } = await tableControlState(driver, table);
  if (rows.length > selectable)
    throw new SapError(`This table lets ${selectable > 0 ? 'only one row' : 'no row'} be selected.`);
  for (const row of rows) {
    await (await rowAt(driver, table, row)).select(true);
    done.push(row);
  }
}

export async function selectGridRows(driver: Driver, grid: Grid, rows: number[], movesCursor = true): Promise<void> {
  const [first] = movesCursor ? rows : [];
  await mark(driver, grid, `Rows ${rows.map((row) => row + 1).join(', ')}`, (control) => {
    // Many functions act on the row with the cursor. Moving it can drop the selection, so it comes first.
    if (first !== undefined) control.call('SetCurrentCell', first, grid.columns[0]?.name ?? '');
    control.set('SelectedRows', rows.join(','));
  });
  const { selectedRows } = (await Grid.open(driver, grid.id)).shape;
  if (selectedRows.size === rows.length && rows.every((row) => selectedRows.has(row))) return;
  throw new SapError(
    `The grid did not take the selection. Selected indexes: ${[...selectedRows].join(', ') || 'none'}.`,
  );
}

export function selectAllRows(driver: Driver, grid: Grid): Promise<void> {
  return mark(driver, grid, 'All rows', (control) => control.call('SelectAll'));
}

/** Returns the names of the columns that are then selected. */
export async function selectColumns(driver: Driver, grid: Grid, columns: Column[], add = false): Promise<string[]> {
  const before = add ? [] : (await gridState(driver, grid)).columns;
  await mark(driver, grid, 'Columns', (control) => {
    for (const name of before) control.call('DeselectColumn', name);
    for (const { name } of columns) control.call('SelectColumn', name);
  });
  return (await gridState(driver, grid)).columns;
}

export function selectAllColumns(driver: Driver, table: TableControl, selected: boolean): Promise<void> {
  return mark(driver, table, 'All columns', (control) =>
    control.call(selected ? 'SelectAllColumns' : 'DeselectAllColumns'),
  );
}
