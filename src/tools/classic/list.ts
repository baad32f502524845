import { z } from 'zod';
import { Batch, type Handle } from '../../sap/batch.ts';
import type { Driver } from '../../sap/driver.ts';
import { SapError } from '../../sap/errors.ts';
import type { Element } from '../../sap/screen/model.ts';
import { readTicks } from '../../sap/screen/ticks.ts';
import { cannotScroll, current, scroll, topOf } from '../../sap/tables/scrolling.ts';
import { range } from '../../sap/tables/table.ts';
import { classic, type Result } from './define.ts';
import { activeElementAt, windowAt } from './ids.ts';

const COLORS: Record<number, string> = { 1: 'heading', 3: 'total', 4: 'key', 5: 'positive', 6: 'negative', 7: 'group' };

export const readList = classic({
  name: 'sap_read_list',
  access: 'read',
  description: 'The visible page of a classic list or F4 hit list.',
  input: z.strictObject({
    window_id: z.string().default('wnd[0]'),
    max_lines: z.int().default(200),
    scroll_to: z.int().default(-1),
    with_ids: z.boolean().default(false),
  }),
  async run({ window_id, max_lines, scroll_to, with_ids }, driver) {
    const { window, elements } = await windowAt(driver, window_id);
    const found = elements.find(({ kind }) => kind === 'list');
    if (!found) return { window: window.id, is_list: false, lines: [], note: 'This window shows no classic list.' };
    const list = scroll_to < 0 ? found : await scrolled(driver, found, scroll_to);
    await readTicks(driver, list.children);

    const all = linesOf(list);
    const lines = all.slice(0, Math.max(0, max_lines));
    const bars = await scrollbars(driver, list);
    return {
      window: window.id,
      is_list: true,
      lines: lines.map(([, cells]) => textOf(cells)),
      first_row: all[0]?.[0],
      colors: byRow(lines, (cells) => {
        const names = new Set(cells.flatMap(({ color }) => COLORS[color] ?? []));
        return names.size > 0 ? [...names] : undefined;
      }),
      line_ids: with_ids ? byRow(lines, ([first]) => first?.id) : undefined,
      truncated: lines.length < all.length || undefined,
      scroll: (bars.vertical ?? bars.horizontal) && bars,
      note: bars.horizontal && 'The list is wider than the window, so columns are missing or cut.',
    };
  },
});

type Line = [row: number, cells: Element[]];

async function scrolled(driver: Driver, { id }: Element, wanted: number): Promise<Element> {
  const list = await activeElementAt(driver, id);
  const position = Math.min(wanted, list.extent?.lastTop ?? 0);
  if (position !== topOf(list) && !(await scroll(driver, id, position)))
    throw new SapError(cannotScroll(driver, position));
  return current(driver, id);
}

/** From the first row that has a cell to the last, empty ones included. */
function linesOf({ children }: Element): Line[] {
  const rows = children.flatMap(({ cell }) => cell?.row ?? []);
  const cells = children.toSorted((a, b) => (a.cell?.column ?? 0) - (b.cell?.column ?? 0));
  return range(Math.min(...rows), Math.max(...rows) + 1).map((row) => [
    row,
    cells.filter(({ cell }) => cell?.row === row),
  ]);
}

function textOf(cells: Element[]): string {
  return cells.reduce((line, { cell, kind, selected, text }) => {
    const shown = kind === 'checkbox' ? `[${selected ? 'x' : ' '}]` : text;
    return (line.padEnd(cell?.column ?? 0) + shown).trimEnd();
  }, '');
}

function byRow(lines: Line[], valueOf: (cells: Element[]) => unknown): Result | undefined {
  const entries = lines.map(([row, cells]) => [row, valueOf(cells)]).filter(([, value]) => value);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

async function scrollbars(driver: Driver, { id }: Element): Promise<{ vertical?: Result; horizontal?: Result }> {
  const batch = new Batch();
  const ask = (name: string): Handle[] => {
    const bar = batch.find(id).get(name);
    return [bar.get('Position'), bar.get('Maximum'), bar.get('PageSize')];
  };
  const bars = [ask('VerticalScrollbar'), ask('HorizontalScrollbar')];
  await driver.read(batch);
  const [vertical, horizontal] = bars.map((answers) => {
    const [position, maximum, page_size] = answers.map((answer) => answer.optional?.number);
    return maximum ? { position, maximum, page_size } : undefined;
  });
  return { vertical, horizontal };
}
