import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { Element } from '../screen/model.ts';
import { readTicks } from '../screen/ticks.ts';
import { colouredHeading, columnsOf, plainHeading } from './list-columns.ts';
import {
  Color,
  cellsOf,
  columnOf,
  isDecoration,
  isHeading,
  isProse,
  merge,
  type Page,
  type Piece,
  textOfLine,
} from './list-layout.ts';
import { ListTotals } from './list-totals.ts';
import { cannotScroll, current, restoreScroll, scroll, scrollUntil, topOf } from './scrolling.ts';
import { type Column, type Line, type Reading, skipper, type Table } from './table.ts';

const HORIZONTAL = 'HorizontalScrollbar';
/** Lines that a page repeats of the one before, since the fixed top of a list may reach below its heading. */
const OVERLAP = 3;

/** A classic list. A line's `row` is its screen row plus the scroll position, which is the same on every page. */
export class List implements Table {
  readonly kind = 'list';
  readonly gaps: string[] = [];
  readonly restrictions: string[] = [];
  columns: Column[] = [];
  private headings: Piece[] = [];
  private headingTexts = new Set<string>();
  /** The screen rows down to this one repeat on every page. */
  private lastHeadingRow = -1;
  private firstBodyRow = 0;
  /** Columns left of this position stay put when the list scrolls sideways. */
  private frozenTo = 0;
  /** Read to find the columns, and good for one pass. */
  private firstPage?: Page;
  private readonly start: { top: number; left: number };
  private left: number;

  private constructor(
    private readonly driver: Driver,
    readonly id: string,
    private readonly sideways: { position: number; maximum: number; width: number },
  ) {
    this.left = sideways.position;
    this.start = { top: topOf(this.element), left: this.left };
  }

  static async open(driver: Driver, { id }: Element): Promise<List> {
    const batch = new Batch();
    const bar = batch.find(id).get(HORIZONTAL);
    const answers = [bar.get('Position'), bar.get('Maximum'), bar.get('PageSize')];
    await driver.read(batch);
    const [position = 0, maximum = 0, width = 0] = answers.map((answer) => answer.optional?.number);
    const list = new List(driver, id, { position, maximum, width });
    await list.findColumns();
    return list;
  }

  get element(): Element {
    return current(this.driver, this.id);
  }

  get lineCount(): number {
    return Math.max(this.element.extent?.rows ?? 0, new Set(this.element.children.map(({ cell }) => cell?.row)).size);
  }

  async *lines(columns: Column[], { skip, stay }: Reading = {}): AsyncGenerator<Line[]> {
    const positions = columns.map((column) => this.columns.indexOf(column));
    const wanted = skipper(skip);
    const prose: string[] = [];
    const totals = new ListTotals();
    try {
      for await (const page of this.pages()) {
        const lines: Line[] = [];
        for (const [row, pieces] of page) {
          if (this.headingTexts.has(textOfLine(pieces))) continue;
          if (isHeading(pieces)) {
            this.gaps.push(`The list goes on under another heading at line ${row + 1}, and was read only that far.`);
            return yield wanted(lines);
          }
          const cells = cellsOf(pieces, this.headings);
          if (isProse(pieces, this.headings) && !totals.isTotal(pieces, cells)) prose.push(textOfLine(pieces));
          else lines.push({ row, level: totals.levelOf(pieces, cells), cells: pick(cells, positions) });
        }
        yield wanted(lines);
      }
      if (prose.length > 0)
        this.restrictions.push(
          `${prose.length} lines of running text are not among the records, such as ${JSON.stringify(prose[0])}.`,
        );
    } finally {
      if (!stay) await this.restore();
    }
  }

  /** Brings a line into view, and returns its cells with the element of each that can be seen beside `column`. */
  async reveal(row: number, column?: Column): Promise<{ shown: Line['cells']; elements: (Element | undefined)[] }> {
    const inView = (top: number): boolean =>
      row - top >= this.firstBodyRow && this.element.children.some(({ cell }) => cell?.row === row - top);
    if (!(await scrollUntil(this.driver, this.id, row - this.firstBodyRow - OVERLAP, inView)))
      throw new SapError(cannotScroll(this.driver, row));
    const screenRow = row - topOf(this.element);
    const shown = cellsOf((await this.readPage()).get(screenRow) ?? [], this.headings);
    const at = column ? (this.headings[this.columns.indexOf(column)]?.at ?? 0) : 0;
    await this.scrollSideways(at < this.sideways.width / 2 ? 0 : Math.min(at - this.frozenTo, this.sideways.maximum));
    const elements: (Element | undefined)[] = [];
    for (const piece of (await this.view()).get(screenRow) ?? [])
      elements[columnOf(piece, this.headings)] ??= piece.element;
    return { shown, elements };
  }

  private async readFirstPage(): Promise<Page> {
    const isAtTop = await scrollUntil(this.driver, this.id, 0, (top) => top === 0);
    if (!isAtTop) this.gaps.push(`${cannotScroll(this.driver, 0)} Earlier lines were not read.`);
    return this.readPage();
  }

