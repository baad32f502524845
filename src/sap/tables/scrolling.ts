// Table controls and lists hold only what is in view. Scrolling them is a round trip, and may land elsewhere than asked.
import { ComError } from '../../../bridge/errors.ts';
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { isGone, SapError } from '../errors.ts';
import { type Element, placeOf } from '../screen/model.ts';
import { stableId } from '../screen/targets.ts';

const ATTEMPTS = 3;

/** The table or list as it is on the screen now. */
export function current(driver: Driver, id: string): Element {
  const { byId, elements } = driver.screen;
  const element = byId.get(id) ?? elements.find((other) => stableId(other.id) === stableId(id));
  if (element) return element;
  throw new SapError('The table is no longer on the screen.');
}

export function topOf({ extent }: Element): number {
  return extent?.top ?? 0;
}

/** Returns whether SAP GUI took the request. Where it landed must be read from the screen. */
export async function scroll(
  driver: Driver,
  id: string,
  position: number,
  bar = 'VerticalScrollbar',
): Promise<boolean> {
  if (driver.session.scriptingReadOnly) return false;
  const before = driver.screen;
  const batch = new Batch();
  batch.find(current(driver, id).id).get(bar).set('Position', position);
  try {
    await driver.act({ kind: 'scroll', reachesServer: true }, batch);
  } catch (error) {
    if (error instanceof ComError && !isGone(error)) return false;
    throw error;
  }
  // The round trip also submits what has been typed, and SAP may object to it.
  const { message, title } = driver.screen;
  if (message && 'EWA'.includes(message.type || 'S')) {
    throw new SapError(
      `Scrolling was stopped by the message ${[message.type, message.code, JSON.stringify(message.text)].join(' ')}.`,
    );
  }
  if (placeOf(driver.screen) !== placeOf(before))
    throw new SapError(`Scrolling led to another screen, ${JSON.stringify(title)}.`);
  return true;
}

/** Scrolls until `arrived` accepts the top row, aiming past `top` by as much as SAP fell short. */
export async function scrollUntil(
  driver: Driver,
  id: string,
  top: number,
  arrived: (top: number) => boolean,
): Promise<boolean> {
  let aim = top;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const table = current(driver, id);
    if (arrived(topOf(table))) return true;
    const position = Math.max(0, Math.min(aim, table.extent?.lastTop ?? 0));
    if (position === topOf(table) || !(await scroll(driver, id, position))) return false;
    aim = position + top - topOf(current(driver, id));
  }
  return arrived(topOf(current(driver, id)));
}

/** A failure here must not hide the read's own result. */
export async function restoreScroll(driver: Driver, id: string, top: number): Promise<void> {
  await scrollUntil(driver, id, top, (reached) => reached === top).catch(() => {});
}

export function cannotScroll(driver: Driver, row: number): string {
  const cause = driver.session.scriptingReadOnly
    ? "This system's read-only scripting forbids scrolling"
    : 'SAP does not scroll';
  return `${cause} to row ${row + 1}.`;
}
