// Reading by position, for callers that page through a table themselves.
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import type { Grid } from './grid.ts';
import { scroll, scrollUntil, topOf } from './scrolling.ts';
import type { Column, Line } from './table.ts';
import type { TableControl } from './table-control.ts';

export interface Totals {
  highestLevel: number;
  aboveEntries: boolean;
  /** The rows among those read whose group is closed. */
  closed: number[];
}

/** As many as `most` lines from line `from` on, total lines included. */
export async function gridSlice(grid: Grid, columns: Column[], from: number, most: number): Promise<Line[]> {
  const lines: Line[] = [];
  for await (const page of grid.lines(columns, { from, until: from + most })) lines.push(...page);
  return lines;
}

/** Nothing for a grid without total lines. The grand total is its first or last line. */
export async function totalsOf(driver: Driver, grid: Grid, lines: Line[]): Promise<Totals | undefined> {
  const [first = 0, last = 0] = grid.lineCount > 0 ? await grid.levels([0, grid.lineCount - 1]) : [];
  const highestLevel = Math.max(first, last, ...lines.map(({ level }) => level));
  if (highestLevel === 0) return undefined;
  const rows = lines.filter(({ level }) => level > 0).map(({ row }) => row);
  const batch = new Batch();
  const expanded = batch.find(grid.id).read('IsTotalRowExpanded', { each: [rows] });
  await driver.read(batch);
  return { highestLevel, aboveEntries: first > last, closed: rows.filter((_, at) => expanded.list[at] === false) };
}

/** As many as `most` records from row `from` on, and whether another follows. */
export async function tableControlSlice(
  table: TableControl,
  columns: Column[],
  from: number,
  most: number,
): Promise<{ lines: Line[]; hasMore: boolean }> {
  const lines: Line[] = [];
  for await (const page of table.lines(columns, { from, dropdownKeys: true })) {
    lines.push(...page);
    if (lines.length > most) break;
  }
  return { lines: lines.slice(0, most), hasMore: lines.length > most };
}

/** Puts a row on top, or as near to it as SAP will. `worked` is false if the scrollbar takes no position at all. */
export async function scrollTo(
  driver: Driver,
  table: TableControl,
  row: number,
): Promise<{ aim: number; worked: boolean }> {
  const aim = Math.max(0, Math.min(row, table.element.extent?.lastTop ?? 0));
  const worked = aim === topOf(table.element) || (await scroll(driver, table.id, aim));
  if (worked) await scrollUntil(driver, table.id, aim, (top) => top === aim);
  return { aim, worked };
}
