import { textsOf } from '../automation/collection.ts';
import { invalid } from '../automation/errors.ts';
import { action, constants, type Members, property, query, writable } from '../automation/members.ts';
import { selectByCode, toolbarMembers } from './control.ts';
import type { Grid } from './grid.ts';

const TITLE_LENGTH = 20;

/** `1,2,4-8` */
function parseRows(self: Grid, text: string): number[] {
  const ranges = text.split(',').filter((range) => range.trim() !== '');
  const rows = ranges.flatMap((range) => {
    const [from = 0, to = from] = range.split('-').map((row) => self.row(Number(row)));
    return Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
  });
  return [...new Set(rows)].sort((a, b) => a - b);
}

function formatRows(rows: number[]): string {
  const ranges: [number, number][] = [];
  for (const row of rows) {
    const last = ranges.at(-1);
    if (last?.[1] === row - 1) last[1] = row;
    else ranges.push([row, row]);
  }
  return ranges.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(',');
}

const title = (self: Grid, name: string): string => self.dialog.say(self.column(name).title).padEnd(TITLE_LENGTH);
const columnNames = (self: Grid, names: string[]): string[] => names.map((name) => self.column(name).name);

const shape: Members<Grid> = {
  Title: property(({ dialog, source }) => dialog.say(source.title)),
  RowCount: property(({ source }) => source.rowCount),
  VisibleRowCount: property(({ source }) => source.visibleRows),
  ColumnCount: property(({ order }) => order.length),
  FrozenColumnCount: property(({ source }) => source.columns.filter(({ key }) => key).length),
  FirstVisibleRow: writable(
    'i',
    ({ firstRow }) => firstRow,
    (self, row) => self.scrollTo(self.row(row)),
  ),
  FirstVisibleColumn: writable(
    's',
    ({ order, firstColumn }) => order[firstColumn] ?? '',
    (self, name) => self.showColumns(self.order.indexOf(self.column(name).name)),
  ),
  ColumnOrder: writable(
    'v',
    ({ order }) => [...order],
    (self, names) => (self.order = [...new Set([...columnNames(self, textsOf(names)), ...self.order])]),
  ),
  GetDisplayedColumnTitle: query('s', title),
  GetColumnTitles: query('s', (self, name) => [title(self, name)]),
  GetColumnTooltip: query('s', title),
  GetColumnDataType: query('s', (self, name) => self.column(name).type),
  GetColumnPosition: query('s', (self, name) => self.order.indexOf(self.column(name).name) + 1),
  IsColumnKey: query('s', (self, name) => self.column(name).key === true),
  IsColumnFiltered: query('s', (self, name) => self.column(name).filtered === true),
  GetColumnSortType: query('s', (self, name) => self.column(name).sort ?? 'None'),
  GetColumnTotalType: query('s', (self, name) => (self.column(name).totalled ? 'Total' : 'None')),
};

const cells: Members<Grid> = {
  GetCellValue: query('is', (self, row, name) => self.value(row, name)),
  GetCellType: query('is', (self, row, name) => self.cell(row, name).cell ?? 'Normal'),
  GetCellChangeable: query('is', (self, row, name) => self.cell(row, name).editable === true),
  GetCellMaxLength: query('is', (self, row, name) => self.cell(row, name).length ?? 0),
  IsCellHotspot: query('is', (self, row, name) => self.cell(row, name).hotspot === true),
  HasCellF4Help: query('is', (self, row, name) => self.cell(row, name).hasHelp === true),
  GetCellState: query('is', (self, row, name) => self.cell(row, name) && 'Normal'),
  GetCellIcon: query('is', (self, row, name) => /^@\w\w/.exec(self.value(row, name))?.[0].concat('@') ?? ''),
  GetCellTooltip: query('is', (self, row, name) => /^@\w\w\\Q(.*)@/.exec(self.value(row, name))?.[1] ?? ''),
  GetCellColor: query('is', (self, row, name) => (self.cell(row, name).name ? 0 : 3)),
  GetCellCheckBoxChecked: query('is', (self, row, name) =>
    self.cell(row, name).cell === 'CheckBox' ? self.value(row, name) === 'X' : invalid(),
  ),
  GetRowTotalLevel: query('i', (self, row) => self.totalLevel(row)),
  IsTotalRowExpanded: query('i', (self, row) => (self.totalLevel(row) > 0 ? self.source.isExpanded?.(row) : invalid())),
};

