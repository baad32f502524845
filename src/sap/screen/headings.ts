import { Batch, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import type { Element } from './model.ts';

export interface Heading {
  name: string;
  title: string;
}

/** The columns of a grid, table control or tree. Kept until the next action, since each costs two calls or more. */
export async function headingsOf(driver: Driver, control: Element): Promise<Heading[]> {
  const { metadata } = driver.session;
  const key = `headings ${driver.screen.title} ${control.id} ${JSON.stringify(control.extent)}`;
  if (!metadata.has(key)) metadata.set(key, await readHeadings(driver, control));
  return metadata.get(key) as Heading[];
}

export async function readHeadings(driver: Pick<Driver, 'read'>, control: Element): Promise<Heading[]> {
  const first = new Batch();
  if (control.kind === 'table') {
    const titles = first.find(control.id).read('Columns', { items: ['Title'] });
    await driver.read(first);
    const items = titles.optional?.list ?? [];
    const length = Math.max(items.length, ...control.children.map(({ cell }) => (cell?.column ?? -1) + 1));
    return Array.from({ length }, (_, column) => {
      const cell = control.children.find(({ cell }) => cell?.column === column);
      return {
        name: cell?.name ?? '',
        title: textOf([items[column]].flat()[0]).trim() || (cell?.defaultTooltip ?? ''),
      };
    });
  }
  const isGrid = control.kind === 'grid';
  const order = first.find(control.id).read(isGrid ? 'ColumnOrder' : 'GetColumnNames', { items: [] });
  await driver.read(first);
  const names = order.optional?.list.map(textOf) ?? [];
  if (names.length === 0) return [];
  const second = new Batch();
  const titles = second
    .find(control.id)
    .read(isGrid ? 'GetDisplayedColumnTitle' : 'GetColumnTitleFromName', { each: [names] });
  await driver.read(second);
  return names.map((name, index) => ({ name, title: textOf(titles.optional?.list[index]).trim() }));
}
