import { z } from 'zod';
import { readPage } from '../../sap/screen/html.ts';
import { type Element, isHtmlViewer } from '../../sap/screen/model.ts';
import { readTicks } from '../../sap/screen/ticks.ts';
import { json, tool } from '../tool.ts';
import { classic, type Result } from './define.ts';
import { elementResult, listSize, shownText, subtypeOf, typeOf, unlessEmpty } from './element-result.ts';
import { elementAt, windowAt } from './ids.ts';

const EXAMPLES = 3;
const SHELL_TEXT = 5000;
const TOOLBARS = { system_toolbar: 'tbar[0]', application_toolbar: 'tbar[1]' };

const getScreenElements = tool({
  name: 'sap_get_screen_elements',
  toolsets: ['classic'],
  access: 'read',
  description: 'List elements and their IDs. type_filter: comma-separated, like GuiButton,GuiTree.',
  input: z.strictObject({
    container_id: z.string().default('wnd[0]/usr'),
    max_depth: z.int().default(2),
    type_filter: z.string().default(''),
    changeable_only: z.boolean().default(false),
    expand_tables: z.boolean().default(false),
  }),
  run: ({ container_id, max_depth, type_filter, changeable_only, expand_tables }, { client, work }) =>
    client.binding.drive(work, async (driver) => {
      const container = await elementAt(driver, container_id, true);
      const { found, cutOff } = descend(container, max_depth, expand_tables);
      const types = type_filter.toLowerCase().match(/[^,\s]+/g);
      const listed = found.filter(
        (element) =>
          (!changeable_only || element.changeable) &&
          (!types || namesOfType(element).some((name) => types.includes(name))),
      );
      await readTicks(driver, listed);
      const lists = expand_tables ? [] : [container, ...found].filter(({ kind }) => kind === 'list');
      const beside = container.type === 'GuiUserArea' ? (container.parent?.children ?? []) : [];
      const { window } = driver.screen;
      const notes = [
        lists.length > 0 && 'Read a list with sap_read_list.',
        !container.id.startsWith(window.id) && `The popup ${window.id} is open in front of these elements.`,
      ];
      return json({
        element_count: listed.length,
        elements: listed.map(elementResult),
        docking_containers: unlessEmpty(beside.map(({ id }) => id).filter((id) => /\/shellcont(\[\d+\])?$/.test(id))),
        lists: unlessEmpty(lists.map((list) => ({ container: list.id, ...listSize(list) }))),
        depth_limited: cutOff.length > 0 ? depthLimited(cutOff) : undefined,
        note: notes.filter(Boolean).join(' ') || undefined,
      });
    }),
});

const getToolbarButtons = classic({
  name: 'sap_get_toolbar_buttons',
  access: 'read',
  description: "A window's toolbar buttons.",
  input: z.strictObject({ window_id: z.string().default('wnd[0]') }),
  echo: ['window_id'],
  async run({ window_id }, driver) {
    const { window, byId } = await windowAt(driver, window_id);
    const toolbars = Object.entries(TOOLBARS).map(([key, name]) => {
      const buttons = byId.get(`${window.id}/${name}`)?.children.filter(({ kind }) => kind === 'button') ?? [];
      return [
        key,
        unlessEmpty(
          buttons.map(({ id, text, tooltip, changeable }) => ({ id, text: text.trim(), tooltip, enabled: changeable })),
        ),
      ];
    });
    return { toolbars: Object.fromEntries(toolbars) };
  },
});

const readShellContent = classic({
  name: 'sap_read_shell_content',
  access: 'read',
  description: 'The text of an HTML viewer or other control.',
  input: z.strictObject({ shell_id: z.string() }),
  echo: ['shell_id'],
  async run({ shell_id }, driver) {
    const shell = await elementAt(driver, shell_id);
    const page = isHtmlViewer(shell) ? await readPage(driver, shell) : undefined;
    const text = page ? page.text : shownText(shell);
    return {
      type: typeOf(shell),
      sub_type: subtypeOf(shell) ?? '',
      text: text?.slice(0, SHELL_TEXT) || undefined,
      truncated: (text?.length ?? 0) > SHELL_TEXT || undefined,
      browser_control: page?.browser,
      url: page?.url,
      note: text === undefined ? 'This page cannot be read by script. Use sap_screenshot.' : undefined,
    };
  },
});

/** What lies within `depth` levels of a container, in screen order, and the containers whose content lies deeper. */
function descend(container: Element, depth: number, withCells: boolean): { found: Element[]; cutOff: Element[] } {
  const found: Element[] = [];
  const cutOff: Element[] = [];
  const visit = (parent: Element, level: number): void => {
    const showsCells = withCells || (parent === container && parent.kind === 'table');
    const children = parent.children.filter(({ cell }) => showsCells || !cell);
    if (level >= depth && children.length > 0) return void cutOff.push(parent);
    for (const child of children) {
      found.push(child);
      visit(child, level + 1);
    }
  };
  visit(container, 0);
  return { found, cutOff };
}

function depthLimited(cutOff: Element[]): Result {
  return {
    containers_cut_off: cutOff.length,
    examples: cutOff.slice(0, EXAMPLES).map(({ id }) => id),
    note: 'Raise max_depth, or pass one of them as container_id.',
  };
}

/** A control goes by `GuiShell`, by its subtype and by its class. */
function namesOfType(element: Element): string[] {
  const subtype = subtypeOf(element);
  const comClass = element.kind === 'toolbar' ? 'GuiToolbarControl' : `Gui${subtype}`;
  return [typeOf(element), ...(subtype ? [subtype, comClass] : [])].map((name) => name.toLowerCase());
}

export const ELEMENTS = [getScreenElements, getToolbarButtons, readShellContent];
