// What SAP GUI says about a table besides its values. A member that a release lacks is left undefined.
import type { Scalar } from '../../../bridge/protocol.ts';
import { Batch, type Handle, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import type { Grid } from './grid.ts';
import { topOf } from './scrolling.ts';
import type { Column } from './table.ts';
import type { TableControl } from './table-control.ts';

export type IndexedTable = Grid | TableControl;

export interface GridState {
  title: string;
  /** As SAP GUI writes them: `1,2,4-8`. */
  rows: string;
  columns: string[];
  cells: { row: number; column: string }[];
}

export interface ColumnDetails {
  tooltip: string;
  dataType?: string;
  isKey?: boolean;
}

const CELL_MEMBERS = {
  type: 'GetCellType',
  changeable: 'GetCellChangeable',
  state: 'GetCellState',
  hasHelp: 'HasCellF4Help',
  hotspot: 'IsCellHotspot',
  color: 'GetCellColor',
  tooltip: 'GetCellTooltip',
  maxLength: 'GetCellMaxLength',
  hotspotType: 'GetCellHotspotType',
  checked: 'GetCellCheckBoxChecked',
  entryCount: 'GetCellListBoxCount',
  entryIndex: 'GetCellListBoxCurIndex',
  entry: 'GetCellListBoxCurValue',
};

export type CellDetails = Partial<Record<keyof typeof CELL_MEMBERS, Scalar>>;

async function ask<const T extends Handle[]>(driver: Driver, id: string, reads: (table: Handle) => T): Promise<T> {
  const batch = new Batch();
  const answers = reads(batch.find(id));
  await driver.read(batch);
  return answers;
}

/** Its title and what is selected in it. */
export async function gridState(driver: Driver, { id }: Grid): Promise<GridState> {
  const [title, rows, columns, cells] = await ask(driver, id, (grid) => [
    grid.get('Title'),
    grid.get('SelectedRows'),
    grid.read('SelectedColumns', { items: [] }),
    grid.read('SelectedCells', { items: [] }),
  ]);
  return {
    title: title.optional?.text.trim() ?? '',
    rows: rows.optional?.text ?? '',
    columns: columns.optional?.list.map(textOf) ?? [],
    cells: (cells.optional?.list ?? []).map((cell) => {
      const [row, ...column] = textOf(cell).split(',');
      return { row: Number(row), column: column.join(',') };
    }),
  };
}

/** `selectable` is the most rows that can be selected at once. */
export async function tableControlState(
  driver: Driver,
  { id }: TableControl,
): Promise<{ fieldName: string; selectable: number }> {
  const [name, mode] = await ask(driver, id, (table) => [table.get('TableFieldName'), table.get('RowSelectMode')]);
  return { fieldName: name.optional?.text ?? '', selectable: [0, 1][mode.optional?.number ?? 2] ?? Infinity };
}

export async function columnDetails(driver: Driver, table: IndexedTable, columns: Column[]): Promise<ColumnDetails[]> {
  if (table.kind === 'table') {
    const [tooltips] = await ask(driver, table.id, (control) => [control.read('Columns', { items: ['Tooltip'] })]);
    return columns.map((column) => ({
      tooltip: textOf([tooltips.optional?.list[table.columns.indexOf(column)]].flat()[0]).trim(),
    }));
  }
  const each = [columns.map(({ name }) => name)];
  const [tooltips, types, keys] = await ask(driver, table.id, (grid) => [
    grid.read('GetColumnTooltip', { each }),
    grid.read('GetColumnDataType', { each }),
    grid.read('IsColumnKey', { each }),
  ]);
  return columns.map((_, index) => ({
    tooltip: textOf(tooltips.list[index]).trim(),
    dataType: textOf(types.list[index]) || undefined,
    isKey: keys.list[index] === true,
  }));
}

/** Of a row that is loaded. */
export async function cellDetails(driver: Driver, { id }: Grid, row: number, { name }: Column): Promise<CellDetails> {
  const answers = await ask(driver, id, (grid) =>
    Object.values(CELL_MEMBERS).map((member) => grid.get(member, row, name)),
  );
  const details: CellDetails = Object.fromEntries(
    Object.keys(CELL_MEMBERS).map((key, index) => {
      const value = answers[index]?.value;
      return [key, typeof value === 'object' ? undefined : value];
    }),
  );
  // SAP's documentation and SAP GUI spell it differently.
  return String(details.type).toLowerCase() === 'checkbox' ? { ...details, type: 'CheckBox' } : details;
}

/** A grid names the column and a table control numbers it. The row is -1 while the cursor is in no cell. */
export async function currentCell(
  driver: Driver,
  table: IndexedTable,
): Promise<{ row: number; column: string | number }> {
  const isGrid = table.kind === 'grid';
  const [row, column] = await ask(driver, table.id, (control) => [
    control.get(isGrid ? 'CurrentCellRow' : 'CurrentRow'),
    control.get(isGrid ? 'CurrentCellColumn' : 'CurrentCol'),
  ]);
  if (isGrid) return { row: row.number, column: column.text };
  return { row: row.number < 0 ? -1 : row.number + topOf(table.element), column: column.number };
}

/** Of a table control's row that is in view. */
export async function rowState(
  driver: Driver,
  { id }: TableControl,
  row: number,
): Promise<{ selectable: boolean; selected: boolean }> {
  const [selectable, selected] = await ask(driver, id, (table) => {
    const line = table.get('GetAbsoluteRow', row);
    return [line.get('Selectable'), line.get('Selected')];
  });
  return { selectable: selectable.flag, selected: selected.flag };
}
