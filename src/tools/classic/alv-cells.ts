import { z } from 'zod';
import { openGridMenu, pressHeader, pressInGrid, toggleTotal } from '../../sap/actions/grid.ts';
import type { Driver } from '../../sap/driver.ts';
import { moveToCell, revealCell, rowAt } from '../../sap/rows/indexed.ts';
import { selectAllRows, selectColumns } from '../../sap/rows/selection.ts';
import type { Grid } from '../../sap/tables/grid.ts';
import type { Column } from '../../sap/tables/table.ts';
import type { Tool } from '../tool.ts';
import { menuResult, ownerAt } from './alv-toolbar.ts';
import { classic, SoftError } from './define.ts';
import { screenResult } from './screen.ts';
import { columnAt, GRID, gridAt, indexing, namesIn } from './table-access.ts';

const pressColumnHeader = classic({
  name: 'sap_press_column_header',
  access: 'write',
  description: 'Select an ALV column by its header. Does not sort.',
  input: z.strictObject({ ...GRID, column: z.string() }),
  echo: ['grid_id', 'column'],
  async run({ grid_id, column: name }, driver) {
    const grid = await gridAt(driver, grid_id);
    const column = columnAt(grid, name);
    // A person's click selects the column, and a script's press alone does not.
    await selectColumns(driver, grid, [column]);
    await pressHeader(driver, grid, column);
    return { status: 'pressed', screen: await screenResult(driver) };
  },
});

const selectAll = classic({
  name: 'sap_select_all_rows',
  access: 'write',
  description: 'Select all ALV rows.',
  input: z.strictObject(GRID),
  echo: ['grid_id'],
  async run({ grid_id }, driver) {
    await selectAllRows(driver, await gridAt(driver, grid_id));
    return { status: 'all_selected' };
  },
});

const selectAlvColumns = classic({
  name: 'sap_select_alv_columns',
  access: 'write',
  description: 'Select columns (comma-separated) to sort or filter by.',
  input: z.strictObject({ ...GRID, columns: z.string(), add: z.boolean().default(false) }),
  echo: ['grid_id'],
  async run({ grid_id, columns, add }, driver) {
    const grid = await gridAt(driver, grid_id);
    const wanted = namesIn(columns).map((name) => columnAt(grid, name));
    const selected_columns = await selectColumns(driver, grid, wanted, add);
    if (wanted.every(({ name }) => selected_columns.includes(name))) return { selected_columns, status: 'success' };
    throw new SoftError('The grid did not take the selection.', { selected_columns });
  },
});

const cellAction = indexing({
  name: 'sap_alv_cell_action',
  access: 'write',
  description: 'Act on an ALV cell.',
  input: z.strictObject({
    ...GRID,
    action: z.enum(['click', 'press_button', 'set_checkbox', 'f4', 'enter', 'context_menu', 'toggle_total']),
    row: z.int().nullable().default(null),
    column: z.string().default(''),
    checked: z.boolean().default(true),
  }),
  echo: ['grid_id', 'action', 'row', 'column'],
  async run({ grid_id, action, row, column: name, checked }, driver) {
    const grid = await gridAt(driver, grid_id);
    // A whole line is a total, so any of its columns will do.
    const column = name ? columnAt(grid, name) : action === 'toggle_total' ? grid.columns[0] : undefined;
    const atCursor = action === 'f4' || action === 'enter' || action === 'context_menu';
    if (row !== null && column) {
      if (atCursor) await moveToCell(driver, grid, row, column);
      else await actOnCell(driver, grid, row, column, action, checked);
    } else if (!atCursor || row !== null || column) {
      throw rejected(`${action} takes both row and column${atCursor ? ', or neither for the current cell' : ''}.`);
    }
    if (action === 'context_menu') return menuResult(await openGridMenu(driver, await ownerAt(driver, grid_id)));
    if (atCursor) await pressInGrid(driver, grid, action === 'f4' ? 'PressF4' : 'PressEnter');
    const state = action === 'set_checkbox' ? { checked } : {};
    return { ...state, status: 'success', screen: await screenResult(driver) };
  },
});

async function actOnCell(
  driver: Driver,
  grid: Grid,
  row: number,
  column: Column,
  action: 'click' | 'press_button' | 'set_checkbox' | 'toggle_total',
  checked: boolean,
): Promise<void> {
  const { type, hotspot, changeable, line } = await revealCell(driver, grid, row, column);
  const [suits, kind] = {
    click: [hotspot, 'a hotspot'],
    press_button: [type === 'Button', 'a button'],
    set_checkbox: [type === 'CheckBox' && changeable, 'a checkbox that takes input'],
    toggle_total: [line.level > 0, 'in a total line'],
  }[action];
  if (!suits) throw rejected(`The cell is not ${kind}. Nothing was changed.`);
  if (action === 'toggle_total') return toggleTotal(driver, grid, row, column);
  const target = await rowAt(driver, grid, row);
  await (action === 'set_checkbox' ? target.set([[column, checked]]) : target.open(column));
}

function rejected(message: string): SoftError {
  return new SoftError(message, { status: 'rejected' });
}

export const ALV_CELLS: Tool[] = [pressColumnHeader, selectAll, selectAlvColumns, cellAction];