function selectRows(self: Grid, rows: number[]): void {
  self.clearSelection();
  self.selectedRows = rows;
}

const selection: Members<Grid> = {
  ...constants({ SelectionMode: 'RowsAndColumns' }),
  SelectedRows: writable(
    's',
    ({ selectedRows }) => formatRows(selectedRows),
    (self, text) => selectRows(self, parseRows(self, text)),
  ),
  SelectedColumns: writable(
    'v',
    ({ selectedColumns }) => [...selectedColumns],
    (self, names) => (self.selectedColumns = columnNames(self, textsOf(names))),
  ),
  SelectedCells: writable(
    'v',
    ({ selectedCells }) => [...selectedCells],
    (self, names) => (self.selectedCells = textsOf(names)),
  ),
  CurrentCellRow: writable(
    'i',
    ({ current }) => current.row,
    (self, row) => self.moveTo(row, self.current.column),
  ),
  CurrentCellColumn: writable(
    's',
    ({ current }) => current.column,
    (self, name) => self.moveTo(self.current.row, name),
  ),
  SetCurrentCell: action('is', (self, row, name) => self.moveTo(row, name)),
  SelectAll: action('', (self) => selectRows(self, [...Array<never>(self.source.rowCount).keys()])),
  ClearSelection: action('', (self) => self.clearSelection()),
  SelectColumn: action('s', (self, name) => {
    self.selectedColumns = [...new Set([...self.selectedColumns, self.column(name).name])];
  }),
  DeselectColumn: action('s', (self, name) => {
    self.selectedColumns = self.selectedColumns.filter((other) => other !== name);
  }),
};

const click = (self: Grid, row: number, name: string): void => self.click(row, name, ({ hotspot }) => hotspot);
const press = (self: Grid, row: number, name: string): void => self.click(row, name, ({ cell }) => cell === 'Button');

function doubleClick(self: Grid, row: number, name: string): void {
  self.moveTo(row, name);
  self.send(() => row >= 0 && self.source.open?.(row, name));
}

const atCurrentCell = (act: (self: Grid, row: number, name: string) => void): Members<Grid>[string] =>
  action('', (self) => act(self, self.current.row, self.current.column));
const notify = action('', (self: Grid) => self.send(undefined));

const actions: Members<Grid> = {
  Click: action('is', click),
  DoubleClick: action('is', doubleClick),
  PressButton: action('is', press),
  ClickCurrentCell: atCurrentCell(click),
  DoubleClickCurrentCell: atCurrentCell(doubleClick),
  PressButtonCurrentCell: atCurrentCell(press),
  PressF4: atCurrentCell((self, row, name) => self.send(() => self.source.valueHelp?.(row, name))),
  // A standard grid neither sorts nor selects on this.
  PressColumnHeader: action('s', (self, name) => void self.column(name)),
  PressTotalRow: action('is', (self, row, name) =>
    self.cell(row, name).name ? invalid() : self.send(() => self.source.toggleTotal?.(row)),
  ),
  PressEnter: notify,
  TriggerModified: notify,
  CurrentCellMoved: notify,
  SelectionChanged: notify,
  ContextMenu: action('', (self) => self.openMenu(self.source.contextMenu)),
  SelectToolbarMenuItem: selectByCode,
  ModifyCell: action('iss', (self, row, name, text) => {
    const { editable, length = 0 } = self.cell(row, name);
    if (!editable || text.length > length) invalid();
    self.edits.set(`${row},${name}`, text);
  }),
  // On any other kind of cell this does nothing, and says nothing.
  ModifyCheckBox: action('isb', (self, row, name, ticked) => {
    const { editable, cell } = self.cell(row, name);
    if (editable && cell === 'CheckBox') self.edits.set(`${row},${name}`, ticked ? 'X' : '');
  }),
};

export const gridMembers: Members<Grid> = {
  ...shape,
  ...cells,
  ...selection,
  ...actions,
  ...toolbarMembers<Grid>('Toolbar', ({ source }) => source.toolbar),
};
