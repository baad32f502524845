import { z } from 'zod';
import type { Driver } from '../../sap/driver.ts';
import { explain } from '../../sap/errors.ts';
import { moveToCell, openCell, writeCell } from '../../sap/rows/indexed.ts';
import { selectAllColumns, selectRows } from '../../sap/rows/selection.ts';
import { scrollTo } from '../../sap/tables/slice.ts';
import type { Tool } from '../tool.ts';
import { classic, isSoft, SoftError } from './define.ts';
import { screenResult } from './screen.ts';
import { columnAt, indexing, ROWS, tableAt, tableControlAt } from './table-access.ts';

const CELL = { row: z.int(), column: z.string() };

async function select(driver: Driver, id: string, rows: number[]): Promise<void> {
  const done: number[] = [];
  await selectRows(driver, await tableAt(driver, id), rows, done).catch((error) => {
    if (done.length === 0 || !isSoft(error)) throw error;
    const cause = explain(error)?.replace(' Nothing was changed.', '');
    throw new SoftError(`${cause} Those in selected_rows stay selected.`, { selected_rows: done });
  });
}

const selectRow = indexing({
  name: 'sap_select_table_row',
  access: 'write',
  description: 'Select a row.',
  input: z.strictObject({ table_id: z.string(), row: z.int() }),
  echo: ['table_id'],
  async run({ table_id, row }, driver) {
    await select(driver, table_id, [row]);
    return { selected_row: row, status: 'success' };
  },
});

const selectMultipleRows = indexing({
  name: 'sap_select_multiple_rows',
  access: 'write',
  description: "Select rows. Replaces an ALV's selection, adds to a table control's.",
  input: z.strictObject({ table_id: z.string(), rows: ROWS }),
  echo: ['table_id'],
  async run({ table_id, rows: given }, driver) {
    const rows = [...new Set(given)];
    await select(driver, table_id, rows);
    return { selected_rows: rows, count: rows.length, status: 'success' };
  },
});

const doubleClickCell = indexing({
  name: 'sap_double_click_cell',
  access: 'write',
  description: 'Double-click a cell.',
  input: z.strictObject({ table_id: z.string(), ...CELL }),
  echo: ['table_id', 'row', 'column'],
  async run({ table_id, row, column }, driver) {
    const table = await tableAt(driver, table_id);
    await openCell(driver, table, row, columnAt(table, column));
    return { status: 'double_clicked', screen: await screenResult(driver) };
  },
});

const modifyCell = indexing({
  name: 'sap_modify_cell',
  access: 'write',
  description: 'Write a table cell.',
  input: z.strictObject({ grid_id: z.string(), ...CELL, value: z.string() }),
  echo: ['grid_id', 'row', 'column', 'value'],
  async run({ grid_id, row, column, value }, driver) {
    const table = await tableAt(driver, grid_id);
    await writeCell(driver, table, row, columnAt(table, column), value);
    return { status: 'success' };
  },
});

const setCurrentCell = indexing({
  name: 'sap_set_current_cell',
  access: 'write',
  description: "Move a table's cursor.",
  input: z.strictObject({ grid_id: z.string(), ...CELL }),
  echo: ['grid_id', 'row', 'column'],
  async run({ grid_id, row, column }, driver) {
    const table = await tableAt(driver, grid_id);
    await moveToCell(driver, table, row, columnAt(table, column));
    return { status: 'success' };
  },
});

const scrollTableControl = classic({
  name: 'sap_scroll_table_control',
  access: 'write',
  description: 'Scroll a row to the top.',
  input: z.strictObject({ table_id: z.string(), position: z.int() }),
  echo: ['table_id'],
  async run({ table_id, position }, driver) {
    const table = await tableControlAt(driver, table_id);
    const { aim, worked } = await scrollTo(driver, table, position);
    const { top, visibleRows, lastTop } = table.element.extent ?? {};
    const size = { total_rows: table.lineCount, scroll_max: lastTop };
    if (!worked) {
      const hint = "Try the screen's own paging or Position button.";
      const keys = { requested_position: position, clamped_position: aim, ...size, hint };
      throw new SoftError('SAP GUI does not let a script scroll this table.', keys);
    }
    return {
      status: 'success',
      position: top,
      visible_rows: visibleRows,
      ...size,
      ...(top !== position && { requested_position: position, note: `SAP put index ${top} on top.` }),
    };
  },
});

const selectTableControlColumns = classic({
  name: 'sap_select_all_table_control_columns',
  access: 'write',
  description: 'Select or deselect all columns.',
  input: z.strictObject({ table_id: z.string(), select: z.boolean().default(true) }),
  echo: ['table_id'],
  async run({ table_id, select }, driver) {
    await selectAllColumns(driver, await tableControlAt(driver, table_id), select);
    return { status: select ? 'all_selected' : 'all_deselected' };
  },
});

export const TABLE_ACTIONS: Tool[] = [
  selectRow,
  selectMultipleRows,
  doubleClickCell,
  modifyCell,
  setCurrentCell,
  scrollTableControl,
  selectTableControlColumns,
];
