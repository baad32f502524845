import { Code } from '../../../bridge/errors.ts';
import { invalid, raise } from '../automation/errors.ts';
import {
  action,
  constants,
  type Members,
  part,
  property,
  query,
  type Subject,
  writable,
} from '../automation/members.ts';
import type { Field } from '../server/screen.ts';
import { plain } from './common-members.ts';
import type { Element } from './element.ts';

const topRow = ({ widget }: Element): number => widget.vertical?.position ?? 0;
const visibleRows = (self: Element): number => Number(self.read('VisibleRowCount', 0));

function cellAt(self: Element, row: number, column: number): Element | undefined {
  return self.children.find(({ widget }) => widget.id.endsWith(`[${column},${row}]`));
}

function cellsOf(self: Element, matches: RegExp): Members<unknown> {
  const cells = self.children.filter(({ widget }) => matches.test(widget.id));
  const at = query('i', (_, index) => cells[index] ?? raise(Code.indexNotFound));
  return { ...constants({ Count: cells.length, Length: cells.length }), ElementAt: at, Item: at };
}

function tableRow(self: Element, absolute: number): Subject {
  const selected = self.widget.table?.selected ?? new Set();
  const members: Members<unknown> = {
    ...cellsOf(self, new RegExp(`,${absolute - topRow(self)}]$`)),
    ...constants({ Selectable: true, Type: 'GuiTableRow' }),
    Selected: writable(
      'b',
      () => selected.has(absolute),
      (_, on) => (self.covered ? invalid() : on ? selected.add(absolute) : selected.delete(absolute)),
    ),
  };
  return part('GuiTableRow', members, `.GetAbsoluteRow(${absolute})`);
}

function tableColumn(self: Element, { label, description = label, length }: Field, index: number): Subject {
  const { dialog } = self;
  return part('GuiTableColumn', {
    ...cellsOf(self, new RegExp(`\\[${index},\\d+]$`)),
    ...constants({ Title: dialog.say(label), Tooltip: dialog.say(description), Type: 'GuiTableColumn' }),
    ...constants({
      Fixed: index === 0,
      Selected: self.widget.table?.selectedColumns.has(index) ?? false,
      Width: length,
    }),
  });
}

/** The cursor's column or visible row, from the `[column,row]` that ends a cell's ID. */
function cursorIndex({ dialog, widget }: Element, position: 1 | 2): number {
  const cell = widget.children?.find((child) => child === dialog.cursor);
  return Number(/\[(\d+),(\d+)]$/.exec(cell?.id ?? '')?.[position] ?? -1);
}

export const tableControl: Members<Element> = {
  ...plain({ RowCount: 0, VisibleRowCount: 0, TableFieldName: '', RowSelectMode: 2, ColSelectMode: 0 }),
  CurrentCol: property((self) => cursorIndex(self, 1)),
  CurrentRow: property((self) => cursorIndex(self, 2)),
  Columns: property((self) => self.widget.table?.columns.map((field, index) => tableColumn(self, field, index)) ?? []),
  Rows: property((self) => Array.from({ length: visibleRows(self) }, (_, row) => tableRow(self, topRow(self) + row))),
  SelectAllColumns: action('', ({ widget: { table } }) => {
    for (const index of table?.columns.keys() ?? []) table?.selectedColumns.add(index);
  }),
  DeselectAllColumns: action('', ({ widget }) => widget.table?.selectedColumns.clear()),
  GetCell: query('ii', (self, row, column) => cellAt(self, row, column) ?? invalid()),
  GetAbsoluteRow: query('i', (self, row) => {
    const visible = row >= topRow(self) && row < topRow(self) + visibleRows(self);
    const exists = row >= 0 && row < Number(self.read('RowCount', 0));
    return visible || (exists && self.dialog.options['absolute-row'] === 'works') ? tableRow(self, row) : invalid();
  }),
};