  private async findColumns(): Promise<void> {
    const page = await this.readFirstPage();
    this.firstPage = page;
    const coloured = colouredHeading(page);
    const rules = this.element.children.flatMap(({ cell, text }) => (cell && /[-_=]{4}/.test(text) ? cell.row : []));
    const rows = coloured.length > 0 ? coloured : plainHeading(page, new Set(rules));
    const block = rows.map((row) => page.get(row) ?? []);
    this.lastHeadingRow = rows.at(-1) ?? -1;
    if (coloured.length === 0 && page.size > 0) {
      const taken = block[0]
        ? `The line ${JSON.stringify(textOfLine(block[0]))} was taken for it`
        : 'Columns are told by position, and titles may be among the records';
      this.restrictions.push(`The list marks no heading. ${taken}.`);
    }
    if (block.length > 1)
      this.gaps.push(
        `The heading has ${block.length} lines, so one record may stand on several. Each line is given as a record.`,
      );
    this.headingTexts = new Set(block.map(textOfLine));

    const titled = block.toSorted((a, b) => b.length - a.length)[0] ?? [];
    const body = [...page].filter(([row]) => row > this.lastHeadingRow);
    this.firstBodyRow = body[0]?.[0] ?? 0;
    const { headings, columns } = columnsOf(
      titled,
      body.map(([, line]) => line),
    );
    this.headings = headings;
    this.columns = columns;
  }

  /** Each line below the heading once, as `[row, pieces]`. */
  private async *pages(): AsyncGenerator<[number, Piece[]][]> {
    let page = this.firstPage ?? (await this.readFirstPage());
    this.firstPage = undefined;
    for (let last: [number, Piece[]] = [-1, []]; ; page = await this.readPage()) {
      const { top = 0, lastTop = 0, rows = 0 } = this.element.extent ?? {};
      const body = [...page]
        .filter(([row]) => row > this.lastHeadingRow)
        .map(([row, line]): [number, Piece[]] => [row + top, line]);
      // The last line read must be on this page too, or some may have been skipped.
      if (last[1].length > 0 && textOfLine(page.get(last[0] - top)) !== textOfLine(last[1])) {
        return void this.gaps.push(
          `The pages of the list do not join after line ${last[0] + 1}. Later lines were not read.`,
        );
      }
      const fresh = body.filter(([row]) => row > last[0]);
      yield fresh;
      last = fresh.at(-1) ?? [Math.max(last[0], top + this.firstBodyRow), []];
      this.driver.work.progress(last[0], rows, 'lines read');
      this.driver.work.signal.throwIfAborted();
      if (top >= lastTop) return;
      const next = Math.max(top + 1, last[0] - this.firstBodyRow - OVERLAP + 1);
      if (!(await scrollUntil(this.driver, this.id, next, (reached) => reached > top && reached <= next))) {
        return void this.gaps.push(`${cannotScroll(this.driver, last[0] + 1)} Later lines were not read.`);
      }
    }
  }

  /** Sweeps from side to side in steps of half a window, so that any cell up to that wide is once seen whole. */
  private async readPage(): Promise<Page> {
    const { maximum, width } = this.sideways;
    const step = Math.max(1, Math.floor((width - this.frozenTo) / 2));
    const stops = [...Array.from({ length: Math.ceil(maximum / step) }, (_, index) => index * step), maximum];
    const page: Page = new Map();
    for (const stop of this.left === maximum && this.headings.length > 0 ? stops.toReversed() : stops) {
      const cut = 'The list is wider than the window and does not scroll sideways, so columns are missing or cut.';
      if (!(await this.scrollSideways(stop)) && !this.gaps.includes(cut)) this.gaps.push(cut);
      if (this.headings.length === 0 && this.left > 0) this.noteFrozenColumns(page);
      for (const [row, pieces] of await this.view()) page.set(row, merge(page.get(row) ?? [], pieces));
    }
    return new Map([...page].sort(([a], [b]) => a - b));
  }

  private noteFrozenColumns(leftmost: Page): void {
    for (const { cell, text, color } of this.element.children) {
      const stayed =
        cell &&
        color === Color.heading &&
        leftmost.get(cell.row)?.some((piece) => piece.at === cell.column && piece.text === text.trimEnd());
      if (stayed) this.frozenTo = Math.max(this.frozenTo, cell.column + text.length);
    }
  }

  private async view(): Promise<Page> {
    const elements = this.element.children.filter((child) => child.cell && !isDecoration(child));
    await readTicks(this.driver, elements);
    const page: Page = new Map();
    for (const element of elements) {
      const { row = 0, column = 0 } = element.cell ?? {};
      const piece = {
        at: column < this.frozenTo ? column : column + this.left,
        text: element.text.trimEnd(),
        color: element.color,
        element,
      };
      page.set(row, [...(page.get(row) ?? []), piece]);
    }
    return page;
  }

  private async scrollSideways(position: number): Promise<boolean> {
    if (position === this.left) return true;
    if (!(await scroll(this.driver, this.id, position, HORIZONTAL))) return false;
    const batch = new Batch();
    const landed = batch.find(this.id).get(HORIZONTAL).get('Position');
    await this.driver.read(batch);
    this.left = landed.number;
    return this.left === position;
  }

  private async restore(): Promise<void> {
    await this.scrollSideways(this.start.left).catch(() => {});
    await restoreScroll(this.driver, this.id, this.start.top);
  }
}

function pick(cells: Line['cells'], positions: number[]): Line['cells'] {
  return positions.map((position) => cells[position] ?? '');
}
