// Between internal values and what the user sees and types.
import type { Options } from '../options.ts';
import type { Field } from './screen.ts';
import { message, Refusal } from './text.ts';

/** Fixed, so that the data is the same at each start. */
export const TODAY = '2027-01-04';

const badDate = message('E065(00)', [
  'Enter date in the format &1',
  'Bitte Datum in der Form &1 eingeben',
  '日付は &1 の書式で入力してください',
]);
const badTime = message('E067(00)', [
  'Enter time in the format __:__:__',
  'Bitte Zeit in der Form __:__:__ eingeben',
  '時刻は __:__:__ の書式で入力してください',
]);
const badNumber = message('E088(00)', [
  'Input must be in the format &1',
  'Eingabe muss in der Form &1 erfolgen',
  '&1 の書式で入力してください',
]);

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

export function fromCents(cents: number): string {
  const digits = String(Math.abs(cents)).padStart(3, '0');
  return `${cents < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

export function toCents(amount: string): number {
  return Math.round(Number(amount) * 100);
}

export class Notation {
  private readonly group: string;
  private readonly point: string;
  private readonly dateFormat: string;

  constructor({ decimal, date }: Options) {
    this.group = decimal.charAt(1);
    this.point = decimal.charAt(5);
    this.dateFormat = date;
  }

  output({ kind }: Pick<Field, 'kind'>, value: string): string {
    if (value === '') return value;
    if (kind === 'date') {
      const { dateFormat } = this;
      return dateFormat
        .replace('YYYY', value.slice(0, 4))
        .replace('MM', value.slice(5, 7))
        .replace('DD', value.slice(8));
    }
    if (kind !== 'amount' && kind !== 'quantity') return value;
    const [whole = '', fraction] = value.replace('-', '').split('.');
    const grouped = whole.replace(/\B(?=(\d{3})+$)/g, this.group);
    return `${grouped}${fraction ? this.point + fraction : ''}${value.startsWith('-') ? '-' : ''}`;
  }

  /** Throws the message that SAP shows for input in another notation. */
  input(field: Pick<Field, 'name' | 'kind'>, typed: string, record?: object): string {
    const { kind } = field;
    const text = typed.trim();
    if (kind === 'text' || kind === 'password') return typed.trimEnd();
    if (kind === undefined || kind === 'check' || kind === 'button' || text === '') return text.toUpperCase();
    const value = kind === 'date' ? this.date(text) : kind === 'time' ? time(text) : this.number(text, kind);
    if (value !== undefined) return value;
    const dateMask = this.dateFormat.replace(/\w/g, '_');
    const numberMask = `___${this.group}___${this.group}__~${this.point}${kind === 'amount' ? '__' : '___'}V`;
    const reason = kind === 'date' ? badDate(dateMask) : kind === 'time' ? badTime() : badNumber(numberMask);
    throw new Refusal(reason, field.name, record);
  }

  private date(text: string): string | undefined {
    const separator = this.dateFormat.replace(/\w/g, '').charAt(0);
    const order = this.dateFormat.split(separator);
    const packed = new RegExp(`^${order.map((piece) => `(\\d{${piece.length}})`).join('')}$`);
    const pieces = packed.exec(text)?.slice(1) ?? text.split(separator);
    const piece = (name: string): string => (pieces[order.indexOf(name)] ?? '').padStart(2, '0');
    const iso = `${piece('YYYY').padStart(4, '20')}-${piece('MM')}-${piece('DD')}`;
    const wellFormed = pieces.length === 3 && /^\d{4}-\d\d-\d\d$/.test(iso) && !Number.isNaN(Date.parse(iso));
    return wellFormed && addDays(iso, 0) === iso ? iso : undefined;
  }

  private number(text: string, kind: 'amount' | 'quantity'): string | undefined {
    const decimals = kind === 'amount' ? 2 : 3;
    const whole = `\\d*|\\d{1,3}(?:[${this.group}]\\d{3})+`;
    const match = new RegExp(`^(-?)(${whole})(?:[${this.point}](\\d{0,${decimals}}))?(-?)$`).exec(text);
    if (!match || !/\d/.test(text)) return undefined;
    const [, leading, digits = '', fraction = '', trailing] = match;
    // A whole quantity shows no decimals; any other shows all three, which makes 1,500 ambiguous to a reader.
    const shown = kind === 'quantity' && Number(fraction) === 0 ? '' : `.${fraction.padEnd(decimals, '0')}`;
    return `${leading || trailing}${BigInt(digits.replaceAll(this.group, ''))}${shown}`;
  }
}

function time(text: string): string | undefined {
  const match = /^([01]\d|2[0-3]):?([0-5]\d)(?::?([0-5]\d))?$/.exec(text);
  return match ? `${match[1]}:${match[2]}:${match[3] ?? '00'}` : undefined;
}
