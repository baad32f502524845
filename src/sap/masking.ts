// Values that the policy masks are replaced as they come in from SAP GUI, so no later code can pass them on.
import { isError, type Value } from '../../bridge/protocol.ts';
import { MASK } from '../../bridge/secrets.ts';
import type { Matcher } from '../guard/patterns.ts';
import type { Handle } from './batch.ts';
import type { Driver } from './driver.ts';
import { readHeadings } from './screen/headings.ts';
import type { Element, Screen } from './screen/model.ts';
import { Color } from './tables/list-layout.ts';

/** A shorter value would be found in too many other texts. */
const SHORTEST_SOUGHT = 4;
const SOUGHT_KEPT = 2000;
/** In pixels. A popup is so low that a share of its height would leave the title readable. */
const LEAST_TITLE_BAR = 64;
const VALUE_MEMBERS = /^(Text|DisplayedText|Key|Value|SelectedText|GetLineText|GetUnprotectedTextPart|HistoryList)$/;
const CELL_MEMBERS =
  /^(GetCellValue|GetCellTooltip|GetCellListBoxCurValue|GetCellListBoxCurIndex|GetItemText|GetItemToolTip)$/;

/** One session's masked values. */
export class Masks {
  /** The elements on the screen that hold some, by ID, with the columns if it is a grid or tree. */
  private readonly holders = new Map<string, Set<string> | 'all'>();
  /** SAP repeats values in titles, messages and popups. */
  private readonly seen = new Set<string>();

  fork(): Masks {
    const fork = new Masks();
    for (const value of this.seen) fork.seen.add(value);
    return fork;
  }

  reset(): void {
    this.holders.clear();
  }

  async apply(screen: Screen, isMasked: Matcher, reader: Pick<Driver, 'read'>): Promise<void> {
    const named = (...names: (string | undefined)[]): boolean => isMaskedName(isMasked, ...names);
    for (const element of screen.elements) {
      const { kind, name, label, sharedCaption, defaultTooltip } = element;
      if (kind === 'list') for (const cell of listCells(element, named)) this.hide(cell);
      else if (kind === 'table' || kind === 'grid' || kind === 'tree') await this.hideColumns(element, named, reader);
      else if (holdsText(element) && named(name, label, sharedCaption, defaultTooltip)) this.hide(element);
    }
    this.hideRepetitions(screen);
  }

  /** Masks the answers of a batch that has been read. */
  filter(handles: Handle[]): void {
    if (this.holders.size + this.seen.size === 0) return;
    for (const handle of handles) {
      const { operation, value } = handle;
      if (operation?.member === 'innerText' && typeof value === 'string') handle.value = this.cleaner()(value);
      const holder = this.holderOf(handle);
      if (!holder || operation?.op !== 'get' || value === undefined) continue;
      if (holder === 'all') {
        if (VALUE_MEMBERS.test(operation.member)) handle.value = masked(value);
      } else if (CELL_MEMBERS.test(operation.member)) {
        const columns = operation.each?.[1] ?? [operation.args?.[1]];
        const hide = (cell: Value, index: number): Value =>
          holder.has(columns[index % columns.length] as string) ? masked(cell) : cell;
        handle.value = Array.isArray(value) ? value.map(hide) : hide(value, 0);
      }
    }
  }

  /** Whether it would compare a real value with its mask. */
  isBlindAssertion(handle: Handle): boolean {
    return handle.operation?.op === 'assert' && handle.operation.equals === MASK && this.holderOf(handle) !== undefined;
  }

  hidesColumn(id: string, column: string): boolean {
    const holder = this.holders.get(id);
    return holder instanceof Set && holder.has(column);
  }

  /** What a picture of this screen must not show. A control with a masked column is covered whole. */
  covered({ byId, message, window }: Screen): Element[] {
    const repeated = [...byId.values()].filter(({ type }) => type === 'GuiStatusbar' && message?.text.includes(MASK));
    const titleBar = window.unmasked ? [{ ...window, height: Math.max(window.height / 8, LEAST_TITLE_BAR) }] : [];
    const holders = [...byId.values()].filter(
      (element) =>
        element !== window &&
        (this.holders.has(element.id) || element.unmasked || showsSecret(element) || element.page?.includes(MASK)),
    );
    return [...holders, ...repeated, ...titleBar];
  }

  private holderOf({ parent }: Handle): Set<string> | 'all' | undefined {
    const id = parent?.operation?.op === 'get' && parent.operation.member === 'FindById' && parent.operation.args?.[0];
    return typeof id === 'string' ? this.holders.get(id) : undefined;
  }

