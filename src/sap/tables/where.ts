import Big from 'big.js';
import { SapError } from '../errors.ts';
import { plain } from '../screen/targets.ts';
import { parseDate } from '../values/date.ts';
import { decimalOf, type Input } from '../values/input.ts';
import { isRange, type Range, type Selection, sidesOf } from '../values/selection.ts';
import { type Column, columnNamed, type Shown, type Table } from './table.ts';
import type { Typing } from './typing.ts';

export type Criterion = Input | boolean | Selection | { contains: string };
export type Where = Record<string, Criterion>;

export interface Filter {
  columns: Column[];
  /** Whether it compares numbers or dates, and so needs the notation. */
  typed: boolean;
  matches(cellOf: (column: Column) => Shown, typing: Typing): boolean;
}

type Test = (cell: Shown, typing: Typing) => boolean;

export function filterOf(table: Table, where: Where): Filter {
  const tests = Object.entries(where).map(([name, criterion]) => {
    const column = columnNamed(table, name);
    return { column, test: testOf(criterion, column) };
  });
  return {
    columns: tests.map(({ column }) => column),
    typed: !Object.values(where)
      .flat()
      .every((value) => typeof value === 'boolean' || (typeof value === 'string' && !isIsoDate(value))),
    matches: (cellOf, typing) => tests.every(({ column, test }) => test(cellOf(column), typing)),
  };
}

function testOf(criterion: Criterion, column: Column): Test {
  // A grid's checkbox reads as X.
  if (typeof criterion === 'boolean') return (cell) => (cell === true || cell === 'X') === criterion;
  if (typeof criterion === 'object' && 'contains' in criterion)
    return (cell) => plain(String(cell ?? '')).includes(plain(criterion.contains));
  const { included, excluded } = sidesOf(criterion);
  const covers = (item: Input | Range, cell: Shown, typing: Typing): boolean => {
    if (!isRange(item)) return compare(cell, item, column, typing) === 0;
    if (
      [item.from, item.to].some(
        (limit) =>
          typeof limit === 'string' && (column.type === 'decimal' || (column.type === 'date' && !isIsoDate(limit))),
      )
    ) {
      throw new SapError(`Give the limits for ${column.name} as numbers or as dates in the form YYYY-MM-DD.`);
    }
    const within = (limit: Input | undefined, side: number): boolean =>
      limit === undefined || compare(cell, limit, column, typing) * side >= 0;
    return within(item.from, 1) && within(item.to, -1);
  };
  return (cell, typing) =>
    ((included.length === 0 && excluded.length > 0) || included.some((item) => covers(item, cell, typing))) &&
    !excluded.some((item) => covers(item, cell, typing));
}

/** Negative if the cell comes first, and NaN for an empty cell against a number or date. */
function compare(cell: Shown, wanted: Input, column: Column, typing: Typing): number {
  const date =
    typeof wanted === 'object' && 'date' in wanted
      ? wanted.date
      : column.type === 'date' && typeof wanted === 'string' && isIsoDate(wanted)
        ? wanted
        : undefined;
  if (date !== undefined) {
    if (!isIsoDate(date)) throw new SapError(`${JSON.stringify(date)} is not a date. Give it as YYYY-MM-DD.`);
    const shown = typing.exact('date', cell, column);
    return shown === undefined ? Number.NaN : order(shown, date);
  }
  if (typeof wanted === 'string') return order(plain(String(cell ?? '')), plain(wanted));
  const shown = typing.exact('decimal', cell, column);
  return shown === undefined ? Number.NaN : new Big(shown).cmp(decimalOf(wanted as number | { decimal: string }));
}

function order(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function isIsoDate(text: string): boolean {
  return parseDate(text, 'YYYY-MM-DD') !== undefined;
}
