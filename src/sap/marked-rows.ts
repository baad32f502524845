// What a screen's elements do not tell, and a commit may act on: which rows are marked, and what a grid holds.
import { Batch, textOf } from './batch.ts';
import type { Driver } from './driver.ts';
import { type Element, isSwitch } from './screen/model.ts';
import { rowName } from './slots.ts';
import { range, rowsOf } from './tables/table.ts';

const ROWS_NAMED = 50;
const COLUMNS_NAMING_A_ROW = 4;
const COLUMNS_WATCHED = 30;

export interface Marks {
  /** A line for each marked row. */
  rows: string[];
  /** Whether all that was read is still the same. */
  holds(): Promise<boolean>;
  assert(batch: Batch): void;
}

export async function readMarks(driver: Driver): Promise<Marks> {
  const watched = new Batch();
  const readers = [];
  for (const element of driver.screen.elements) {
    if (element.kind === 'grid') readers.push(await watchGrid(driver, element, watched));
    else if (element.kind === 'table' || element.kind === 'list') readers.push(watchCells(element, watched));
  }
  const read = async (): Promise<string> => {
    await driver.read(watched);
    return JSON.stringify(watched.handles.map(({ value }) => value));
  };
  const first = await read();
  return {
    rows: [
      ...new Set([
        ...readers.flatMap((rows) => rows()),
        ...(driver.screen.level ? [] : driver.session.history.marks.values()),
      ]),
    ],
    holds: async () => (await read()) === first,
    assert(batch) {
      for (const { operation, parent, optional } of watched.handles) {
        const id = parent?.operation?.op === 'get' && parent.operation.args?.[0];
        if (operation?.member === 'SelectedRows' && optional && typeof id === 'string')
          batch.find(id).assert('SelectedRows', optional.text);
      }
    },
  };
}

async function watchGrid(driver: Driver, { id, extent }: Element, watched: Batch): Promise<() => string[]> {
  const batch = new Batch();
  const grid = batch.find(id);
  const order = grid.read('ColumnOrder', { items: [] });
  const [top, size, selection] = [grid.get('FirstVisibleRow'), grid.get('VisibleRowCount'), grid.get('SelectedRows')];
  await driver.read(batch);
  const columns = order.optional?.list.map(textOf).slice(0, COLUMNS_WATCHED) ?? [];
  const selected = rowsOf(selection.optional?.text ?? '');
  const [from, named] = [top.optional?.number ?? 0, selected.slice(0, ROWS_NAMED)];
  const inView = range(from, Math.min(from + (size.optional?.number ?? 0), extent?.rows ?? 0));

  const control = watched.find(id);
  control.get('SelectedRows');
  if (columns.length === 0) return () => [];
  control.read('GetCellValue', { each: [inView, columns] });
  const cells = control.read('GetCellValue', { each: [named, columns] });
  return () => [
    ...named.map((row, index) => {
      const texts = cells.list.slice(index * columns.length, (index + 1) * columns.length).map(textOf);
      const key = texts.map((text) => text.trim()).filter((text) => text && !text.startsWith('@'));
      return `Row ${row + 1} (${key.slice(0, COLUMNS_NAMING_A_ROW).join(', ')})`;
    }),
    ...(selected.length > named.length ? [`and ${selected.length - named.length} more rows`] : []),
  ];
}

/** Only rows in view can be asked. */
function watchCells({ id, kind, children, extent }: Element, watched: Batch): () => string[] {
  const boxes = children
    .filter((child) => child.cell && isSwitch(child))
    .map((cell) => ({ cell, marked: watched.find(cell.id).get('Selected') }));
  const table = kind === 'table' ? watched.find(id) : undefined;
  const rows = range(0, table ? (extent?.visibleRows ?? 0) : 0).flatMap((row) => {
    const cell = children.find((child) => child.cell?.row === row);
    return cell && table ? { cell, marked: table.get('GetAbsoluteRow', (extent?.top ?? 0) + row).get('Selected') } : [];
  });
  return () => (table ? rows : boxes).filter(({ marked }) => marked.optional?.flag).map(({ cell }) => rowName(cell));
}
