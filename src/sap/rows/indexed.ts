// Rows and cells named by their index from 0, whatever is in view.
import { MASK } from '../../../bridge/secrets.ts';
import { focus } from '../actions/press.ts';
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { type Element, isSwitch } from '../screen/model.ts';
import { type CellDetails, cellDetails, type IndexedTable, tableControlState } from '../tables/details.ts';
import type { Grid } from '../tables/grid.ts';
import { cannotScroll } from '../tables/scrolling.ts';
import type { Column, Line } from '../tables/table.ts';
import { shownOf, type TableControl } from '../tables/table-control.ts';
import { GridRow } from './grid-row.ts';
import type { Row } from './row.ts';
import { TableRow } from './screen-row.ts';

const TICKS: Record<string, boolean> = { x: true, true: true, 1: true, '': false, false: false, 0: false };

export function checkIndex({ lineCount }: IndexedTable, row: number): void {
  if (row >= 0 && row < lineCount) return;
  const indexes = lineCount > 0 ? `Indexes run from 0 to ${lineCount - 1}` : 'It is empty';
  throw new SapError(`The table has no index ${row}. ${indexes}. Nothing was changed.`);
}

/** Brings a row of a table control into view, and returns its cells by column. */
export async function revealRow(driver: Driver, table: TableControl, row: number): Promise<(Element | undefined)[]> {
  checkIndex(table, row);
  if (!(await table.reveal(row))) throw new SapError(`${cannotScroll(driver, row)} Nothing was changed.`);
  return (await table.visibleRows()).find((visible) => visible.row === row)?.cells ?? [];
}

/** Scrolls to a cell of a grid, since SAP GUI knows nothing true of a row that it has not loaded. */
export async function revealCell(
  driver: Driver,
  grid: Grid,
  row: number,
  column: Column,
): Promise<CellDetails & { line: Line }> {
  const line = await revealLine(grid, row, column);
  const details = await cellDetails(driver, grid, row, column);
  // These tell the value too.
  const withheld = line.cells[0] === MASK ? { checked: undefined, entry: undefined, entryIndex: undefined } : {};
  return { ...details, ...withheld, line };
}

async function revealLine(grid: Grid, row: number, column?: Column): Promise<Line> {
  checkIndex(grid, row);
  const lines: Line[] = [];
  for await (const page of grid.lines(column ? [column] : [], { from: row, until: row + 1, stay: true }))
    lines.push(...page);
  if (lines[0]) return lines[0];
  throw new SapError(`${grid.gaps.join(' ')} Nothing was changed.`);
}

/** The row is known by its first cell from here on. */
export async function rowAt(driver: Driver, table: IndexedTable, row: number): Promise<Row> {
  const key = table.columns.slice(0, 1);
  if (table.kind === 'grid') {
    const [shown = null] = (await revealLine(table, row, key[0])).cells;
    return new GridRow(driver, table, { row, key: key.map((column) => [column, shown]) });
  }
  const cells = await revealRow(driver, table, row);
  if (!cells.some(Boolean)) throw new SapError(`Index ${row} is padding after the last entry. Nothing was changed.`);
  return new TableRow(driver, table, { row, key: key.map((column) => [column, shownOf(cells[0])]) });
}

async function cellAt(driver: Driver, table: TableControl, row: number, column: Column): Promise<Element> {
  const cell = (await revealRow(driver, table, row))[table.columns.indexOf(column)];
  if (cell) return cell;
  throw new SapError(`There is no cell at index ${row} in the column ${column.name}. Nothing was changed.`);
}

/** Types text, or ticks a checkbox by `X`, `true` or `1`. */
export async function writeCell(
  driver: Driver,
  table: IndexedTable,
  row: number,
  column: Column,
  text: string,
): Promise<void> {
  const takesTick =
    table.kind === 'grid'
      ? (await revealCell(driver, table, row, column)).type === 'CheckBox'
      : isSwitch(await cellAt(driver, table, row, column));
  const tick = TICKS[text.trim().toLowerCase()];
  await (await rowAt(driver, table, row)).set([[column, takesTick && typeof tick === 'boolean' ? tick : text]]);
}

export async function moveToCell(driver: Driver, table: IndexedTable, row: number, column: Column): Promise<void> {
  if (table.kind === 'table') return focus(driver, await cellAt(driver, table, row, column));
  checkIndex(table, row);
  const batch = new Batch();
  batch.find(table.id).call('SetCurrentCell', row, column.name);
  await driver.act({ kind: 'navigate', label: column.title }, batch);
}

/** As a person's double-click. Some programs open a table control's selected row, and others the one with the cursor. */
export async function openCell(driver: Driver, table: IndexedTable, row: number, column: Column): Promise<void> {
  const target = await rowAt(driver, table, row);
  if (table.kind === 'grid') return target.open(column);
  const cell = await cellAt(driver, table, row, column);
  if ((await tableControlState(driver, table)).selectable > 0) await target.select(true);
  await target.open(isSwitch(cell) || cell.kind === 'dropdown' ? undefined : column);
}
