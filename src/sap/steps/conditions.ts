import { type FieldInput, nameOf } from '../actions/fields.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { type Element, fieldValue, type Message } from '../screen/model.ts';
import { ANYTHING, plain, READABLE } from '../screen/targets.ts';
import { readTicks } from '../screen/ticks.ts';
import { showsValue } from '../values/input.ts';
import type { Condition } from './schema.ts';

/** What does not hold, or nothing if all of it does. */
export async function unmet(driver: Driver, condition: Condition): Promise<string | undefined> {
  const { screen, targets } = driver;
  const { transaction, title, message, popup, present, values = {} } = condition;
  const quote = JSON.stringify;
  if (transaction !== undefined && plain(transaction) !== plain(screen.transaction)) {
    return `the transaction is ${screen.transaction}, not ${transaction}`;
  }
  if (title !== undefined && !contains(screen.title, title)) return `the title is ${quote(screen.title)}`;
  if (message !== undefined && !hasMessage(screen.message, message)) {
    return screen.message ? `the message is ${quote(screen.message.text)}` : 'there is no message';
  }
  if (popup !== undefined) {
    const isOpen = screen.level > 0;
    const holds = typeof popup === 'boolean' ? popup === isOpen : isOpen && contains(screen.title, popup);
    if (!holds) return isOpen ? `the popup ${quote(screen.title)} is open` : 'no popup is open';
  }
  if (present !== undefined && targets.all(present, ANYTHING).length === 0)
    return `${quote(present)} is not on the screen`;
  for (const [target, wanted] of Object.entries(values)) {
    const field = targets.atMostOne(target, READABLE);
    if (!field) return `${quote(target)} is not on the screen`;
    // Neither branch of an `if` would be right.
    if (field.secret) throw new SapError(`${nameOf(field)} is masked, and cannot be compared.`);
    await readTicks(driver, [field]);
    if (!(await holdsValue(driver, field, wanted)))
      return `${nameOf(field)} is ${quote(fieldValue(field))}, not ${quote(wanted)}`;
  }
  return undefined;
}

/** `M3 305`, `M3305` and `m3/305` are the same message. */
export function isMessage({ code }: Pick<Message, 'code'>, wanted: string): boolean {
  const compact = (text: string): string => text.toUpperCase().replace(/[\s/:()-]/g, '');
  return code !== '' && compact(code) === compact(wanted);
}

export function hasMessage(message: Message | undefined, wanted: string): boolean {
  if (!wanted) return !message;
  return message !== undefined && (contains(message.text, wanted) || isMessage(message, wanted));
}

function contains(text: string, part: string): boolean {
  return plain(text).includes(plain(part));
}

async function holdsValue(driver: Driver, field: Element, wanted: FieldInput): Promise<boolean> {
  const value = fieldValue(field);
  if (typeof value === 'boolean' || typeof wanted === 'boolean') return value === wanted;
  if (field.kind === 'dropdown' && field.key.trim() === wanted) return true;
  return showsValue(driver, value, wanted);
}
