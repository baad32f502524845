// The server's side of an ALV grid.
import type { Item } from '../controls/control.ts';
import { Grid, type GridColumn, type GridSource } from '../controls/grid.ts';
import { gridMembers } from '../controls/grid-members.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Text } from '../server/text.ts';
import { type AlvColumn, type Cells, type Line, type Order, sorted, withTotals } from './alv-lines.ts';
import { matcher, type Range } from './ranges.ts';

export interface AlvSettings {
  title?: Text;
  columns: AlvColumn[];
  records: number[];
  cells: Cells;
  /** Sorts by this column, and adds subtotals for it. */
  groupBy?: string;
  visibleRows?: number;
  write?: (record: number, column: string, value: string) => void;
  open?: (record: number) => void;
}

const XML_TYPES: Partial<Record<string, string>> = {
  amount: 'decimal',
  quantity: 'decimal',
  date: 'date',
  time: 'time',
};

export class Alv implements GridSource {
  readonly title: Text;
  readonly visibleRows: number;
  readonly grid: Grid;
  toolbar: Item[] = [];
  contextMenu: Item[] = [];
  filters = new Map<string, Range[]>();
  order: Order | undefined;
  /** The columns of the current layout. */
  shown: AlvColumn[];
  private lines: Line[] = [];
  private readonly byName: Map<string, AlvColumn>;
  private readonly closed = new Set<string>();

  constructor(
    readonly dialog: Dialog,
    readonly settings: AlvSettings,
  ) {
    const { title = '', visibleRows = 20, columns, records, cells, groupBy } = settings;
    this.title = title;
    this.visibleRows = visibleRows;
    this.shown = columns;
    this.byName = new Map(columns.map((column) => [column.name, column]));
    const [first] = records;
    if (dialog.options['grid-groups'] === 'one-closed' && groupBy && first !== undefined)
      this.closed.add(cells(first, groupBy));
    this.arrange();
    this.grid = new Grid(dialog, this, gridMembers);
  }

  private get orders(): Order[] {
    const group = this.byName.get(this.settings.groupBy ?? '');
    const own = this.order ? [this.order] : [];
    return group && group !== this.order?.column ? [{ column: group, descending: false }, ...own] : own;
  }

  private arrange(): void {
    const { cells, groupBy } = this.settings;
    let { records } = this.settings;
    for (const [name, ranges] of this.filters) {
      const accepts = matcher(ranges, XML_TYPES[this.byName.get(name)?.kind ?? ''] === 'decimal');
      records = records.filter((record) => accepts(cells(record, name)));
    }
    this.lines = withTotals(sorted(records, cells, this.orders), cells, this.shown, groupBy, this.closed);
  }

  refresh(): void {
    this.arrange();
    this.grid.refresh();
  }

  /** The selected column, or else the one that has the cursor. */
  get currentColumn(): AlvColumn | undefined {
    return this.byName.get(this.grid.selectedColumns[0] ?? this.grid.current.column);
  }

  get columns(): GridColumn[] {
    return this.shown.map((column) => {
      const order = this.orders.find((one) => one.column === column);
      return {
        name: column.name,
        title: column.label,
        type: XML_TYPES[column.kind ?? ''] ?? 'string',
        length: column.length,
        cell: column.kind === 'check' ? 'CheckBox' : column.kind === 'button' ? 'Button' : undefined,
        hotspot: column.hotspot !== undefined && column.kind !== 'button',
        editable: column.editable,
        key: column.key,
        sort: order && (order.descending ? 'Descending' : 'Ascending'),
        filtered: this.filters.has(column.name),
        totalled: column.currency !== undefined,
        hasHelp: column.help !== undefined,
      };
    });
  }

  get rowCount(): number {
    return this.lines.length;
  }

  private internal(row: number, name: string): string {
    const line = this.lines[row];
    return typeof line === 'number' ? this.settings.cells(line, name) : (line?.values[name] ?? '');
  }

  value(row: number, name: string): string {
    return this.dialog.notation.output(this.byName.get(name) ?? {}, this.internal(row, name));
  }

  totalLevel(row: number): number {
    const line = this.lines[row];
    return typeof line === 'object' ? line.level : 0;
  }

  private groupAt(row: number): string | undefined {
    const line = this.lines[row];
    return typeof line === 'object' ? line.group : undefined;
  }

  isExpanded(row: number): boolean {
    const group = this.groupAt(row);
    return group === undefined || !this.closed.has(group);
  }

  toggleTotal(row: number): void {
    const group = this.groupAt(row);
    if (group !== undefined && !this.closed.delete(group)) this.closed.add(group);
    this.refresh();
  }

  private withCell(row: number, name: string, act: (record: number, column: AlvColumn) => void): void {
    const line = this.lines[row];
    const column = this.byName.get(name);
    if (typeof line === 'number' && column) act(line, column);
  }

  modify(row: number, name: string, text: string): void {
    this.withCell(row, name, (record, column) =>
      this.settings.write?.(record, name, this.dialog.notation.input(column, text)),
    );
  }

  open(row: number, name: string): void {
    this.withCell(row, name, (record, { hotspot }) => (hotspot ?? this.settings.open)?.(record));
  }

  valueHelp(row: number, name: string): void {
    this.withCell(row, name, (record, { help, editable }) =>
      help?.(this.dialog, this.internal(row, name), (value) => editable && this.settings.write?.(record, name, value)),
    );
  }
}
