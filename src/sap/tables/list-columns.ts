// Finds a classic list's heading and columns from its first page.
import { isNumber } from '../values/decimal.ts';
import { Color, columnOf, endOf, isHeading, isProse, type Page, type Piece } from './list-layout.ts';
import { type Column, named } from './table.ts';

/** A report's title and its criteria come first, but do not go on for long. */
const LINES_ABOVE_HEADING = 6;

const meets = (a: Piece, b: Piece): boolean => a.at < endOf(b) && b.at < endOf(a);
const isFigure = ({ text }: Piece): boolean => /^[-\s]*\d[-\d\s.,:/]*$/.test(text);

/** The rows of the first run of lines in the heading's colour. */
export function colouredHeading(page: Page): number[] {
  const rows: number[] = [];
  for (const [row, line] of page) {
    if (isHeading(line)) rows.push(row);
    else if (rows.length > 0) break;
  }
  return rows;
}

/** Without colours: a line of words that stands over figures, or over a rule that the next line does not have. */
export function plainHeading(page: Page, rules: Set<number>): number[] {
  const lines = [...page].slice(0, LINES_ABOVE_HEADING + 2);
  for (const [index, [row, line]] of lines.entries()) {
    const [nextRow, next] = lines[index + 1] ?? [];
    if (nextRow === undefined || !next || line.length < 2 || next.length < 2) continue;
    const under = next.filter((piece) => line.some((above) => meets(above, piece)));
    if (line.some(isFigure)) {
      const isRecord = line.length === next.length && line.every((piece, at) => next[at] && meets(piece, next[at]));
      if (isRecord && next.some(isFigure)) break;
    } else if (under.length > 1 && (next.some(isFigure) || (rules.has(row + 1) && !rules.has(nextRow + 1))))
      return [row];
  }
  return [];
}

/** The columns, and the stretch of a line that stands for each. */
export function columnsOf(titled: Piece[], lines: Piece[][]): { headings: Piece[]; columns: Column[] } {
  const body = lines.filter((line) => !isProse(line, titled));
  const headings = [...titled, ...untitled(titled, body)].sort((a, b) => a.at - b.at);
  const columns = headings.map((heading, index): Column => {
    const pieces = body.flat().filter((piece) => columnOf(piece, headings) === index && piece.color !== Color.total);
    return {
      name: '',
      title: titled.includes(heading) ? heading.text.trim() : '',
      type: areRightAligned(pieces) ? 'numeric' : 'unknown',
    };
  });
  return { headings, columns: named(columns) };
}

/** Checkboxes and currencies often have no heading, and some lists have none at all. */
function untitled(titled: Piece[], body: Piece[][]): Piece[] {
  const isStray = (piece: Piece, index: number, line: Piece[]): boolean => {
    if (endOf(piece) <= (titled[0]?.at ?? Number.POSITIVE_INFINITY)) return true;
    const before = line[index - 1];
    if (!before || columnOf(before, titled) !== columnOf(piece, titled)) return false;
    return (isNumber(before.text) && /\p{L}/u.test(piece.text)) || !titled.some((title) => meets(title, piece));
  };
  const placed = body.flatMap((line) => line.filter((piece, index) => !isStray(piece, index, line)));
  const alike = (line: Piece[]): number => body.filter(({ length }) => length === line.length).length;
  // The usual lines set the columns. A title or a footer must not join two of them.
  const lines = body.toSorted((a, b) => alike(b) - alike(a) || b.length - a.length);
  const spans: Piece[] = [];
  for (const line of lines) {
    for (const piece of line.filter(isStray)) {
      const [span, other] = spans.filter((span) => meets(span, piece));
      if (other || (span && line.length !== lines[0]?.length)) continue;
      if (!span && !isNumber(line[line.indexOf(piece) - 1]?.text ?? '') && placed.some((known) => meets(known, piece)))
        continue;
      const at = Math.min(piece.at, span?.at ?? piece.at);
      const wider = { ...piece, at, text: '·'.repeat(Math.max(endOf(piece), endOf(span ?? piece)) - at) };
      spans[span ? spans.indexOf(span) : spans.length] = wider;
    }
  }
  return spans;
}

/** SAP writes numbers flush right, with a place for the minus behind them, and text flush left. */
function areRightAligned(pieces: Piece[]): boolean {
  if (!pieces.every(({ text }) => isNumber(text))) return false;
  const ends = new Set(pieces.map(({ at, text }) => at + text.replace(/\s*-$/, '').length));
  const starts = new Set(pieces.map(({ at }) => at));
  return pieces.some(({ text }) => text.startsWith(' ')) || (ends.size === 1 && starts.size > 1);
}
