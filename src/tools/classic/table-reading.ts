import { z } from 'zod';
import { revealCell, revealRow } from '../../sap/rows/indexed.ts';
import { currentCell, rowState } from '../../sap/tables/details.ts';
import { restoreScroll } from '../../sap/tables/scrolling.ts';
import { range } from '../../sap/tables/table.ts';
import type { Tool } from '../tool.ts';
import { classic, type Result, soften } from './define.ts';
import { columnInfo, readTable } from './read-table.ts';
import {
  columnAt,
  gridAt,
  indexing,
  ROWS,
  TABLE_TYPES,
  tableAt,
  tableControlAt,
  withCounting,
} from './table-access.ts';

const getColumnInfo = classic({
  name: 'sap_get_column_info',
  access: 'read',
  description: "List a table's columns.",
  input: z.strictObject({ grid_id: z.string() }),
  echo: ['grid_id'],
  async run({ grid_id }, driver) {
    const table = await tableAt(driver, grid_id);
    return {
      table_type: table.kind === 'table' ? TABLE_TYPES.table : undefined,
      column_count: table.columns.length,
      columns: await columnInfo(driver, table, table.columns, true),
    };
  },
});

const getCurrentCell = classic({
  name: 'sap_get_current_cell',
  access: 'read',
  description: "Where a table's cursor is.",
  input: z.strictObject({ table_id: z.string() }),
  echo: ['table_id'],
  async run({ table_id }, driver) {
    const table = await tableAt(driver, table_id);
    const { row, column } = await currentCell(driver, table);
    const key = table.kind === 'grid' ? 'current_column' : 'current_col';
    return { table_type: TABLE_TYPES[table.kind], current_row: row, [key]: column };
  },
});

const getCellInfo = indexing({
  name: 'sap_get_cell_info',
  access: 'read',
  description: 'Value, kind and state of an ALV cell.',
  input: z.strictObject({ grid_id: z.string(), row: z.int(), column: z.string() }),
  echo: ['grid_id', 'row', 'column'],
  async run({ grid_id, row, column }, driver) {
    const grid = await gridAt(driver, grid_id);
    const cell = await revealCell(driver, grid, row, columnAt(grid, column)).finally(() => grid.restoreScroll());
    const [value] = cell.line.cells;
    return {
      value,
      error: value === null ? 'The cell could not be read.' : undefined,
      cell_type: cell.type,
      changeable: cell.changeable,
      state: cell.state,
      f4_help: cell.hasHelp,
      hotspot: cell.hotspot,
      color: cell.color,
      tooltip: cell.tooltip,
      max_length: cell.maxLength,
      hotspot_type: cell.hotspot ? cell.hotspotType : undefined,
      checked: cell.type === 'CheckBox' ? cell.checked : undefined,
      ...(cell.type === 'ValueList' && {
        list_box_count: cell.entryCount,
        list_box_index: cell.entryIndex,
        list_box_value: cell.entry,
      }),
    };
  },
});

const getRowInfo = indexing({
  name: 'sap_get_table_control_row_info',
  access: 'read',
  description: 'Whether rows are selected; by default those in view.',
  input: z.strictObject({ table_id: z.string(), rows: ROWS.nullable().default(null) }),
  echo: ['table_id'],
  async run({ table_id, rows: wanted }, driver) {
    const table = await tableControlAt(driver, table_id);
    const { top = 0, visibleRows = 0 } = table.element.extent ?? {};
    const rows: Result[] = [];
    for (const row of wanted ?? range(top, top + visibleRows)) {
      const state: Result = await revealRow(driver, table, row)
        .then(() => rowState(driver, table, row))
        .catch((error) => ({ error: withCounting(String(soften(error).error)) }));
      rows.push({ row, ...state });
    }
    await restoreScroll(driver, table.id, top);
    return { row_count: rows.length, rows };
  },
});

export const TABLE_READING: Tool[] = [readTable, getColumnInfo, getCurrentCell, getCellInfo, getRowInfo];
