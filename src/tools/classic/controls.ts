import { z } from 'zod';
import { click, focus, showLongText } from '../../sap/actions/press.ts';
import { classic, declinable } from './define.ts';
import { activeElementAt, ofKind } from './ids.ts';
import { screenResult } from './screen.ts';

const pressButton = classic({
  name: 'sap_press_button',
  access: 'write',
  description: "Press a button. wnd[0]/sbar opens the message's long text.",
  input: z.strictObject({ button_id: z.string() }),
  echo: ['button_id'],
  async run({ button_id }, driver) {
    const element = await activeElementAt(driver, button_id);
    if (element.type === 'GuiStatusbar') await showLongText(driver, element);
    else await declinable({}, () => click(driver, ofKind(element, 'button')));
    return { status: 'pressed', screen: await screenResult(driver) };
  },
});

const selectMenu = classic({
  name: 'sap_select_menu',
  access: 'write',
  description: 'Choose a menu item under wnd[0]/mbar.',
  input: z.strictObject({ menu_id: z.string() }),
  echo: ['menu_id'],
  async run({ menu_id }, driver) {
    await click(driver, ofKind(await activeElementAt(driver, menu_id), 'menu'));
    return { status: 'selected', screen: await screenResult(driver) };
  },
});

const selectTab = classic({
  name: 'sap_select_tab',
  access: 'write',
  description: 'Select a tab.',
  input: z.strictObject({ tab_id: z.string() }),
  echo: ['tab_id'],
  async run({ tab_id }, driver) {
    await click(driver, ofKind(await activeElementAt(driver, tab_id), 'tab'));
    return { status: 'success', screen: await screenResult(driver) };
  },
});

const setFocus = classic({
  name: 'sap_set_focus',
  access: 'write',
  description: 'Move the cursor, as before F4 or F2.',
  input: z.strictObject({ element_id: z.string() }),
  echo: ['element_id'],
  async run({ element_id }, driver) {
    await focus(driver, await activeElementAt(driver, element_id));
    return { status: 'success' };
  },
});

export const CONTROLS = [pressButton, selectMenu, selectTab, setFocus];
