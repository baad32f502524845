// The screen as text: `e3 Label = "value"` takes input, `e4 Label: "value"` does not.
import { shownValue } from '../../sap/actions/fields.ts';
import { hiddenSelection } from '../../sap/criteria.ts';
import type { Driver } from '../../sap/driver.ts';
import { keyName, keyOfButton } from '../../sap/keys.ts';
import { type Element, isField, isSwitch, type Message, menuPath, type Screen } from '../../sap/screen/model.ts';
import { headingsOf } from '../../sap/screen/headings.ts';

const VALUE_SHOWN = 300;
const COLUMNS_SHOWN = 60;
const LIST_LINES_SHOWN = 12;

export function heading({ system, client, user, transaction, level, title, mainTitle, message }: Screen): string[] {
  return [
    `${system}/${client} ${user} · ${transaction} · ${mainTitle}`,
    ...(level > 0 ? [`Popup: ${title}`] : []),
    ...(message ? [`Message: ${messageText(message)}`] : []),
  ];
}

export function messageText({ type, code, text }: Message): string {
  return [type, code, JSON.stringify(text)].filter(Boolean).join(' ');
}

/** A long text gives its beginning, and says how much is left. */
export function valueText(value: unknown, advice = ''): string {
  if (typeof value !== 'string' || value.length <= VALUE_SHOWN) return JSON.stringify(value);
  return `${JSON.stringify(value.slice(0, VALUE_SHOWN))} and ${value.length - VALUE_SHOWN} more characters${advice}`;
}

/** One line for each field, control, row of buttons and tab strip, under a heading for each box. */
export async function outline(driver: Driver, elements: Element[]): Promise<string[]> {
  const ref = (element: Element): string => driver.session.refs.of(driver.screen, element);
  const lines: string[] = [];
  const toolbar = elements.filter((element) => isInToolbar(element) && isOffered(element));
  let box: Element | undefined;
  let previous: Element | undefined;
  for (const element of elements) {
    if (isInToolbar(element)) continue;
    const line = await lineOf(driver, element, ref);
    if (!line) continue;
    if (element.box && element.box !== box) lines.push(`# ${element.box.label}`);
    const continues = previous && element.box === box && element.top === previous.top && element.width > 0;
    if (continues && element.kind === 'button') lines.push(`${lines.pop()} ${line}`);
    else lines.push(element.box ? ` ${line}` : line);
    box = element.box;
    previous = element;
  }
  if (toolbar.length > 0) lines.push(`Toolbar: ${toolbar.map((button) => buttonText(button, ref)).join(' ')}`);
  return lines;
}

export function menuLines(elements: Element[]): string[] {
  return elements
    .filter(({ kind, children }) => kind === 'menu' && children.length > 0)
    .map((menu) => {
      const items = menu.children.filter(({ label, children }) => label && children.length === 0);
      return `${menuPath(menu).join(' > ')} > ${items.map(({ label, changeable }) => (changeable ? label : `${label} (disabled)`)).join(' | ')}`;
    })
    .filter((line) => !line.endsWith('> '));
}

type Ref = (element: Element) => string;

async function lineOf(driver: Driver, element: Element, ref: Ref): Promise<string | undefined> {
  const { kind, label, type, children } = element;
  if (isField(element)) return fieldLine(driver.screen, element, ref);
  if (type === 'GuiTabStrip') {
    return `Tabs: ${children.map((tab) => `${ref(tab)} ${tab.label}${tab.selected ? ' (selected)' : ''}`).join(', ')}`;
  }
  switch (kind) {
    case 'text':
      return label ? JSON.stringify(label) : undefined;
    case 'button':
      return isOffered(element) ? buttonText(element, ref) : undefined;
    case 'grid':
    case 'table':
    case 'tree':
      return `${ref(element)} ${await controlText(driver, element)}`;
    case 'list':
      return `${ref(element)} ${listText(element)}`;
    case 'toolbar':
      return `${ref(element)} toolbar (its buttons: scope it)`;
    case 'control':
      return `${ref(element)} ${type} control (see sap_screenshot)`;
    default:
      return undefined;
  }
}

function fieldLine(screen: Screen, field: Element, ref: Ref): string | undefined {
  const { kind, changeable, description, tooltip, icon } = field;
  const value = shownValue(field);
  if (kind === 'command' && !value) return undefined;
  if (kind === 'field' && !changeable && !value) {
    if (icon && tooltip) return `icon ${JSON.stringify(tooltip)}`;
    if (!field.label || icon) return undefined;
  }
  const hidden = hiddenSelection(screen, field);
  return [
    `${ref(field)} ${field.label || field.name}${changeable ? ' =' : ':'}`,
    isSwitch(field) ? String(value) : valueText(String(value), ' (scope it)'),
    description && JSON.stringify(description),
    hidden && `(${hidden})`,
    (kind === 'dropdown' || kind === 'radio' || kind === 'editor') && `(${kind})`,
  ]
    .filter(Boolean)
    .join(' ');
}

function isInToolbar({ kind, parent }: Element): boolean {
  return kind === 'button' && parent?.type === 'GuiToolbar';
}

function isOffered({ changeable, name }: Element): boolean {
  // `vhmore` only opens the menu bar, and a select-option's buttons are told in its field's line.
  return changeable && name !== 'btnvhmore' && !name.endsWith('-OPTI_PUSH');
}

function buttonText(button: Element, ref: Ref): string {
  const vkey = keyOfButton(button.id);
  const label = button.label || (vkey === undefined ? button.name : keyName(vkey));
  return `[${ref(button)} ${label}]`;
}

async function controlText(driver: Driver, control: Element): Promise<string> {
  const { kind, extent } = control;
  const rows = extent?.rows ?? 0;
  const size = {
    grid: `grid of ${rows} rows`,
    table: `table of up to ${rows} rows`,
    tree: `tree, ${rows} nodes loaded`,
  };
  const headings = (await headingsOf(driver, control)).filter(({ title }) => title || kind !== 'tree');
  const names = headings
    .slice(0, COLUMNS_SHOWN)
    .map(({ name, title }) => (name && title ? `${title} (${name})` : title || name));
  const more = headings.length > names.length ? `, and ${headings.length - names.length} more` : '';
  return size[kind as keyof typeof size] + (names.length > 0 ? `. Columns: ${names.join(', ')}${more}` : '');
}

function listText({ children, extent }: Element): string {
  const lines = new Map<number, string[]>();
  for (const { cell, text } of children) {
    if (cell && text.trim()) lines.set(cell.row, [...(lines.get(cell.row) ?? []), text.trim()]);
  }
  const shown = [...lines.values()]
    .slice(0, LIST_LINES_SHOWN)
    .map((cells) => `\n  ${JSON.stringify(cells.join(' | '))}`);
  const size = extent?.lastTop ? `about ${extent.rows}` : lines.size;
  return `list of ${size} lines${extent?.lastTop || lines.size > shown.length ? ', of which these are in view' : ''}:${shown.join('')}`;
}
