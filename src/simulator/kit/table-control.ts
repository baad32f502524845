// A table control has elements for its visible rows only, and the application decides which those are.
import type { Dialog } from '../server/dialog.ts';
import { type Area, type Field, ROW, type Values, type Widget } from '../server/screen.ts';
import { container } from './containers.ts';
import { input } from './fields.ts';

export interface TableLayout {
  program: string;
  name: string;
  /** One row of it goes to the heading. */
  at: Area;
  columns: Field[];
  /** Blank rows follow the records, ready for input. Otherwise the padding has no cells. */
  acceptsNew?: boolean;
  lockedIn?: (record: Values, field: Field) => boolean;
  open?: (record: Values) => void;
}

export function isBlank(record: Values): boolean {
  return Object.values(record).every((value) => value === '');
}

export class TableControl {
  top = 0;
  readonly selected = new Set<number>();
  private readonly selectedColumns = new Set<number>();

  constructor(
    private readonly dialog: Dialog,
    /** Includes the blank rows that have been on the screen. */
    readonly rows: Values[],
  ) {}

  get records(): Values[] {
    return this.rows.filter((row) => !isBlank(row));
  }

  get selectedRecords(): Values[] {
    return this.rows.filter((row, index) => this.selected.has(index) && !isBlank(row));
  }

  widget(layout: TableLayout): Widget {
    const { program, name, at, columns, acceptsNew } = layout;
    const visible = at.height - 1;
    const filled = this.rows.findLastIndex((row) => !isBlank(row)) + 1;
    while (acceptsNew && this.rows.length < this.top + visible) this.rows.push({});
    const maximum = Math.max(this.top, acceptsNew ? filled : filled - 1);
    const mode = this.dialog.options['table-scroll'];
    const scroll = (wanted: number): void => {
      // Where nothing can be added, the application keeps the last page full.
      const furthest = acceptsNew ? maximum : filled - visible;
      this.top = Math.max(0, Math.min(furthest, mode === 'short' ? wanted - Math.min(2, visible - 1) : wanted));
    };
    const cells = this.rows.slice(this.top, this.top + visible).map((record, row) => this.cells(layout, record, row));
    // SAP lists the cells column by column.
    const children = columns.map((_, column) => cells.map((row) => row[column]));
    const widget = container('GuiTableControl', 'tbl', program + name, at, children);
    Object.assign(widget.props, { RowCount: maximum + visible, VisibleRowCount: visible, TableFieldName: name });
    return {
      ...widget,
      table: { columns, selected: this.selected, selectedColumns: this.selectedColumns },
      vertical: { position: this.top, maximum, pageSize: visible, scroll: mode === 'raises' ? undefined : scroll },
    };
  }

  private cells({ columns, lockedIn, open }: TableLayout, record: Values, row: number): Widget[] {
    const underscores = this.dialog.options['table-blanks'] === 'underscores' && isBlank(record);
    let column = 2;
    return columns.map((declared, index) => {
      const field = lockedIn?.(record, declared) ? { ...declared, locked: true } : declared;
      const width = Math.max(6, Math.min(field.length, 24));
      const cell = input(field, record, { row, column }, width);
      column += width + 1;
      cell.props.Top = (row + 1) * ROW;
      if (underscores && cell.type.endsWith('TextField')) cell.props.Text = '_'.repeat(field.length);
      return { ...cell, id: `${cell.id}[${index},${row}]`, pick: open && (() => isBlank(record) || open(record)) };
    });
  }
}
