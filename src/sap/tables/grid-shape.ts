// What a grid says of itself before any row is read.
import { Batch, type Handle, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { type Column, type ColumnType, rowsOf } from './table.ts';

/** XML Schema names. `nonNegativeInteger` is a key of digits, and stays text. */
const NUMBER_TYPE = /^(decimal|double|float|integer|(unsigned)?(int|long|short|byte))$/i;

function typeOf(name: string): ColumnType {
  if (NUMBER_TYPE.test(name)) return 'decimal';
  return name === 'date' || name === 'time' ? name : 'text';
}

export interface GridColumn extends Column {
  /** Whether SAP's total lines hold its sum, and not an average, minimum or maximum. */
  summed: boolean;
}

export interface Shape {
  lineCount: number;
  pageSize: number;
  firstRow: number;
  firstColumn: string;
  selectedRows: Set<number>;
  /** The columns that have a filter. */
  filtered: string[];
}

export async function describeGrid(driver: Driver, id: string): Promise<{ columns: GridColumn[]; shape: Shape }> {
  const first = new Batch();
  const control = first.find(id);
  const order = control.read('ColumnOrder', { items: [] });
  const [rows, visible, firstRow] = [
    control.get('RowCount'),
    control.get('VisibleRowCount'),
    control.get('FirstVisibleRow'),
  ];
  const [firstColumn, selected] = [control.get('FirstVisibleColumn'), control.get('SelectedRows')];
  await driver.read(first);
  const names = order.list.map(textOf);

  const second = new Batch();
  const again = second.find(id);
  const ask = (member: string): Handle => again.read(member, { each: [names] });
  const [titles, types, filters, totals] = [
    ask('GetDisplayedColumnTitle'),
    ask('GetColumnDataType'),
    ask('IsColumnFiltered'),
    ask('GetColumnTotalType'),
  ];
  await driver.read(second);
  const columns = names.map((name, index) => ({
    name,
    title: textOf(titles.list[index]).trim(),
    type: typeOf(textOf(types.list[index])),
    summed: !/average|minimum|maximum/i.test(textOf(totals.list[index])),
  }));

  const shape = {
    lineCount: names.length > 0 ? rows.number : 0,
    pageSize: Math.max(1, visible.number),
    firstRow: firstRow.optional?.number ?? 0,
    firstColumn: firstColumn.optional?.text ?? '',
    selectedRows: new Set(rowsOf(selected.optional?.text ?? '')),
    filtered: names.filter((_, index) => filters.list[index] === true),
  };
  return { columns, shape };
}
