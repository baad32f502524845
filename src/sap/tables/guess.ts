// Table controls and lists declare no types, so their values must tell.
import { isCalledDate, isInitialDate } from '../values/date.ts';
import { hasSeparator } from '../values/decimal.ts';
import type { Notation, Setting } from '../values/notation.ts';
import type { Column, Line, Table } from './table.ts';

const USUAL_YEAR = /^(19|2[01]|99)\d\d-/;
/** Grouping with decimals, or a minus behind: nothing but an amount is written so. */
const PLAINLY_AMOUNT = /\d[.,\s]\d{3}[.,]\d{1,2}$|\d,\d{3}\.\d|\d[.\s]\d{3},\d|\d ?-$/;

export function mayHoldNumbers({ type }: Column, { kind }: Table): boolean {
  return type === 'decimal' || type === 'numeric' || (type === 'unknown' && kind === 'list');
}

/** A column is of numbers or dates only if every one of its values is. */
export class Guess {
  private readonly values = new Set<string>();
  private isTotalled = false;

  constructor(
    readonly column: Column,
    private readonly table: Table,
  ) {}

  take(page: Line[], index: number): void {
    for (const { cells, level } of page) {
      if (level === 0 && cells[index]) this.values.add(String(cells[index]));
      else this.isTotalled ||= hasSeparator(String(cells[index]));
    }
  }

  /** Whether it is surely of numbers or dates, if it reads as such. Item numbers such as 1.10 are text that does. */
  get isSure(): boolean {
    const { type, name, title } = this.column;
    if (type === 'numeric' || this.isTotalled) return true;
    const values = [...this.values];
    if (values.some((text) => PLAINLY_AMOUNT.test(text) && !isDateShaped(text))) return true;
    return isCalledDate(name, title) && values.some(isDateShaped);
  }

  /** Gives the column its type, and returns what is `known` with what its values add. */
  decide(known: Notation): Notation {
    const { column, table, isSure } = this;
    const values = [...this.values];
    const dates = values.filter((text) => !isInitialDate(text));
    const own = known.copy();
    const isUsual = (text: string): boolean => own.date.readings(text).some((day) => USUAL_YEAR.test(day));
    if (fits(own.date, dates) && (isSure || dates.every(isUsual))) column.type = 'date';
    else {
      const mayBe = mayHoldNumbers(column, table) && looksLikeAmounts(values, isSure, known);
      column.type = mayBe && fits(own.decimal, values) ? 'decimal' : 'text';
    }
    return own;
  }
}

function isDateShaped(text: string): boolean {
  return /^\d{2,4}([./-])\d\d\1\d{2,4}$/.test(text);
}

function fits<Way extends string>(setting: Setting<Way>, texts: string[]): boolean {
  for (const text of texts) setting.narrow(text);
  return texts.length > 0 && texts.every((text) => setting.readings(text).length > 0);
}

function looksLikeAmounts(values: string[], isSure: boolean, known: Notation): boolean {
  const some = (shape: RegExp): boolean => values.some((text) => shape.test(text));
  const isOutline = !isSure && some(/\.\d$/) && some(/\.\d\d$/);
  if (some(/^0\d/) || isOutline) return false;
  // Digits alone may be a key, and digits in groups a phone number.
  return some(/[.,]|-$/) || (some(/\d\s\d/) && (isSure || known.decimal.settled));
}
