// A classic list is loose pieces of text at character positions. This rebuilds its lines and columns.
import { type Element, fieldValue } from '../screen/model.ts';
import type { Shown } from './table.ts';

export const Color = { heading: 1, total: 3 } as const;

export interface Piece {
  /** The character position in the whole line, however far the list is scrolled. */
  at: number;
  text: string;
  color: number;
  element: Element;
}

/** Adds what one horizontal view shows of a line to what earlier views, further left or right, have shown. */
export function merge(line: Piece[], seen: Piece[]): Piece[] {
  const merged: Piece[] = [];
  for (const piece of [...line, ...seen].sort((a, b) => a.at - b.at || b.text.length - a.text.length)) {
    const last = merged.at(-1);
    if (!last || (piece.at > last.at && piece.at >= endOf(last))) merged.push(piece);
    // The window's edge cut the two at different places.
    else if (endOf(piece) > endOf(last))
      merged[merged.length - 1] = { ...last, text: last.text.slice(0, piece.at - last.at) + piece.text };
  }
  return merged;
}

/** The lines of one page by screen row, each as wide as the list. */
export type Page = Map<number, Piece[]>;

export function isHeading(line: Piece[]): boolean {
  return line.some(({ color }) => color === Color.heading);
}

export function isDecoration({ kind, text }: Element): boolean {
  return kind !== 'checkbox' && /^(\s*|[|\s]+|[-|_=\s]{4,})$/.test(text);
}

export function textOfLine(line: Piece[] = []): string {
  return line.map(({ text }) => text.trim()).join(' ');
}

/** The heading that a piece stands under. Amounts are right-aligned and may begin before theirs. */
export function columnOf(piece: Piece, headings: Piece[]): number {
  const overlaps = headings.map((heading) => overlap(piece, heading));
  const most = Math.max(0, ...overlaps);
  const within = headings.findLastIndex(({ at }) => at <= piece.at);
  return most > 0 && !overlaps[within] ? overlaps.indexOf(most) : Math.max(0, within);
}

/** A line of running text, such as a footer, lies across the columns. */
export function isProse(line: Piece[], headings: Piece[]): boolean {
  return line.some((piece) => headings.filter((heading) => overlap(piece, heading) > 0).length > 1 && line.length < 3);
}

export function cellsOf(line: Piece[], headings: Piece[]): Shown[] {
  const cells: Shown[] = headings.map(() => '');
  for (const piece of line) {
    const column = columnOf(piece, headings);
    cells[column] =
      piece.element.kind === 'checkbox' ? fieldValue(piece.element) : `${cells[column]} ${piece.text.trim()}`.trim();
  }
  return cells;
}

export function endOf({ at, text }: Piece): number {
  return at + Math.max(1, text.length);
}

function overlap(piece: Piece, heading: Piece): number {
  const start = ({ at, text }: Piece): number => at + text.length - text.trimStart().length;
  return Math.max(0, Math.min(endOf(piece), endOf(heading)) - Math.max(start(piece), start(heading)));
}
