// Where elements are in the picture of their window.
import { SapError } from '../errors.ts';
import type { Element, Rectangle } from './model.ts';
import { ANYTHING, plain, type Targets } from './targets.ts';

/** A maximised window reports an invisible frame of up to this many pixels a side. */
const WIDEST_FRAME = 24;

/** A target, or a table control's column or cell. `row` is absolute. */
export type Region = string | { id: string; column: string; row?: number };

/** SAP GUI gives a grid's cells in a unit that varies with the display, so a grid is always taken whole. */
export function elementsOf(targets: Targets, region: Region): Element[] {
  const element = targets.one(typeof region === 'string' ? region : region.id, ANYTHING);
  const elements = typeof region === 'string' || element.kind !== 'table' ? [element] : cellsOf(element, region);
  if (elements.length > 0 && elements.every(({ width, height }) => width > 0 && height > 0)) return elements;
  throw new SapError(`${JSON.stringify(region)} is not in view, so its place in the picture is not known.`);
}

/** The part of a picture of `window` that an element covers; nothing if it lies outside. */
export function inPicture(
  element: Rectangle,
  window: Rectangle,
  picture: Pick<Rectangle, 'width' | 'height'>,
): Rectangle | undefined {
  const spare = (window.width - picture.width) / 2;
  const frame = spare > 0 && spare <= WIDEST_FRAME ? spare : 0;
  const scale = picture.width / (window.width - 2 * frame);
  const [x, y] = [element.left - window.left - frame, element.top - window.top - frame];
  const [left, top] = [Math.max(0, Math.floor(x * scale)), Math.max(0, Math.floor(y * scale))];
  const width = Math.min(picture.width, Math.ceil((x + element.width) * scale)) - left;
  const height = Math.min(picture.height, Math.ceil((y + element.height) * scale)) - top;
  return width > 0 && height > 0 ? { left, top, width, height } : undefined;
}

function cellsOf({ children, extent }: Element, { column, row }: Exclude<Region, string>): Element[] {
  return children.filter(
    ({ cell, name }) =>
      cell &&
      (plain(name) === plain(column) || String(cell.column) === column) &&
      (row === undefined || cell.row + (extent?.top ?? 0) === row),
  );
}
