import Big from 'big.js';
import { SapError } from '../errors.ts';
import { plain } from '../screen/targets.ts';
import { isIsoDate } from '../values/date.ts';
import { isNumber, PLAIN_DECIMAL } from '../values/decimal.ts';
import { checkedDate, decimalOf, type Input } from '../values/input.ts';
import { isRange, type Range, type Selection, sidesOf } from '../values/selection.ts';
import { mayHoldNumbers } from './guess.ts';
import { type Column, columnNamed, type Shown, type Table } from './table.ts';
import type { Typing } from './typing.ts';

export type Criterion = Input | boolean | Selection | { contains: string };
export type Where = Record<string, Criterion>;

export interface Filter {
  columns: Column[];
  /** Whether it compares numbers or dates, and so needs the notation. */
  typed: boolean;
  /** For one page, since the next may settle the notation. */
  matcher(typing: Typing): Matcher;
}

/** `keyOf` gives the key of a cell that is a dropdown. */
type Matcher = (cellOf: (column: Column) => Shown, keyOf: (column: Column) => string | undefined) => boolean;
type Test = (cell: Shown, key?: string) => boolean;

const DIGITS = /^\d+$/;

export function filterOf(table: Table, where: Where): Filter {
  const criteria = Object.entries(where).map(([name, criterion]) => {
    const column = columnNamed(table, name);
    const isTyped = (value: unknown): boolean =>
      typeof value === 'string'
        ? isIsoDate(value) || (mayHoldNumbers(column, table) && isNumber(value))
        : typeof value !== 'boolean';
    return { column, criterion, typed: [criterion].flat().some(isTyped) };
  });
  return {
    columns: criteria.map(({ column }) => column),
    typed: criteria.some(({ typed }) => typed),
    matcher(typing) {
      const tests = criteria.map(({ column, criterion }) => ({ column, test: testOf(criterion, column, typing) }));
      return (cellOf, keyOf) => tests.every(({ column, test }) => test(cellOf(column), keyOf(column)));
    },
  };
}

function testOf(criterion: Criterion, column: Column, typing: Typing): Test {
  // A grid's checkbox reads as X.
  if (typeof criterion === 'boolean') return (cell) => (cell === true || cell === 'X') === criterion;
  if (typeof criterion === 'object' && 'contains' in criterion) {
    const part = plain(criterion.contains);
    return (cell) => plain(String(cell ?? '')).includes(part);
  }
  const { included, excluded } = sidesOf(criterion);
  const [isIncluded, isExcluded] = [anyOf(included, column, typing), anyOf(excluded, column, typing)];
  const onlyExcludes = included.length === 0 && [criterion].flat().length > 0;
  return (cell, key) => (onlyExcludes || isIncluded(cell, key)) && !isExcluded(cell, key);
}

/** Single values are looked up, since a list may hold thousands. */
function anyOf(items: (Input | Range)[], column: Column, typing: Typing): Test {
  const ranges = items.filter(isRange);
  const singles = items.filter((item): item is Input => !isRange(item));
  const [texts, dates, decimals] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const wanted of singles.map((item) => meaning(item, column, typing))) {
    if (typeof wanted === 'string') texts.add(plain(wanted));
    else if (typeof wanted === 'object' && 'date' in wanted) dates.add(checkedDate(wanted.date));
    else decimals.add(new Big(decimalOf(wanted)).toFixed());
  }
  const hasDecimal = (shown?: string): boolean => shown !== undefined && decimals.has(new Big(shown).toFixed());
  return (cell, key) =>
    (key !== undefined && singles.some((item) => isEntry(item, cell, key))) ||
    (texts.size > 0 && texts.has(plain(String(cell ?? '')))) ||
    (dates.size > 0 && dates.has(typing.exact('date', cell, column) ?? '')) ||
    (decimals.size > 0 && hasDecimal(typing.exact('decimal', cell, column))) ||
    ranges.some((range) => isWithin(cell, range, column, typing));
}

/** A dropdown goes by its key too. With keys shown, its text begins with the key. */
function isEntry(wanted: Input, cell: Shown, key: string): boolean {
  return typeof wanted === 'string' && (wanted.trim() === key || plain(String(cell)) === plain(`${key} ${wanted}`));
}

function isWithin(cell: Shown, { from, to }: Range, column: Column, typing: Typing): boolean {
  const holds = (given: Input | undefined, side: number): boolean => {
    if (given === undefined) return true;
    const limit = meaning(given, column, typing);
    if (typeof limit !== 'string') return compare(cell, limit, column, typing) * side >= 0;
    // A column of text may show dates too, and those do not sort as text.
    if (column.type !== 'decimal' && isIsoDate(limit) && !isIsoDate(String(cell)))
      return compare(cell, { date: limit }, column, typing) * side >= 0;
    if (column.type === 'decimal' || column.type === 'date')
      throw new SapError(`Give the limits for ${column.name} as numbers or as dates in the form YYYY-MM-DD.`);
    // SAP shows keys with or without their leading zeros.
    const areDigits = DIGITS.test(String(cell)) && DIGITS.test(limit.trim());
    return (areDigits ? new Big(String(cell)).cmp(limit.trim()) : compare(cell, limit, column, typing)) * side >= 0;
  };
  return holds(from, 1) && holds(to, -1);
}

/** In a column of dates or numbers a string is one too, as files have it or as SAP shows it. */
function meaning(wanted: Input, column: Column, typing: Typing): Input {
  if (typeof wanted !== 'string') return wanted;
  if (column.type === 'date' && isIsoDate(wanted)) return { date: wanted };
  if (column.type !== 'decimal') return wanted;
  const text = wanted.trim();
  const [displayed, other] = typing.readings('decimal', text, column);
  // While the notation is open, the same text is all that can be told.
  if (other !== undefined) return wanted;
  if (!PLAIN_DECIMAL.test(text)) return displayed === undefined ? wanted : { decimal: displayed };
  if (displayed === undefined || new Big(displayed).eq(text)) return { decimal: text };
  throw new SapError(
    `${JSON.stringify(wanted)} for ${column.name} may be ${displayed}, as SAP shows it, or ${new Big(text).toFixed()}. Give it as a JSON number.`,
  );
}

/** Negative if the cell comes first, and NaN for an empty cell against a number or date. */
function compare(cell: Shown, wanted: Input, column: Column, typing: Typing): number {
  if (typeof wanted === 'string') return order(plain(String(cell ?? '')), plain(wanted));
  if (typeof wanted === 'object' && 'date' in wanted) {
    const date = checkedDate(wanted.date);
    const shown = typing.exact('date', cell, column);
    return shown === undefined ? Number.NaN : order(shown, date);
  }
  const shown = typing.exact('decimal', cell, column);
  return shown === undefined ? Number.NaN : new Big(shown).cmp(decimalOf(wanted));
}

function order(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
