import { Key } from '../../guard/standard.ts';
import { applyWrites, type FieldInput, prepareWrites } from '../actions/fields.ts';
import { isKeyActive, sendKey } from '../actions/press.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { Element } from '../screen/model.ts';
import type { Grid } from '../tables/grid.ts';
import type { AnyTable } from '../tables/open.ts';
import { cannotScroll } from '../tables/scrolling.ts';
import { type Column, columnNamed } from '../tables/table.ts';
import { shownOf, type TableControl, type VisibleRow } from '../tables/table-control.ts';
import { GridRow } from './grid-row.ts';
import { labelled } from './screen-row.ts';

type Inputs = [Column, FieldInput][];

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
  if (table.kind === 'grid') await appendToGrid(driver, table, records, onRows);
  else await appendToTableControl(driver, table, records, onRows);
}

async function appendToTableControl(
  driver: Driver,
  table: TableControl,
  records: Inputs[],
  onRows: (count: number) => void,
): Promise<void> {
  let next = 0;
  for await (const page of table.pages(true)) next = (page.findLast(isInUse)?.row ?? next - 1) + 1;
  if (table.gaps.length > 0) throw new SapError(`${table.gaps.join(' ')} So the end of the table is not known.`);

  const cellsFor = (inputs: Inputs, { cells }: VisibleRow): [Element, FieldInput][] =>
    inputs.map(([column, input]) => {
      const cell = cells[table.columns.indexOf(column)];
      if (!cell) throw new SapError(NO_EMPTY_ROW);
      return [labelled(cell, column), input];
    });
  for (let done = 0; done < records.length; ) {
    // The scrollbar grows only once SAP has taken in the page that was filled.
    if (!(await table.reveal(next)) && table.takesInput) await submitPage(driver);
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

async function submitPage(driver: Driver): Promise<void> {
  await sendKey(driver, (await isKeyActive(driver, Key.pageDown)) ? Key.pageDown : Key.enter);
  const { message } = driver.screen;
  if (message?.type === 'E' || message?.type === 'W')
    throw new SapError(`SAP answered ${message.type} ${message.code} ${JSON.stringify(message.text)}.`);
}

/** An empty row may already show a line number or a default in a dropdown. */
function isInUse({ cells }: VisibleRow): boolean {
  const fields = cells.filter((cell) => cell?.kind === 'field');
  const inputs = fields.filter((cell) => cell?.changeable);
  const locked = fields.filter((cell) => !cell?.changeable && shownOf(cell));
  return (
    inputs.some((cell) => shownOf(cell)) ||
    locked.some((cell) => inputs.length === 0 || !/^\d+$/.test(String(shownOf(cell))))
  );
}

async function appendToGrid(
  driver: Driver,
  grid: Grid,
  records: Inputs[],
  onRows: (count: number) => void,
): Promise<void> {
  let next = 0;
  for await (const page of grid.lines(grid.columns, { stay: true })) {
    next =
      (page.findLast(
        ({ cells, level }) => level === 0 && cells.some((cell) => cell === null || !/^[0.,\s]*$/.test(String(cell))),
      )?.row ?? next - 1) + 1;
  }
  if (grid.gaps.length > 0 || next + records.length > grid.lineCount) {
    throw new SapError(`The grid has ${grid.lineCount - next} empty rows at its end. Add more with its toolbar first.`);
  }
  for (const [index, inputs] of records.entries()) {
    await new GridRow(driver, grid, { row: next + index, key: [] }).set(inputs);
    onRows(index + 1);
  }
}
