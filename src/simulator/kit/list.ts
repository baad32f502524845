// A classic list: each piece of text on the current page is a label, named by its place on the screen.
import { fieldGeometry, type Screen, type Values, type Widget } from '../server/screen.ts';
import { input, label } from './fields.ts';

export const Colour = { background: 0, heading: 1, normal: 2, total: 3, key: 4, positive: 5, negative: 6, group: 7 };

export interface ListCell {
  column: number;
  width: number;
  text: string;
  colour: number;
}

export interface ListLine {
  cells: ListCell[];
  /** Puts a checkbox in front, whose state is `marked.MARK`. */
  marked?: Values;
  pick?: () => void;
}

/** Places texts side by side, with a gap of one character. */
export function columnsOf(texts: string[], widths: number[], colour: (index: number) => number, from = 1): ListCell[] {
  let next = from;
  return widths.map((width, index) => {
    next += width + 1;
    return { column: next - width - 1, width, text: texts[index] ?? '', colour: colour(index) };
  });
}

export class ClassicList {
  private top = 0;
  private left = 0;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** The heading is repeated on each page, and the last page overlaps the one before. A function gives its line once it is in view. */
  page(heading: ListLine[], lines: (ListLine | (() => ListLine))[]): Pick<Screen, 'body' | 'vertical' | 'horizontal'> {
    const pageSize = this.height - heading.length;
    const lastTop = Math.max(0, lines.length - pageSize);
    const widest = Math.max(0, ...heading.flatMap(({ cells }) => cells.map(({ column, width }) => column + width)));
    this.top = Math.min(this.top, lastTop);
    const inView = lines.slice(this.top, this.top + pageSize);
    const shown = [...heading, ...inView.map((line) => (typeof line === 'function' ? line() : line))];
    return {
      body: shown.map((line, row) => [this.checkbox(line, row), line.cells.map((cell) => this.label(cell, line, row))]),
      vertical: { position: this.top, maximum: lastTop, pageSize, scroll: (to) => (this.top = to) },
      horizontal: {
        position: this.left,
        maximum: Math.max(0, widest - this.width),
        pageSize: this.width,
        scroll: (to) => (this.left = to),
      },
    };
  }

  private checkbox({ marked }: ListLine, row: number): Widget | undefined {
    if (!marked || this.left > 1) return undefined;
    const column = 1 - this.left;
    const widget = input({ name: 'MARK', label: '', length: 1, kind: 'check' }, marked, { row, column });
    return { ...widget, id: `chk[${column},${row}]`, props: { ...widget.props, Name: '', IsListElement: true } };
  }

  /** An empty cell has no element, and one at the window's edge is cut. */
  private label({ column, width, text, colour }: ListCell, { pick }: ListLine, row: number): Widget | undefined {
    const from = Math.max(column, this.left);
    const to = Math.min(column + width, this.left + this.width);
    const visible = to > from ? text.slice(from - column, to - column).trimEnd() : '';
    if (visible === '') return undefined;
    const at = { row, column: from - this.left };
    const widget = label(`[${at.column},${row}]`, visible, row, at.column);
    Object.assign(widget.props, { ColorIndex: colour, IsListElement: true }, fieldGeometry(at, to - from));
    return { ...widget, pick };
  }
}
