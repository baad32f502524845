import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { type Element, isSwitch } from './model.ts';

/** Fills in `selected` where reading the screen left it out: in the cells of tables and lists. */
export async function readTicks(driver: Driver, elements: Element[]): Promise<void> {
  const batch = new Batch();
  const unread = elements
    .filter((element) => isSwitch(element) && element.selected === undefined)
    .map((element) => ({ element, tick: batch.find(element.id).get('Selected') }));
  await driver.read(batch);
  for (const { element, tick } of unread) element.selected = tick.flag;
}
