import { z } from 'zod';
import { chooseFromGridMenu, openGridMenu, pressHeader, pressInGrid, toggleTotal } from '../../sap/actions/grid.ts';
import {
  type ControlButton,
  controlButtons,
  hasMenu,
  type MenuItem,
  pressControlButton,
} from '../../sap/actions/toolbar.ts';
import type { Driver } from '../../sap/driver.ts';
import { SapError } from '../../sap/errors.ts';
import { moveToCell, revealCell, rowAt } from '../../sap/rows/indexed.ts';
import { selectAllRows, selectColumns } from '../../sap/rows/selection.ts';
import type { Element } from '../../sap/screen/model.ts';
import type { Grid } from '../../sap/tables/grid.ts';
import type { Column } from '../../sap/tables/table.ts';
import type { Tool } from '../tool.ts';
import { classic, type Result, SoftError } from './define.ts';
import { activeElementAt, ofKind } from './ids.ts';
import { screenResult } from './screen.ts';
import { columnAt, gridAt, indexing, namesIn } from './table-access.ts';

const GRID = { grid_id: z.string() };

/** Some programs put a grid's buttons into a toolbar control of their own. */
async function ownerAt(driver: Driver, id: string): Promise<Element> {
  const element = await activeElementAt(driver, id);
  return element.kind === 'toolbar' ? element : ofKind(element, 'grid');
}

async function buttonOf(driver: Driver, owner: Element, id: string): Promise<ControlButton> {
  const buttons = (await controlButtons(driver, owner)).filter(({ code }) => code);
  const button = buttons.find(({ code }) => code === id.trim());
  if (button) return button;
  const codes = buttons.map(({ code }) => code).join(', ');
  throw new SapError(`The toolbar has no button ${JSON.stringify(id)}. Its buttons: ${codes || 'none'}.`);
}

function menuResult(items: MenuItem[]): Result {
  const listed = ({ text, code, items }: MenuItem): Result => ({
    text,
    function_code: code,
    items: items.length > 0 ? items.map(listed) : undefined,
  });
  return {
    status: 'menu_opened',
    hint: 'Choose with sap_select_alv_context_menu_item.',
    menu_items: items.map(listed),
  };
}

const getToolbar = classic({
  name: 'sap_get_alv_toolbar',
  access: 'read',
  description: "List a grid's buttons.",
  input: z.strictObject(GRID),
  echo: ['grid_id'],
  async run({ grid_id }, driver) {
    const buttons = await controlButtons(driver, await ownerAt(driver, grid_id));
    return {
      button_count: buttons.length,
      buttons: buttons.map(({ index, code, text, type, tooltip, enabled }) => ({
        index,
        id: code,
        text,
        type,
        tooltip,
        enabled,
      })),
    };
  },
});

const pressToolbarButton = classic({
  name: 'sap_press_alv_toolbar_button',
  access: 'write',
  description: 'Press a grid button, or open its menu.',
  input: z.strictObject({ ...GRID, button_id: z.string() }),
  echo: ['grid_id', 'button_id'],
  async run({ grid_id, button_id }, driver) {
    const owner = await ownerAt(driver, grid_id);
    const button = await buttonOf(driver, owner, button_id);
    if (hasMenu(button))
      return { ...menuResult(await openGridMenu(driver, owner, button)), screen: await screenResult(driver) };
    await pressControlButton(driver, button);
    return { status: 'pressed', screen: await screenResult(driver) };
  },
});

const selectMenuItem = classic({
  name: 'sap_select_alv_context_menu_item',
  access: 'write',
  description: "Choose from a grid button's menu or the context menu.",
  input: z.strictObject({
    ...GRID,
    menu_item_id: z.string(),
    toolbar_button_id: z.string().nullable().default(null),
    select_by: z.enum(['auto', 'id', 'text', 'position']).default('auto'),
  }),
  echo: ['grid_id', 'menu_item_id'],
  async run({ grid_id, menu_item_id, toolbar_button_id, select_by }, driver) {
    const owner = await ownerAt(driver, grid_id);
    const button = toolbar_button_id ? await buttonOf(driver, owner, toolbar_button_id) : undefined;
    await chooseFromGridMenu(driver, owner, menu_item_id, select_by, button);
    return { status: 'selected', screen: await screenResult(driver) };
  },
});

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

export const ALV: Tool[] = [
  getToolbar,
  pressToolbarButton,
  selectMenuItem,
  pressColumnHeader,
  selectAll,
  selectAlvColumns,
  cellAction,
];
