// The front end of an ALV grid, which holds only the rows that it has been scrolled to.
import { invalid } from '../automation/errors.ts';
import type { Members } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Text } from '../server/text.ts';
import { Control, type Item } from './control.ts';

export interface GridColumn {
  name: string;
  title: Text;
  /** An XML Schema name: `string`, `date`, `decimal`. */
  type: string;
  length: number;
  cell?: 'CheckBox' | 'Button';
  hotspot?: boolean;
  editable?: boolean;
  key?: boolean;
  sort?: 'Ascending' | 'Descending';
  filtered?: boolean;
  totalled?: boolean;
  hasHelp?: boolean;
}

/** The server's side of a grid. */
export interface GridSource {
  readonly title: Text;
  readonly columns: GridColumn[];
  readonly rowCount: number;
  readonly visibleRows: number;
  /** How many rows arrive with the screen. */
  readonly loadedRows?: number;
  readonly toolbar: Item[];
  readonly contextMenu: Item[];
  value(row: number, column: string): string;
  /** 0 for a record. */
  totalLevel?(row: number): number;
  isExpanded?(row: number): boolean;
  toggleTotal?(row: number): void;
  modify?(row: number, column: string, text: string): void;
  /** A click on a hotspot or button, or a double click. */
  open?(row: number, column: string): void;
  valueHelp?(row: number, column: string): void;
}

const VISIBLE_COLUMNS = 8;

export class Grid extends Control {
  readonly subType = 'GridView';
  readonly progId = 'SAPGUI.GridViewCtrl.1';
  firstRow = 0;
  firstColumn = 0;
  current = { row: 0, column: '' };
  selectedRows: number[] = [];
  selectedColumns: string[] = [];
  selectedCells: string[] = [];
  order: string[] = [];
  /** Typed into cells and not yet sent, by `row,column`. */
  readonly edits = new Map<string, string>();
  private byName = new Map<string, GridColumn>();
  private loaded = new Uint8Array();
  private readonly loadedColumns = new Set<string>();

  constructor(
    dialog: Dialog,
    readonly source: GridSource,
    readonly members: Members<Grid>,
  ) {
    super(dialog);
    this.refresh();
  }

  /** The server has changed the rows or columns, so the front end starts again from the top. */
  refresh(): void {
    const { columns, rowCount, visibleRows, loadedRows = 3 * visibleRows + 1 } = this.source;
    this.byName = new Map(columns.map((column) => [column.name, column]));
    this.order = [...new Set([...this.order, ...this.byName.keys()])].filter((name) => this.byName.has(name));
    this.loaded = new Uint8Array(rowCount).fill(1, 0, loadedRows);
    this.firstRow = 0;
    this.current = { row: rowCount > 0 ? 0 : -1, column: this.order[0] ?? '' };
    this.clearSelection();
    this.showColumns(0);
  }

  clearSelection(): void {
    this.selectedRows = [];
    this.selectedColumns = [];
    this.selectedCells = [];
  }

  column(name: string): GridColumn {
    return this.byName.get(name) ?? invalid();
  }

  row(index: number): number {
    return index >= 0 && index < this.loaded.length ? index : invalid();
  }

  totalLevel(row: number): number {
    this.row(row);
    return this.source.totalLevel?.(row) ?? 0;
  }

  /** The column as it applies to one row: total lines have no checkboxes, hotspots or input. */
  cell(row: number, name: string): Partial<GridColumn> {
    const column = this.column(name);
    return this.totalLevel(row) === 0 ? column : {};
  }

  /** A row that is not loaded does not raise. The first such row gives its handle, the others nothing. */
  value(row: number, name: string): string {
    this.column(name);
    if (!this.loaded[this.row(row)]) return this.loaded[row - 1] ? String(row + 1).padStart(10, '0') : '';
    if (this.dialog.options['grid-columns'] === 'lazy' && !this.loadedColumns.has(name)) return '';
    return (this.edits.size > 0 ? this.edits.get(`${row},${name}`) : undefined) ?? this.source.value(row, name);
  }

  isVisible(row: number): boolean {
    return row >= this.firstRow && row < this.firstRow + this.source.visibleRows;
  }

  scrollTo(row: number): void {
    const { visibleRows, rowCount } = this.source;
    const { options } = this.dialog;
    this.firstRow = Math.max(0, Math.min(row, rowCount - visibleRows));
    if (!this.loaded.subarray(this.firstRow, this.firstRow + visibleRows).includes(0)) return;
    this.dialog.requests++;
    if (options['grid-memory'] === 'evicts') this.loaded.fill(0);
    this.loaded.fill(1, this.firstRow, this.firstRow + visibleRows * options['grid-pages']);
  }

  showColumns(first: number): void {
    this.firstColumn = first;
    for (const name of this.order.slice(first, first + VISIBLE_COLUMNS)) this.loadedColumns.add(name);
  }

  moveTo(row: number, name: string): void {
    this.column(name);
    this.current = { row: row === -1 ? row : this.row(row), column: name };
    if (row >= 0 && !this.isVisible(row)) this.scrollTo(row);
  }

  /** On a row that is out of view, a click only scrolls. */
  click(row: number, name: string, accepts: (cell: Partial<GridColumn>) => boolean | undefined): void {
    if (!accepts(this.cell(row, name))) invalid();
    const visible = this.isVisible(row);
    this.moveTo(row, name);
    if (visible) this.send(() => this.source.open?.(row, name));
  }

  /** Hands typed cells to the server. */
  override flush(): void {
    for (const [cell, text] of this.edits) {
      const [row, name = ''] = cell.split(',');
      this.source.modify?.(Number(row), name, text);
      this.edits.delete(cell);
    }
  }

  picture(): string[][] {
    const names = this.order.slice(this.firstColumn);
    const count = Math.min(this.source.visibleRows, this.source.rowCount - this.firstRow);
    const rows = Array.from({ length: count }, (_, at) => names.map((name) => this.value(this.firstRow + at, name)));
    return [names.map((name) => this.dialog.say(this.column(name).title)), ...rows];
  }
}
