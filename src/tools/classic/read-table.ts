import { z } from 'zod';
import type { Driver } from '../../sap/driver.ts';
import { columnDetails, gridState, type IndexedTable, tableControlState } from '../../sap/tables/details.ts';
import type { Grid } from '../../sap/tables/grid.ts';
import { topOf } from '../../sap/tables/scrolling.ts';
import { gridSlice, scrollTo, tableControlSlice, totalsOf } from '../../sap/tables/slice.ts';
import { type Column, type Line, range } from '../../sap/tables/table.ts';
import type { TableControl } from '../../sap/tables/table-control.ts';
import { capped, most } from './cap.ts';
import { type Result, SoftError } from './define.ts';
import { columnAt, indexing, namesIn, TABLE_TYPES, tableAt, withCounting } from './table-access.ts';

const CELLS_LISTED = 100;

interface Request {
  columns: Column[];
  /** Absent for the columns alone. */
  rows?: { start: number | null; count: number };
}

interface Read {
  lines: Line[];
  keys: Result;
  /** Further keys for a line. */
  marks?: (line: Line) => Result;
}

export const readTable = indexing({
  name: 'sap_read_table',
  access: 'read',
  description: 'Read an ALV grid or table control. Rows count from 0; columns is comma-separated.',
  input: z.strictObject({
    table_id: z.string(),
    max_rows: most(100),
    columns: z.string().default(''),
    columns_only: z.boolean().default(false),
    start_row: z.int().nullable().default(null),
  }),
  echo: ['table_id'],
  async run({ table_id, max_rows, columns: names, columns_only, start_row }, driver) {
    const table = await tableAt(driver, table_id);
    const { columns, unknown } = chosenColumns(table, namesIn(names));
    const [count, capped_to] = capped(max_rows);
    const request = { columns, rows: columns_only ? undefined : { start: start_row, count } };
    const { lines, keys, marks } = await (table.kind === 'grid'
      ? readGrid(driver, table, request)
      : readTableControl(driver, table, request));
    const unreadable = lines.filter(({ cells }) => cells.includes(null));
    const warnings = [
      ...table.gaps,
      ...table.restrictions,
      ...(unknown.length > 0 ? [`No such columns: ${unknown.join(', ')}.`] : []),
      ...(unreadable.length > 0 ? ['Cells that are null could not be read; they are not empty.'] : []),
    ];
    return {
      table_type: TABLE_TYPES[table.kind],
      total_rows: table.lineCount,
      rows_returned: lines.length,
      columns_only: columns_only || undefined,
      capped_to,
      ...keys,
      warning: withCounting(warnings.join(' ')) || undefined,
      unknown_columns: unknown.length > 0 ? unknown : undefined,
      ...(unreadable.length > 0 && {
        unreadable_rows: unreadable.map(({ row }) => row),
        unreadable_cells: unreadable.flatMap(({ cells }) => cells.filter((cell) => cell === null)).length,
      }),
      columns: columns.map(({ name }) => name),
      column_info: await columnInfo(driver, table, columns, table.kind === 'table' && columns_only),
      data: lines.map((line) => ({
        ...Object.fromEntries(columns.map(({ name }, index) => [name, line.cells[index]])),
        _absolute_row_index: line.row,
        ...marks?.(line),
      })),
    };
  },
});

/** In the table's own order. */
function chosenColumns(table: IndexedTable, names: string[]): { columns: Column[]; unknown: string[] } {
  if (names.length === 0) return { columns: table.columns, unknown: [] };
  const found = names.map((name) => {
    try {
      return columnAt(table, name);
    } catch {
      return undefined;
    }
  });
  const columns = table.columns.filter((column) => found.includes(column));
  const unknown = names.filter((_, index) => !found[index]);
  if (columns.length > 0) return { columns, unknown };
  throw new SoftError(`No such columns: ${unknown.join(', ')}.`, {
    unknown_columns: unknown,
    available_columns: table.columns.map(({ name }) => name),
  });
}

async function readGrid(driver: Driver, grid: Grid, { columns, rows }: Request): Promise<Read> {
  const start = Math.max(0, rows?.start ?? 0);
  const state = await gridState(driver, grid);
  const lines = rows ? await gridSlice(grid, columns, start, rows.count) : [];
  const totals = await totalsOf(driver, grid, lines);
  const wanted = range(start, Math.min(start + (rows?.count ?? 0), grid.lineCount));
  const unread = wanted.find((row, index) => lines[index]?.row !== row);
  const notes = [
    unread !== undefined && 'The read is partial.',
    totals && 'total_rows counts total lines too. A row with _total_level is one, and is not a record.',
  ];
  const keys = {
    title: state.title || undefined,
    start_row: start,
    unread_from_row: unread,
    note: notes.filter(Boolean).join(' ') || undefined,
    totals_lines: totals && { highest_level: totals.highestLevel, above_entries: totals.aboveEntries },
    ...(state.rows && { selected_rows: state.rows, selected_row_count: grid.shape.selectedRows.size }),
    selected_cells: state.cells.length > 0 ? state.cells.slice(0, CELLS_LISTED) : undefined,
    selected_columns: state.columns.length > 0 ? state.columns : undefined,
  };
  const marks = ({ row, level }: Line): Result => ({
    _total_level: level || undefined,
    _collapsed: totals?.closed.includes(row) || undefined,
  });
  return { lines, keys, marks };
}

async function readTableControl(driver: Driver, table: TableControl, { columns, rows }: Request): Promise<Read> {
  const { fieldName } = await tableControlState(driver, table);
  const view = (): Result => ({
    table_field_name: fieldName,
    first_visible_row: topOf(table.element),
    visible_rows: table.element.extent?.visibleRows,
  });
  if (!rows) return { lines: [], keys: view() };

  const start = Math.max(0, rows.start ?? topOf(table.element));
  await scrollTo(driver, table, start);
  const { lines, hasMore } = await tableControlSlice(table, columns, start, rows.count);
  const next = (lines.at(-1)?.row ?? start - 1) + 1;
  const isCut = table.gaps.length > 0;
  if (isCut && lines.length === 0) throw new SoftError(table.gaps.join(' '), view());
  const keys = {
    ...view(),
    start_row: rows.start === null ? undefined : start,
    start_row_note: isCut && lines[0] && lines[0].row > start ? `The read began at index ${lines[0].row}.` : undefined,
    next_start_row: next,
    has_more: hasMore || isCut,
    empty_rows_from: !hasMore && !isCut && next < table.lineCount ? next : undefined,
    note:
      rows.start === null && start > 0
        ? `The table is scrolled: ${start} rows lie above. start_row 0 reads them.`
        : undefined,
  };
  return { lines, keys };
}

export async function columnInfo(
  driver: Driver,
  table: IndexedTable,
  columns: Column[],
  full: boolean,
): Promise<Result[]> {
  const details = await columnDetails(driver, table, columns);
  return columns.map((column, at) => {
    const { name, title } = column;
    const { tooltip, dataType, isKey } = details[at] ?? {};
    const index = table.columns.findIndex((other) => other === column);
    if (table.kind === 'grid') return { name, title, tooltip, ...(full && { index, data_type: dataType, key: isKey }) };
    const cell = table.element.children.find(({ cell }) => cell?.column === index);
    return {
      index,
      name,
      title,
      tooltip,
      name_is_title: cell?.name ? undefined : true,
      ...(full && { cell_type: cell?.type, cell_id: cell?.id.replace(/\d+]$/, '{row}]') }),
    };
  });
}
