import { isError, type Value } from '../../../bridge/protocol.ts';
import { Batch, type Handle, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { describeGrid, type GridColumn, type Shape } from './grid-shape.ts';
import { type Column, type Line, numbered, type Reading, range, type Shown, type Table } from './table.ts';

/** About what one request should carry: enough to hide its cost, little enough to cancel promptly. */
const CELLS_A_REQUEST = 3000;
const CHANGED = 'The grid changed while it was being read. Read it again.';

/** An ALV grid. Rows that were never scrolled to read as blanks without an error, so only rows in view are read. */
export class Grid implements Table {
  readonly kind = 'grid';
  readonly gaps: string[] = [];
  readonly lineCount: number;
  /** The total lines that have come to light so far. */
  readonly totalRows = new Set<number>();
  /** Under read-only scripting, the columns in which nothing was found. */
  private blankColumns: string[] = [];
  private closedRows: number[] = [];

  private constructor(
    private readonly driver: Driver,
    readonly id: string,
    readonly columns: GridColumn[],
    readonly shape: Shape,
  ) {
    this.lineCount = shape.lineCount;
  }

  static async open(driver: Driver, id: string): Promise<Grid> {
    const { columns, shape } = await describeGrid(driver, id);
    return new Grid(driver, id, columns, shape);
  }

  get restrictions(): string[] {
    const { shape, closedRows, blankColumns } = this;
    return [
      shape.filtered.length > 0 && `A filter on ${shape.filtered.join(', ')} hides records.`,
      closedRows.length > 0 &&
        `Closed subtotal groups hide records, at line ${numbered(closedRows)}. Expand them in SAP GUI.`,
      blankColumns.length > 0 &&
        `${blankColumns.join(', ')} read as empty in every row. SAP GUI may not have loaded them, and read-only scripting forbids scrolling to them.`,
    ].filter((sentence) => sentence !== false);
  }

  async *lines(columns: Column[], { skip = 0, stay, from, until = Infinity }: Reading = {}): AsyncGenerator<Line[]> {
    const start = from ?? (await this.rowAfter(skip));
    const end = Math.min(until, this.lineCount);
    yield* this.driver.session.scriptingReadOnly
      ? this.loadedLines(columns, start, end)
      : this.scrolledLines(columns, start, end, stay);
    await this.noteClosedGroups();
  }

  /** The total level of these rows, which SAP GUI knows without loading them. */
  async levels(rows: number[]): Promise<number[]> {
    const levels: number[] = [];
    for (let from = 0; from < rows.length; from += CELLS_A_REQUEST) {
      const batch = new Batch();
      const answer = batch.find(this.id).read('GetRowTotalLevel', { each: [rows.slice(from, from + CELLS_A_REQUEST)] });
      await this.driver.read(batch);
      levels.push(...answer.list.map((value, index) => this.levelOf(rows[from + index] ?? 0, value)));
    }
    return levels;
  }

  /** Looks at the total lines that have come to light so far. */
  async noteClosedGroups(): Promise<void> {
    const rows = [...this.totalRows].sort((a, b) => a - b);
    if (rows.length === 0) return;
    const batch = new Batch();
    const expanded = batch.find(this.id).read('IsTotalRowExpanded', { each: [rows] });
    await this.driver.read(batch);
    this.closedRows = rows.filter((_, index) => expanded.list[index] === false);
  }

  /** Scrolls to each of `tops` in one request, and reads as many as `size` rows there, if they came into view. */
  async pagesAt(tops: number[], columns: Column[], size = this.shape.pageSize): Promise<Line[][]> {
    const { lineCount, pageSize } = this.shape;
    const batch = new Batch();
    const control = batch.find(this.id);
    const pages = tops.map((top) => {
      control.set('FirstVisibleRow', top);
      return {
        landed: control.get('FirstVisibleRow'),
        lines: this.ask(control, range(top, Math.min(top + size, lineCount)), columns),
      };
    });
    const count = control.get('RowCount');
    await this.driver.scrollControl(batch);
    if (count.number !== lineCount) throw new SapError(CHANGED);
    return pages.map(({ landed, lines }) =>
      lines().filter(({ row }) => row >= landed.number && row < landed.number + pageSize),
    );
  }

  async rowsInView(columns: Column[], most: number): Promise<Line[]> {
    const { firstRow, pageSize, lineCount } = this.shape;
    await this.showColumns(columns);
    const batch = new Batch();
    const lines = this.ask(
      batch.find(this.id),
      range(firstRow, Math.min(firstRow + Math.min(most, pageSize), lineCount)),
      columns,
    );
    await this.driver.read(batch);
    return lines();
  }

  /** A wide grid may load a column only once it has been in view. Frozen ones, at the left, cannot be scrolled to. */
  async showColumns(columns: Column[]): Promise<void> {
    const batch = new Batch();
    const control = batch.find(this.id);
    for (const { name } of this.columns.slice(1).reverse()) {
      if (columns.some((wanted) => wanted.name === name)) control.set('FirstVisibleColumn', name);
    }
    if (batch.handles.length > 1) await this.driver.scrollControl(batch).catch(() => {});
  }

  async restoreScroll(): Promise<void> {
    const batch = new Batch();
    const control = batch.find(this.id);
    control.set('FirstVisibleRow', this.shape.firstRow);
    if (this.shape.firstColumn) control.set('FirstVisibleColumn', this.shape.firstColumn);
    // A failure here must not hide the read's own result.
    await this.driver.scrollControl(batch).catch(() => {});
  }

  private async rowAfter(records: number): Promise<number> {
    let row = 0;
    for (let left = records; left > 0 && row < this.lineCount; ) {
      const levels = await this.levels(range(row, Math.min(row + left, this.lineCount)));
      row += levels.length;
      left -= levels.filter((level) => level === 0).length;
    }
    return row;
  }

  private async *scrolledLines(columns: Column[], start: number, end: number, stay?: boolean): AsyncGenerator<Line[]> {
    const { lineCount, pageSize } = this.shape;
    if (start >= end) return;
    const mostPages = Math.max(1, Math.floor(CELLS_A_REQUEST / (pageSize * (columns.length + 1))));
    let first: Line | undefined;
    try {
      await this.showColumns(columns);
      // Few pages at first, since most reads want only the beginning.
      for (let row = start, pages = 1; row < end; pages = Math.min(pages * 2, mostPages)) {
        this.driver.work.signal.throwIfAborted();
        const tops = range(0, pages)
          .map((page) => row + page * pageSize)
          .filter((top) => top < end);
        const read = (await this.pagesAt(tops, columns, Math.min(pageSize, end - row))).flat();
        const lines = read.filter((line, index) => line.row === row + index && line.row < end);
        if (lines.length === 0) return void this.gaps.push(`The grid does not scroll to line ${row + 1}.`);
        first ??= lines[0];
        row += lines.length;
        this.driver.work.progress(row, lineCount, 'lines read');
        yield lines;
      }
      // A person who sorts meanwhile leaves the row count as it is.
      if (end - start <= pageSize) return;
      const [again] = (await this.pagesAt([start], columns, 1)).flat();
      if (JSON.stringify(again?.cells) !== JSON.stringify(first?.cells)) throw new SapError(CHANGED);
    } finally {
      if (!stay) await this.restoreScroll();
    }
  }

  /** Without scrolling: the rows in view, and those around them that are plainly loaded. */
  private async *loadedLines(columns: Column[], start: number, end: number): AsyncGenerator<Line[]> {
    const { pageSize, firstRow } = this.shape;
    const positions = columns.map(({ name }) => this.columns.findIndex((column) => column.name === name));
    let read = 0;
    let blank = positions;
    for (let top = start; top < end; top += pageSize) {
      this.driver.work.signal.throwIfAborted();
      const batch = new Batch();
      const lines = this.ask(batch.find(this.id), range(top, Math.min(top + pageSize, end)), this.columns);
      await this.driver.read(batch);
      const loaded = lines().filter(
        (line) => (line.row >= firstRow && line.row < firstRow + pageSize) || isLoaded(line),
      );
      if (loaded.length === 0 && top > firstRow) break;
      read += loaded.length;
      blank = blank.filter((position) => loaded.every(({ cells }) => !cells[position]));
      if (read > 0) this.blankColumns = blank.map((position) => this.columns[position]?.name ?? '');
      yield loaded.map((line) => ({ ...line, cells: positions.map((position) => line.cells[position] ?? null) }));
    }
    const missing = end - start - read;
    if (missing > 0)
      this.gaps.push(
        `${missing} lines are not loaded in SAP GUI, and this system's read-only scripting forbids scrolling to them.`,
      );
  }

  private ask(control: Handle, rows: number[], columns: Column[]): () => Line[] {
    const levels = control.read('GetRowTotalLevel', { each: [rows] });
    const cells = control.read('GetCellValue', { each: [rows, columns.map(({ name }) => name)] });
    return () =>
      rows.map((row, index) => ({
        row,
        level: this.levelOf(row, levels.list[index]),
        cells: cells.list.slice(index * columns.length, (index + 1) * columns.length).map(shownOf),
        selected: this.shape.selectedRows.has(row),
      }));
  }

  private levelOf(row: number, answer: Value | undefined): number {
    const level = typeof answer === 'number' ? answer : 0;
    if (level > 0) this.totalRows.add(row);
    return level;
  }
}

/** An icon reads as `@5B\QCleared@`, of which only the tooltip means anything. */
export function shownOf(value: Value): Shown {
  if (isError(value)) return null;
  const text = textOf(value).trim();
  return text.startsWith('@') ? text.replace(/^@\w\w\\Q([^@]*)@/, '$1 ').trim() : text;
}

function isLoaded({ row, cells }: Line): boolean {
  const handle = String(row + 1).padStart(10, '0');
  return cells.some((cell) => cell && cell !== handle);
}
