// A worker that was killed leaves a row half typed, which looks like a person's input to the next one.
import { closePopups, startTransaction } from '../../sap/actions/press.ts';
import type { Services } from '../../sap/binding.ts';
import { Driver } from '../../sap/driver.ts';
import type { Change } from '../../work/question.ts';
import { within } from '../attempt.ts';
import type { Document } from '../documents.ts';
import { FlowError } from '../errors.ts';

const IN_USE = 'The SAP session holds unsaved input that is not from this order. Save it or leave its screen.';

interface Order {
  transaction: string;
  /** Its documents, if it was begun before. */
  interrupted: Document[];
  /** The confirmation points that its approval covers. */
  points: string[];
}

/** Input is dropped only if all of it is what one of the `interrupted` documents types. */
export async function takeOver(
  { session, work, screen }: Driver,
  services: Services,
  { transaction, interrupted, points }: Order,
): Promise<void> {
  const own = interrupted.map(({ steps }) => new Set(valuesIn(steps).map(gistOf)));
  const isOwn = (changes: Change[]): boolean =>
    own.some((values) => changes.every(({ after }) => values.has(gistOf(after))));
  const { changes } = session.history;
  if (changes.holdsPersonsInput(screen) && !isOwn(changes.list)) throw new FlowError(IN_USE);
  if (interrupted.length === 0 || (screen.level === 0 && changes.list.length === 0)) return;

  const dropping = within(work, async ({ commit, point }) => {
    const isCovered = commit ? commit.effect === 'discards' && isOwn(commit.changes) : points.includes(point);
    if (!isCovered) throw new FlowError(IN_USE);
    return { answer: 'approved', channel: 'plan' };
  });
  const driver = new Driver(services, session, dropping);
  await driver.look();
  await closePopups(driver, 0);
  await startTransaction(driver, transaction);
}

function valuesIn(part: unknown): unknown[] {
  return typeof part === 'object' && part !== null ? Object.values(part).flatMap(valuesIn) : [part];
}

/** The same for an amount or a date in any notation, and for a key however SAP pads it. */
function gistOf(value: unknown): string {
  const text = String(value).toUpperCase();
  return /\p{L}/u.test(text) ? text.trim() : (text.match(/[^\s.,/0-]/gu) ?? []).toSorted().join('');
}
