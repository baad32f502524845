import Big from 'big.js';
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { isIsoDate } from './date.ts';
import { decimalOfNumber, hasSeparator } from './decimal.ts';

export const SETTINGS = {
  decimal: { setting: 'decimal notation', flag: '--decimal-notation', example: 'an amount with decimals' },
  date: { setting: 'date format', flag: '--date-format', example: 'a date' },
};

/** A string is typed as it is; the others are put into the SAP user's notation. */
export type Input = string | number | { decimal: string } | { date: string };

export async function textToType(driver: Driver, input: Input): Promise<string> {
  if (typeof input === 'string') return input;
  if (typeof input === 'object' && 'date' in input)
    return driver.notation.date.spell(checkedDate(input.date)) ?? unknown('date');
  const decimal = decimalOf(input);
  if (!driver.notation.decimal.spell(decimal)) await learnFromNumericFields(driver);
  return driver.notation.decimal.spell(decimal) ?? unknown('decimal');
}

/** Whether displayed text is this value. Text that can be read in two ways is neither. */
export async function showsValue(driver: Driver, text: string, wanted: Input): Promise<boolean> {
  if (typeof wanted === 'string') return text.trim() === wanted.trim();
  if (typeof wanted === 'object' && 'date' in wanted) {
    const readings = driver.notation.date.readings(text);
    if (readings.length > 1) unknown('date');
    return readings[0] === checkedDate(wanted.date);
  }
  if (driver.notation.decimal.readings(text).length > 1) await learnFromNumericFields(driver);
  const [reading, other] = driver.notation.decimal.readings(text);
  if (other) unknown('decimal');
  return reading !== undefined && new Big(reading).eq(decimalOf(wanted));
}

export function checkedDate(text: string): string {
  if (isIsoDate(text)) return text.trim();
  throw new SapError(`${JSON.stringify(text)} is not a date. Give it as YYYY-MM-DD.`);
}

export function decimalOf(input: number | { decimal: string }): string {
  const decimal = typeof input === 'object' ? input.decimal : decimalOfNumber(input);
  if (decimal) return decimal;
  throw new SapError(
    `${JSON.stringify(input)} has more digits than a JSON number holds exactly. Give it as {"decimal": "…"}.`,
  );
}

async function learnFromNumericFields(driver: Driver): Promise<void> {
  const { byId, message } = driver.screen;
  const batch = new Batch();
  const candidates = [...byId.values()]
    .filter(({ changeable, modified }) => !changeable || (!modified && message?.type !== 'E'))
    .filter(({ type, text }) => type === 'GuiTextField' && hasSeparator(text))
    .map(({ id, text }) => ({ text, numerical: batch.find(id).get('Numerical') }));
  await driver.read(batch);
  for (const { text, numerical } of candidates) if (numerical.optional?.flag) driver.notation.decimal.learn(text);
}

function unknown(kind: keyof typeof SETTINGS): never {
  const { setting, flag, example } = SETTINGS[kind];
  throw new SapError(
    `The SAP user's ${setting} is not known yet, and is not guessed. To settle it, read a table or screen that shows ${example}, or have the user start the server with ${flag} (SU3 > Defaults shows it). A string is taken as it is.`,
  );
}
