import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { readHeadings } from '../screen/headings.ts';
import { type Element, fieldValue, isField, isSwitch } from '../screen/model.ts';
import { DATE_LENGTH } from '../values/date.ts';
import { cannotScroll, current, restoreScroll, scrollUntil, topOf } from './scrolling.ts';
import { type Column, type Line, named, type Reading, range, type Shown, skipper, type Table } from './table.ts';

/** A row in view: its cells by column, of which any may be missing. */
export interface VisibleRow {
  row: number;
  cells: (Element | undefined)[];
  selected?: boolean;
}

/** A dynpro table. Its row count includes padding, so only reading tells how many records it has. */
export class TableControl implements Table {
  readonly kind = 'table';
  readonly gaps: string[] = [];
  readonly restrictions: string[] = [];

  private constructor(
    private readonly driver: Driver,
    readonly id: string,
    readonly columns: Column[],
  ) {}

  static async open(driver: Driver, element: Element): Promise<TableControl> {
    const headings = named(await readHeadings(driver, element));
    const batch = new Batch();
    const samples = headings.map((_, column) => element.children.find(({ cell }) => cell?.column === column));
    const facts = samples.map((cell) => {
      const field = cell?.kind === 'field' ? batch.find(cell.id) : undefined;
      return (
        field && {
          length: field.get('MaxLength'),
          numerical: cell?.type === 'GuiTextField' ? field.get('Numerical') : undefined,
        }
      );
    });
    await driver.read(batch);
    const columns = headings.map((heading, index): Column => {
      const { length, numerical } = facts[index] ?? {};
      const mayBeDate = length && (length.optional?.number || DATE_LENGTH) === DATE_LENGTH;
      return { ...heading, type: numerical?.optional?.flag ? 'numeric' : mayBeDate ? 'unknown' : 'text' };
    });
    return new TableControl(driver, element.id, columns);
  }

  get element(): Element {
    return current(this.driver, this.id);
  }

  get takesInput(): boolean {
    return this.element.children.some(({ kind, changeable }) => kind === 'field' && changeable);
  }

  get lineCount(): number {
    return this.element.extent?.rows ?? 0;
  }

  async *lines(columns: Column[], reading: Reading = {}): AsyncGenerator<Line[]> {
    const { skip, stay, withSelection, from = 0, dropdownKeys } = reading;
    const positions = columns.map((column) => this.columns.indexOf(column));
    const wanted = skipper(skip);
    for await (const rows of this.pages(stay, withSelection, from)) {
      const records = rows.filter(({ row, cells }) => row >= from && cells.some(hasContent));
      yield wanted(
        records.map(({ row, cells, selected }) => ({
          row,
          level: 0,
          selected,
          cells: positions.map((position) => shownOf(cells[position], dropdownKeys)),
          keys: positions.map((position) => (cells[position]?.kind === 'dropdown' ? cells[position].key.trim() : null)),
        })),
      );
    }
  }

  /** Every row once, padding included, up to the end or the first page that is all padding. */
  async *pages(stay?: boolean, withSelection?: boolean, from = 0): AsyncGenerator<VisibleRow[]> {
    const start = topOf(this.element);
    try {
      for (let next = Math.min(from, this.element.extent?.lastTop ?? 0), mayGoOn = true; ; ) {
        this.driver.work.signal.throwIfAborted();
        if (!(await this.reveal(next))) {
          const top = topOf(this.element);
          if (!mayGoOn) return;
          const missed = top > next ? `Rows ${next + 1} to ${top}` : 'Later rows';
          this.gaps.push(`${cannotScroll(this.driver, next)} ${missed} were not read.`);
          if (top <= next) return;
        }
        const inView = await this.visibleRows(withSelection);
        const rows = inView.filter(({ row }) => row >= next);
        yield rows;
        const { top = 0, lastTop = 0, rows: total = 0 } = this.element.extent ?? {};
        const last = rows.findLast(({ cells }) => cells.some(hasContent))?.row;
        next = top + inView.length;
        this.driver.work.progress(next, total, 'rows read');
        if (top >= lastTop || last === undefined) return;
        // The scrollbar usually ends at the last record, or at the first free row after it. It may also end a page earlier.
        const endsInPadding = last < next - 1;
        if (endsInPadding && (last === lastTop || last === lastTop - 1)) return;
        mayGoOn = next <= lastTop || (!endsInPadding && last !== lastTop);
      }
    } finally {
      if (!stay) await restoreScroll(this.driver, this.id, start);
    }
  }

  /** Brings a row into view, and says whether it came. */
  reveal(row: number): Promise<boolean> {
    const size = this.element.extent?.visibleRows ?? 0;
    return scrollUntil(this.driver, this.id, row, (top) => row >= top && row < top + size);
  }

  async visibleRows(withSelection?: boolean): Promise<VisibleRow[]> {
    const { element } = this;
    const top = topOf(element);
    const size = element.extent?.visibleRows ?? 0;
    const rows = range(top, top + size).map((row): VisibleRow => ({ row, cells: [] }));
    const batch = new Batch();
    const switches = element.children.flatMap((child) => {
      const cells = child.cell && rows[child.cell.row]?.cells;
      if (child.cell && cells) cells[child.cell.column] = child;
      return isSwitch(child) ? { child, selected: batch.find(child.id).get('Selected') } : [];
    });
    const control = withSelection ? batch.find(element.id) : undefined;
    const selections = rows.map(({ row }) => control?.get('GetAbsoluteRow', row).get('Selected'));
    await this.driver.read(batch);
    for (const { child, selected } of switches) child.selected = selected.flag;
    return rows.map((row, index) => ({ ...row, selected: selections[index]?.optional?.flag }));
  }
}

function hasContent(cell: Element | undefined): boolean {
  return cell !== undefined && cell.kind !== 'button' && Boolean(shownOf(cell));
}

export function shownOf(cell: Element | undefined, dropdownKey = false): Shown {
  if (!cell) return '';
  if (dropdownKey && cell.kind === 'dropdown' && !cell.secret) return cell.key.trim();
  return isField(cell) ? fieldValue(cell) : cell.text.trim();
}
