import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { Element } from '../screen/model.ts';
import { parseDate } from '../values/date.ts';

/** Chooses a day in a calendar control, as a click on it would. */
export async function pickDate(driver: Driver, calendar: Element, date: string): Promise<void> {
  const iso = parseDate(date.trim().replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'), 'YYYY-MM-DD');
  if (!iso) throw new SapError(`${JSON.stringify(date)} is not a date. A calendar takes YYYYMMDD.`);
  const day = iso.replaceAll('-', '');
  const batch = new Batch();
  const control = batch.find(calendar.id);
  control.set('FocusDate', day);
  control.set('SelectionInterval', `${day},${day}`);
  await driver.act({ kind: 'open', label: iso }, batch);
}
