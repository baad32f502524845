// What a record says of screens.
import type { Action } from '../../guard/model.ts';
import { describe } from '../../sap/approval.ts';
import type { Driver } from '../../sap/driver.ts';
import { fieldValue, fingerprintOf, isField, placeOf, type Screen } from '../../sap/screen/model.ts';
import type { Entry } from './model.ts';

const MESSAGE_TYPES: Record<string, string> = { S: 'Success', I: 'Information', W: 'Warning', E: 'Error', A: 'Abort' };

export function placeIn(screen?: Screen): Pick<Entry, 'transaction' | 'screen'> {
  return { transaction: screen?.transaction, screen: screen?.title };
}

export function titleOf(action: Action, screen?: Screen): string {
  if (action.kind === 'logon') return 'Log on';
  return screen ? describe(action, screen) : 'Action on a withheld screen';
}

export function answerOf({ message, level, title }: Screen): string | undefined {
  if (!message) return level > 0 ? `Popup "${title}"` : undefined;
  return `${[MESSAGE_TYPES[message.type], message.code].filter(Boolean).join(' ')}: ${message.text}`;
}

export function isSame(before: Screen, after: Screen): boolean {
  return fingerprintOf(before) === fingerprintOf(after);
}

/** Without what reading a table changes. */
export function viewOf(driver: Driver): string {
  if (!driver.canShow) return 'not shown';
  const { screen } = driver;
  return JSON.stringify([placeOf(screen), screen.title, screen.elements.filter(isField).map(fieldValue)]);
}