  private hide(element: Element): void {
    // A password is never known, so it has no unmasked form.
    if (element.secret) return;
    const value = element.text.trim();
    if (value.length >= SHORTEST_SOUGHT && /[^_\s]/.test(value)) this.seen.add(value);
    const [oldest = ''] = this.seen;
    if (this.seen.size > SOUGHT_KEPT) this.seen.delete(oldest);
    const text = /[^_\s]/.test(value) ? MASK : '';
    Object.assign(element, {
      unmasked: element.text,
      text,
      key: element.kind === 'dropdown' ? text : '',
      tooltip: '',
      secret: true,
    });
    if (element.kind === 'text') element.label = text;
    this.holders.set(element.id, 'all');
  }

  private async hideColumns(
    control: Element,
    named: (...names: string[]) => boolean,
    reader: Pick<Driver, 'read'>,
  ): Promise<void> {
    const headings = await readHeadings(reader, control);
    // The list viewer's details popup shows one row's cells as lines.
    const isDetails = headings.some(({ name }) => name === 'COLUMNTEXT');
    const hidden = headings.map(({ name, title }) => named(name, title) || (isDetails && name === 'VALUE'));
    for (const child of control.children) {
      if (child.cell && holdsText(child) && (hidden[child.cell.column] || named(child.name, child.defaultTooltip)))
        this.hide(child);
    }
    if (control.kind !== 'table' && hidden.includes(true))
      this.holders.set(control.id, new Set(headings.filter((_, index) => hidden[index]).map(({ name }) => name)));
  }

  private cleaner(): (text: string) => string {
    const values = [...this.seen].sort((a, b) => b.length - a.length);
    return (text) => values.reduce((rest, value) => rest.replaceAll(value, MASK), text);
  }

  private hideRepetitions(screen: Screen): void {
    if (this.seen.size === 0) return;
    const clean = this.cleaner();
    for (const element of screen.byId.values()) {
      element.page &&= clean(element.page);
      element.description &&= clean(element.description);
      const text = clean(element.text);
      // What can be typed over is the assistant's to see, or it could not work in it.
      if (text === element.text || (holdsText(element) && element.changeable && element.kind !== 'text')) continue;
      Object.assign(element, {
        unmasked: element.text,
        text,
        label: clean(element.label),
        tooltip: clean(element.tooltip),
      });
      this.holders.set(element.id, 'all');
    }
    Object.assign(screen, { title: clean(screen.title), mainTitle: clean(screen.mainTitle) });
    if (screen.message) screen.message.text = clean(screen.message.text);
  }
}

/** A field's own name counts too, without its structure and a select-option's suffix. */
export function isMaskedName(isMasked: Matcher, ...names: (string | undefined)[]): boolean {
  return names.some(
    (name) => name && (isMasked(name) || isMasked(name.replace(/^.*-(?!LOW$|HIGH$)|-(LOW|HIGH)$/g, ''))),
  );
}

/** SAP GUI hides only what is in a true password field. */
function showsSecret({ secret, type }: Element): boolean {
  return secret && type !== 'GuiPasswordField';
}

function holdsText({ kind, cell }: Element): boolean {
  return ['field', 'dropdown', 'editor', 'description'].includes(kind) || (kind === 'text' && cell !== undefined);
}

function masked(value: Value): Value {
  if (Array.isArray(value)) return value.map(masked);
  return isError(value) || (typeof value === 'string' && !value.trim()) ? value : MASK;
}

/** A list has no field names. Its values stand under their heading, or after their label. */
function listCells({ children }: Element, named: (name: string) => boolean): Element[] {
  const cells = children.flatMap((element) => (element.cell && holdsText(element) ? { element, ...element.cell } : []));
  const titles = cells.filter(({ element }) => named(element.text.trim().replace(/\s*:$/, '')));
  return titles.flatMap((title) => {
    const next = cells.find(({ row, column }) => row === title.row && column > title.column);
    const end = next?.column ?? Number.POSITIVE_INFINITY;
    const below = cells.filter(
      ({ row, column, element }) =>
        row > title.row &&
        column < end &&
        column + element.text.length > title.column &&
        element.color !== Color.heading &&
        !titles.some((other) => other.element === element),
    );
    return [...below, ...(next && title.element.color !== Color.heading ? [next] : [])].map(({ element }) => element);
  });
}
