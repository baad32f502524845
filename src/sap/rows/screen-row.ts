// Rows whose cells are ordinary elements of the screen, which exist only while the row is in view.
import { applyWrites, type FieldInput, mayFlush, prepareWrites } from '../actions/fields.ts';
import { click } from '../actions/press.ts';
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { Element } from '../screen/model.ts';
import type { List } from '../tables/list.ts';
import { cannotScroll } from '../tables/scrolling.ts';
import type { Column } from '../tables/table.ts';
import { shownOf, type TableControl } from '../tables/table-control.ts';
import { checkKey, type Found, type Row, rowLabel } from './row.ts';

type Cells = (Element | undefined)[];

abstract class ScreenRow<T extends TableControl | List> implements Row {
  constructor(
    protected readonly driver: Driver,
    protected readonly table: T,
    protected found: Found,
  ) {}

  abstract select(how: boolean | 'only'): Promise<void>;

  /** Brings the row into view, makes sure that it is still the one that was found, and returns its cells by column. */
  protected abstract reveal(column?: Column): Promise<Cells>;

  async set(inputs: [Column, FieldInput][]): Promise<(string | boolean)[]> {
    const group = rowLabel(this.found);
    const shown: (string | boolean)[] = [];
    while (shown.length < inputs.length) {
      const pending = inputs.slice(shown.length);
      const cells = await this.reveal(pending[0]?.[0]);
      const writes = await prepareWrites(
        this.driver,
        pending.map(([column, input]) => [labelled(this.cellIn(cells, column), column, group), input]),
      );
      const now = writes.slice(0, writes.findIndex(({ field }) => mayFlush(field)) + 1 || undefined);
      await applyWrites(
        this.driver,
        now,
        this.found.key.flatMap(([column]) => cells[this.table.columns.indexOf(column)] ?? []),
      );
      shown.push(...now.map((write) => write.shown));
      const changed = pending.slice(0, now.length).map(([column]) => column);
      this.found = { ...this.found, key: this.found.key.filter(([column]) => !changed.includes(column)) };
    }
    return shown;
  }

  async open(column?: Column): Promise<void> {
    const cells = await this.reveal(column);
    const cell = column
      ? this.cellIn(cells, column)
      : cells.find((cell) => cell?.kind === 'field' || cell?.kind === 'text');
    if (!cell) throw new SapError('The row has no cell that can be opened.');
    await click(this.driver, cell);
  }

  protected expectWhole(): void {
    const { gaps } = this.table;
    if (gaps.length > 0) throw new SapError(`${gaps.join(' ')} So other rows may still be selected.`);
  }

  private cellIn(cells: Cells, column: Column): Element {
    const cell = cells[this.table.columns.indexOf(column)];
    if (cell) return cell;
    throw new SapError(`Row ${this.found.row + 1} has no cell in the column ${column.name}.`);
  }
}

/** So that errors and the question name a cell as a person would. */
export function labelled(cell: Element, { title, name }: Column, group?: string): Element {
  return { ...cell, label: title || name, group };
}

export class TableRow extends ScreenRow<TableControl> {
  async select(how: boolean | 'only'): Promise<void> {
    if (how === 'only') {
      for await (const rows of this.table.pages(true, true)) {
        await this.mark(
          rows.filter(({ row, selected }) => selected && row !== this.found.row).map(({ row }) => row),
          false,
        );
      }
      this.expectWhole();
    }
    await this.reveal();
    await this.mark([this.found.row], how !== false);
  }

  protected async reveal(): Promise<Cells> {
    const { table, found } = this;
    if (!(await table.reveal(found.row)))
      throw new SapError(`${cannotScroll(this.driver, found.row)} Nothing was changed.`);
    const cells = (await table.visibleRows()).find(({ row }) => row === found.row)?.cells ?? [];
    checkKey(found, (column) => shownOf(cells[table.columns.indexOf(column)]));
    return cells;
  }

  private async mark(rows: number[], selected: boolean): Promise<void> {
    if (rows.length === 0) return;
    const batch = new Batch();
    const control = batch.find(this.table.element.id);
    for (const row of rows) {
      const line = control.get('GetAbsoluteRow', row);
      line.set('Selected', selected);
      line.assert('Selected', selected);
    }
    const { history } = this.driver.session;
    await this.driver.act({ kind: 'edit', label: rowLabel(this.found), selects: true }, batch, () =>
      history.noteMarks(this.table.element, rows, selected),
    );
  }
}

export class ListRow extends ScreenRow<List> {
  /** By the line's checkbox. Without one, the cursor is the selection. */
  async select(how: boolean | 'only'): Promise<void> {
    const cells = await this.reveal();
    const column = this.table.columns[cells.findIndex((cell) => cell?.kind === 'checkbox')];
    if (!column) {
      const batch = new Batch();
      batch.find(cells.find(Boolean)?.id ?? '').call('SetFocus');
      return this.driver.act({ kind: 'navigate', label: rowLabel(this.found) }, batch);
    }
    if (how === 'only') {
      const ticked: number[] = [];
      for await (const page of this.table.lines([column], { stay: true }))
        ticked.push(...page.filter(({ cells }) => cells[0] === true).map(({ row }) => row));
      this.expectWhole();
      for (const row of ticked)
        await new ListRow(this.driver, this.table, { row, key: [[column, true]] }).set([[column, false]]);
    }
    await this.set([[column, how !== false]]);
  }

  protected async reveal(column?: Column): Promise<Cells> {
    const { shown, elements } = await this.table.reveal(this.found.row, column);
    checkKey(this.found, (key) => shown[this.table.columns.indexOf(key)]);
    return elements;
  }
}
