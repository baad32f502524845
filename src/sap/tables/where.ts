import Big from 'big.js';
import { SapError } from '../errors.ts';
import { plain } from '../screen/targets.ts';
import { parseDate } from '../values/date.ts';
import { isNumber, PLAIN_DECIMAL } from '../values/decimal.ts';
import { decimalOf, type Input } from '../values/input.ts';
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
  /** `keyOf` gives the key of a cell that is a dropdown. */
  matches(cellOf: (column: Column) => Shown, typing: Typing, keyOf?: (column: Column) => string | undefined): boolean;
}

type Test = (cell: Shown, typing: Typing, key?: string) => boolean;

const DIGITS = /^\d+$/;

export function filterOf(table: Table, where: Where): Filter {
  const tests = Object.entries(where).map(([name, criterion]) => {
    const column = columnNamed(table, name);
    const isTyped = (value: unknown): boolean =>
      typeof value === 'string'
        ? isIsoDate(value) || (mayHoldNumbers(column, table) && isNumber(value))
        : typeof value !== 'boolean';
    return { column, test: testOf(criterion, column), typed: [criterion].flat().some(isTyped) };
  });
  return {
    columns: tests.map(({ column }) => column),
    typed: tests.some(({ typed }) => typed),
    matches: (cellOf, typing, keyOf) =>
      tests.every(({ column, test }) => test(cellOf(column), typing, keyOf?.(column))),
  };
}

function testOf(criterion: Criterion, column: Column): Test {
  // A grid's checkbox reads as X.
  if (typeof criterion === 'boolean') return (cell) => (cell === true || cell === 'X') === criterion;
  if (typeof criterion === 'object' && 'contains' in criterion)
    return (cell) => plain(String(cell ?? '')).includes(plain(criterion.contains));
  const { included, excluded } = sidesOf(criterion);
  return (cell, typing, key) => {
    const covers = (item: Input | Range): boolean => {
      if (!isRange(item))
        return isEntry(item, cell, key) || compare(cell, meaning(item, column, typing), column, typing) === 0;
      return isWithin(cell, item, column, typing);
    };
    return ((included.length === 0 && excluded.length > 0) || included.some(covers)) && !excluded.some(covers);
  };
}

/** A dropdown goes by its key too. With keys shown, its text begins with the key. */
function isEntry(wanted: Input, cell: Shown, key?: string): boolean {
  if (key === undefined || typeof wanted !== 'string') return false;
  return wanted.trim() === key || plain(String(cell)) === plain(`${key} ${wanted}`);
}

function isWithin(cell: Shown, { from, to }: Range, column: Column, typing: Typing): boolean {
  const holds = (given: Input | undefined, side: number): boolean => {
    if (given === undefined) return true;
    const limit = meaning(given, column, typing);
    if (typeof limit !== 'string') return compare(cell, limit, column, typing) * side >= 0;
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
    if (!isIsoDate(wanted.date))
      throw new SapError(`${JSON.stringify(wanted.date)} is not a date. Give it as YYYY-MM-DD.`);
    const shown = typing.exact('date', cell, column);
    return shown === undefined ? Number.NaN : order(shown, wanted.date);
  }
  const shown = typing.exact('decimal', cell, column);
  return shown === undefined ? Number.NaN : new Big(shown).cmp(decimalOf(wanted));
}

function order(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function isIsoDate(text: string): boolean {
  return parseDate(text, 'YYYY-MM-DD') !== undefined;
}
