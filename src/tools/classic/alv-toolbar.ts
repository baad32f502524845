import { z } from 'zod';
import { chooseFromGridMenu, openGridMenu } from '../../sap/actions/grid.ts';
import {
  type ControlButton,
  controlButtons,
  hasMenu,
  type MenuItem,
  pressControlButton,
} from '../../sap/actions/toolbar.ts';
import type { Driver } from '../../sap/driver.ts';
import { SapError } from '../../sap/errors.ts';
import type { Element } from '../../sap/screen/model.ts';
import type { Tool } from '../tool.ts';
import { classic, type Result } from './define.ts';
import { activeElementAt, ofKind } from './ids.ts';
import { screenResult } from './screen.ts';
import { GRID } from './table-access.ts';

/** Some programs put a grid's buttons into a toolbar control of their own. */
export async function ownerAt(driver: Driver, id: string): Promise<Element> {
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

export function menuResult(items: MenuItem[]): Result {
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

export const ALV_TOOLBAR: Tool[] = [getToolbar, pressToolbarButton, selectMenuItem];
