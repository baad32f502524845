import { shownValue } from '../../sap/actions/fields.ts';
import { type Element, isField, isSwitch } from '../../sap/screen/model.ts';
import type { Result } from './define.ts';

const TEXT_LISTED = 200;

/** SAP's own `Type`, which is the same for every control. */
export function typeOf({ type }: Element): string {
  return type.startsWith('Gui') ? type : 'GuiShell';
}

export function subtypeOf({ type }: Element): string | undefined {
  return type.startsWith('Gui') ? undefined : type;
}

/** A field's value, or the text of anything else. A secret is masked. */
export function shownText(element: Element): string {
  return element.secret || (isField(element) && !isSwitch(element)) ? String(shownValue(element)) : element.text.trim();
}

export function elementResult(element: Element): Result {
  const { id, name, changeable, kind, key, selected } = element;
  return {
    id,
    type: typeOf(element),
    subtype: subtypeOf(element),
    name,
    text: shownText(element).slice(0, TEXT_LISTED),
    changeable,
    key: kind === 'dropdown' ? key : undefined,
    selected: isSwitch(element) ? selected : undefined,
  };
}

export function listSize({ children }: Element): { cells: number; rows: number } {
  const rows = children.flatMap(({ cell }) => cell?.row ?? []);
  return { cells: rows.length, rows: new Set(rows).size };
}

/** For a key that is left out when there is nothing to list. */
export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
