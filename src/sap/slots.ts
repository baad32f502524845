// What a field or cell is called in the list of changes, and how it is known again on a later screen.
import { MASK } from '../../bridge/secrets.ts';
import type { Change } from '../work/question.ts';
import { type Element, fieldValue, type Screen } from './screen/model.ts';
import { stableId } from './screen/targets.ts';

const CELLS_NAMING_A_ROW = 3;

export function isPassword({ secret, unmasked }: Element): boolean {
  return secret && unmasked === undefined;
}

/** The true value, also of a masked field. Only for comparing. */
export function trueValue(field: Element): string | boolean {
  return isPassword(field) ? MASK : fieldValue({ ...field, text: field.unmasked ?? field.text });
}

function absoluteRow({ cell, parent }: Element): number {
  return (cell?.row ?? 0) + (parent?.extent?.top ?? 0);
}

const rowsByTable = new WeakMap<Element, Element[][]>();

/** The locked texts at the left of a cell's row. They are its key, which follows it when rows shift. */
function rowKey({ cell, parent }: Element): string[] {
  if (!cell || !parent) return [];
  const rows = rowsByTable.get(parent) ?? [];
  if (rows.length === 0) for (const child of parent.children) (rows[child.cell?.row ?? 0] ??= []).push(child);
  rowsByTable.set(parent, rows);
  const texts = (rows[cell.row] ?? [])
    .filter((other) => other.cell && (other.kind === 'field' || other.kind === 'text'))
    .sort((a, b) => (a.cell?.column ?? 0) - (b.cell?.column ?? 0));
  const firstInput = texts.findIndex(({ kind, changeable }) => kind === 'field' && changeable);
  return texts
    .slice(0, firstInput < 0 ? undefined : firstInput)
    .map((other) => String(fieldValue(other)))
    .filter((text) => text && text !== '|')
    .slice(0, CELLS_NAMING_A_ROW);
}

/** Names a field across round trips, and a cell across scrolling and shifting rows. */
export function slotOf(screen: Screen, field: Element): string {
  if (!field.cell || !field.parent) return `${screen.program} ${stableId(field.id)}`;
  // A locked cell that is no key may read the same in several rows, so the row's number counts too.
  const row = JSON.stringify([absoluteRow(field), rowKey(field)]);
  return `${screen.program} ${stableId(field.parent.id)} ${field.name || field.cell.column} ${row}`;
}

/** As in `Row 3 (DE)`. */
export function rowName(cell: Element): string {
  const key = rowKey(cell).join(', ');
  return `Row ${absoluteRow(cell) + 1}${key && ` (${key})`}`;
}

export function namesOf(field: Element): Pick<Change, 'label' | 'group' | 'masked'> {
  return {
    label: field.label || field.defaultTooltip || field.name || 'Selected',
    group: field.cell && (rowKey(field).length === 0 && field.group ? field.group : rowName(field)),
    masked: field.unmasked === undefined ? undefined : true,
  };
}
