export type FieldKind = 'field' | 'dropdown' | 'checkbox' | 'radio' | 'editor' | 'command';
export type TableKind = 'grid' | 'table' | 'list';

/** `caption` and `description` are texts that belong to a field; `frame` only holds other elements. */
export type Kind =
  | FieldKind
  | TableKind
  | 'tree'
  | 'toolbar'
  | 'control'
  | 'button'
  | 'tab'
  | 'menu'
  | 'box'
  | 'text'
  | 'caption'
  | 'description'
  | 'frame';

export const FIELD_KINDS: readonly Kind[] = ['field', 'dropdown', 'checkbox', 'radio', 'editor', 'command'];
export const TABLE_KINDS: readonly Kind[] = ['grid', 'table', 'list'];

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Element extends Rectangle {
  /** From `wnd[n]` on. */
  id: string;
  kind: Kind;
  /** SAP's type, or for a control its subtype. */
  type: string;
  name: string;
  /** Exactly as SAP GUI has it, padding included. */
  text: string;
  /** What a person would call it. */
  label: string;
  /** Without its key hint. */
  tooltip: string;
  /** The dictionary's description of a field. */
  defaultTooltip: string;
  icon: string;
  color: number;
  changeable: boolean;
  /** Typed into since the last round trip. */
  modified: boolean;
  /** A password, or masked by policy. */
  secret: boolean;
  /** The true text, where `text` is masked. Only for comparing. */
  unmasked?: string;
  parent?: Element;
  children: Element[];
  /** Of a dropdown. */
  key: string;
  /** Of a checkbox, radio button or tab. Absent where it was not read, as in a table's cells. */
  selected?: boolean;
  /** The caption, where it names several fields. */
  sharedCaption?: string;
  /** The text that SAP shows beside a key, such as a plant's name. */
  description?: string;
  /** The innermost box around it. */
  box?: Element;
  /** Its place among the visible cells of a table control, or its character position in a list. */
  cell?: { column: number; row: number };
  /** The row that a cell is in, as a question names it. */
  group?: string;
  /** The text of an HTML viewer in a popup, unless it is out of reach. */
  page?: string;
  /** Of a table, tree or list. */
  extent?: Extent;
}

export interface Extent {
  rows: number;
  columns?: number;
  /** The first visible row. */
  top?: number;
  /** The highest `top` that the scrollbar takes. */
  lastTop?: number;
  visibleRows?: number;
}

export interface Message {
  /** S, I, W, E or A. */
  type: string;
  text: string;
  /** Class and number, such as `M3 305`. A message shown as a popup has none. */
  code: string;
  /** The field that SAP put the cursor in, after an error. */
  field?: Element;
}

export interface Identity {
  system: string;
  client: string;
  user: string;
}

/** The active window at one moment. */
export interface Screen extends Identity {
  transaction: string;
  program: string;
  number: number;
  window: Element;
  /** 0 for the main window, 1 and up for popups. */
  level: number;
  title: string;
  /** Of the main window, also behind a popup. */
  mainTitle: string;
  message?: Message;
  /** Everything in the window, in screen order, but for the cells of tables and lists. */
  elements: Element[];
  byId: Map<string, Element>;
}

export function isField(element: Element): boolean {
  return FIELD_KINDS.includes(element.kind);
}

export function isSwitch({ kind }: Element): boolean {
  return kind === 'checkbox' || kind === 'radio';
}

export function isHtmlViewer({ type }: Element): boolean {
  return type === 'HTMLViewer';
}

export function fieldValue(field: Element): string | boolean {
  if (isSwitch(field)) return field.selected === true;
  if (field.kind === 'editor') return field.text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  // An empty cell of a table control can read as underscores.
  return field.cell && /^_+$/.test(field.text) ? '' : field.text.trim();
}

/** Which screen this is, whatever it holds. */
export function placeOf({ transaction, program, number, level }: Screen): string {
  return `${transaction} ${program} ${number} ${level}`;
}

/** Differs whenever a person would see another screen, message or value. */
export function fingerprintOf(screen: Screen): string {
  const contents = [...screen.byId.values()].map(({ text, unmasked, page, key, selected, extent, cell }) => [
    page ?? unmasked ?? text,
    key,
    cell ? undefined : selected,
    extent,
  ]);
  return JSON.stringify([placeOf(screen), screen.mainTitle, screen.message?.text, contents]);
}

export function commandField(screen: Screen): Element | undefined {
  return screen.byId.get('wnd[0]/tbar[0]/okcd');
}

export function menuPath(menu: Element): string[] {
  return menu.parent?.kind === 'menu' ? [...menuPath(menu.parent), menu.label] : [menu.label];
}

export function canSave(screen: Screen): boolean {
  return screen.byId.get('wnd[0]/tbar[0]/btn[11]')?.changeable === true;
}

export function isQuestionReadable({ elements }: Screen): boolean {
  const hasText = elements.some(
    ({ kind, text }) => (kind === 'text' || kind === 'field' || kind === 'caption') && text.trim(),
  );
  const viewers = elements.filter(isHtmlViewer);
  return viewers.length > 0 ? viewers.every(({ page }) => page) : hasText;
}
