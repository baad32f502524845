import { Key } from '../../guard/standard.ts';
import { applyWrites, type FieldInput, prepareWrites } from '../actions/fields.ts';
import { isKeyActive } from '../actions/press.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { Element } from '../screen/model.ts';
import type { Grid } from '../tables/grid.ts';
import type { AnyTable } from '../tables/open.ts';
import { cannotScroll } from '../tables/scrolling.ts';
import { type Column, columnNamed, type Shown } from '../tables/table.ts';
import { shownOf, type TableControl, type VisibleRow } from '../tables/table-control.ts';
import { GridRow } from './grid-row.ts';
import { prepareTable, submit } from './prepare.ts';
import { labelled } from './screen-row.ts';

type Inputs = [Column, FieldInput][];

const LINE_NUMBER = /(^|[-_])(ZEILE|POSNR|EBELP|BNFPO|BUZEI|RSPOS|LFDNR|LINE|LINE_?N[OR]|ITEM_?NO|ROW)$/;
const NO_EMPTY_ROW = 'The table has no empty row that takes input. Add some first, for instance with New Entries.';

/** Fills the empty rows after the last record. `onRows` is told each time that some have been written. */
export async function appendRows(
  driver: Driver,
  table: AnyTable,
  rows: Record<string, FieldInput>[],
  onRows: (count: number) => void,
): Promise<void> {
  if (table.kind === 'list') throw new SapError('A list takes no new rows.');
  const records = rows.map(
    (row): Inputs => Object.entries(row).map(([name, input]) => [columnNamed(table, name), input]),
  );
  await prepareTable(driver, table, rows.flatMap(Object.values));
  if (table.kind === 'grid') await appendToGrid(driver, table, records, onRows);
  else await appendToTableControl(driver, table, records, onRows);
}

async function appendToTableControl(
  driver: Driver,
  table: TableControl,
  records: Inputs[],
  onRows: (count: number) => void,
): Promise<void> {
  const all: VisibleRow[] = [];
  for await (const page of table.pages(true)) all.push(...page);
  if (table.gaps.length > 0) throw new SapError(`${table.gaps.join(' ')} So the end of the table is not known.`);
  const isInUse = ({ cells }: VisibleRow): boolean =>
    cells.some((cell, column) => holdsData(cell, all.at(-1)?.cells[column]));
  let next = (all.findLast(isInUse)?.row ?? -1) + 1;

  const cellsFor = (inputs: Inputs, { cells }: VisibleRow): [Element, FieldInput][] =>
    inputs.map(([column, input]) => {
      const cell = cells[table.columns.indexOf(column)];
      if (!cell) throw new SapError(NO_EMPTY_ROW);
      return [labelled(cell, column), input];
    });
  for (let done = 0; done < records.length; ) {
    // The scrollbar grows only once SAP has taken in the page that was filled.
    if (!(await table.reveal(next)) && table.takesInput)
      await submit(driver, (await isKeyActive(driver, Key.pageDown)) ? Key.pageDown : Key.enter);
    if (!(await table.reveal(next))) throw new SapError(done === 0 ? NO_EMPTY_ROW : cannotScroll(driver, next));
    const rows = (await table.visibleRows()).filter(({ row }) => row >= next);
    const free = rows.slice(
      0,
      Math.min(records.length - done, rows.findIndex(isInUse) < 0 ? rows.length : rows.findIndex(isInUse)),
    );
    const [first] = free;
    if (!first?.cells.some((cell) => cell?.changeable)) throw new SapError(NO_EMPTY_ROW);
    // A bad value in a later row should not come to light with half of the rows entered.
    if (done === 0)
      await prepareWrites(
        driver,
        records.flatMap((inputs) => cellsFor(inputs, first)),
      );
    await applyWrites(
      driver,
      await prepareWrites(
        driver,
        free.flatMap((row, index) => cellsFor(records[done + index] ?? [], row)),
      ),
    );
    done += free.length;
    next += free.length;
    onRows(done);
    driver.work.progress(done, records.length, 'rows entered');
  }
}

/** An empty row may already show a line number or a default. Then so does `last`, the same cell of the table's last row. */
function holdsData(cell: Element | undefined, last: Element | undefined): boolean {
  if (!cell || cell.kind === 'button' || !shownOf(cell)) return false;
  if (cell.kind !== 'field' && cell.kind !== 'text') return !cell.changeable || shownOf(cell) !== shownOf(last);
  const isLineNumber = ({ changeable, name, text }: Element): boolean =>
    !changeable && LINE_NUMBER.test(name) && /^\s*\d+\s*$/.test(text);
  return !(last && isLineNumber(cell) && isLineNumber(last));
}

async function appendToGrid(
  driver: Driver,
  grid: Grid,
  records: Inputs[],
  onRows: (count: number) => void,
): Promise<void> {
  // Zeros are an empty number or date, but in any other column they may be a key.
  const isEmpty = (cell: Shown, column: number): boolean =>
    cell === '' || (grid.columns[column]?.type !== 'text' && /^[0.,:/\s-]+$/.test(String(cell)));
  let free: number[] = [];
  for await (const page of grid.lines(grid.columns, { stay: true })) {
    for (const { row, level, cells } of page) {
      if (level === 0 && cells.every(isEmpty)) free.push(row);
      else if (level === 0) free = [];
    }
  }
  if (grid.gaps.length > 0) throw new SapError(`${grid.gaps.join(' ')} So the end of the grid is not known.`);
  if (free.length < records.length) {
    throw new SapError(
      `The grid has ${free.length} empty rows at its end. Add more with its toolbar first. A new row that comes with values takes a row step.`,
    );
  }
  for (const [index, inputs] of records.entries()) {
    await new GridRow(driver, grid, { row: free[index] ?? -1, key: [] }).set(inputs);
    onRows(index + 1);
  }
}
