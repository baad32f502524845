// A workbook keeps amounts, dates and times all as numbers. Only the cell's format tells them apart.
import Big from 'big.js';
import { format, getFormatDateInfo, isDateFormat, isValidFormat } from 'numfmt';
import { errorCell, quoted, type RawCell } from './model.ts';

export interface NumberFormat {
  code: string;
  kind: 'general' | 'number' | 'date' | 'time' | 'duration' | 'unknown';
}

const DIGITS = 15;
const DAY_SECONDS = 86_400;
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAYS_TO_1904 = 1462;
const LAST_DAY = 2_958_465;
/** Excel counts a 29 February 1900, which never was. */
const FALSE_LEAP_DAY = 60;

/** ECMA-376 part 1, 18.8.30. How a date shows depends on the reader's region, and is of no concern here. */
const BUILT_IN: [code: string, ...ids: number[]][] = [
  ['0', 1, 59],
  ['0.00', 2, 60],
  ['#,##0', 3, 5, 6, 37, 38, 41, 42, 61],
  ['#,##0.00', 4, 7, 8, 39, 40, 43, 44, 62],
  ['0%', 9, 67],
  ['0.00%', 10, 68],
  ['0.00E+00', 11],
  ['# ?/?', 12, 69],
  ['# ??/??', 13, 70],
  ['##0.0E+0', 48],
  ['yyyy-mm-dd', 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 77, 81],
  ['h:mm:ss', 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80],
  // Dates in some East Asian versions, times in others. The value tells.
  ['h:mm:ss', 34, 35, 52, 53, 55, 56],
  ['[h]:mm:ss', 46, 79],
];

export function builtInFormat(id: number): string {
  return BUILT_IN.find(([, ...ids]) => ids.includes(id))?.[0] ?? 'General';
}

export function numberFormat(code: string): NumberFormat {
  if (/^(general|@|)$/i.test(code)) return { code, kind: 'general' };
  if (!isValidFormat(code)) return { code, kind: 'unknown' };
  // The region in a currency such as [$€-407] does not change the separators in a spreadsheet.
  if (!isDateFormat(code)) return { code: code.replace(/(\[\$[^\]-]+)-[^\]]*]/g, '$1]'), kind: 'number' };
  if (/\[(h+|m+|s+)]/i.test(code)) return { code, kind: 'duration' };
  return { code, kind: getFormatDateInfo(code).type === 'time' ? 'time' : 'date' };
}

export function numberCell(stored: string, { code, kind }: NumberFormat, date1904: boolean): RawCell {
  const value = Number(stored);
  if (!Number.isFinite(value)) return errorCell(`holds ${quoted(stored)}, which is not a number`);
  if (kind === 'unknown') return errorCell(`has the number format ${quoted(code)}, which is not understood`);
  if (kind === 'date' || kind === 'time' || kind === 'duration') return momentCell(value, kind, date1904);
  if (Math.abs(value) >= 10 ** DIGITS)
    return errorCell(
      `has more than the ${DIGITS} digits that a spreadsheet keeps. Format it as text and enter it again`,
    );
  // A spreadsheet works to 15 digits, and stores 1.1 as 1.1000000000000001.
  const decimal = new Big(value.toPrecision(DIGITS)).toFixed();
  // General would show a long key as 4.00638E+12.
  const shown = kind === 'general' ? decimal : format(code, Number(decimal), { nbsp: false }).trim();
  return { type: 'number', decimal, shown };
}

/** Strict workbooks write dates in ISO form. */
export function isoCell(stored: string, { kind }: NumberFormat): RawCell {
  const [, date = '1899-12-30', time = '00:00'] = /^(\d{4}-\d\d-\d\d)?T?([\d:.]+)?Z?$/.exec(stored) ?? ['', 'none'];
  const moment = Date.parse(`${date}T${time}Z`);
  // Date would turn 30 February into a day in March.
  if (new Date(moment).getUTCDate() !== Number(date.slice(8)))
    return errorCell(`holds ${quoted(stored)}, which is not a date`);
  const days = (moment - DAY_ZERO) / 1000 / DAY_SECONDS;
  if (kind === 'duration' || (days >= 0 && days < 2))
    return momentCell(kind === 'duration' ? days : days % 1, 'duration', false);
  return dateCell(Math.round(days * DAY_SECONDS));
}

function momentCell(days: number, kind: 'date' | 'time' | 'duration', date1904: boolean): RawCell {
  const seconds = Math.round(days * DAY_SECONDS);
  const day = Math.floor(seconds / DAY_SECONDS);
  const noDate = errorCell(`is formatted as a date or time, but ${days} is neither`);
  if (day < 0 || day > LAST_DAY - (date1904 ? DAYS_TO_1904 : 0)) return noDate;
  // A time can reach 24:00:00 and beyond, but one of months has a date in it.
  if (kind === 'duration' || (kind === 'time' && day < FALSE_LEAP_DAY)) return { type: 'time', time: clock(seconds) };
  // Day 0 is what a formula makes of an empty cell.
  if (day === 0 || (day === FALSE_LEAP_DAY && !date1904)) return noDate;
  return dateCell(seconds + DAY_SECONDS * (date1904 ? DAYS_TO_1904 : Number(day < FALSE_LEAP_DAY)));
}

function dateCell(seconds: number): RawCell {
  const moment = new Date(DAY_ZERO + seconds * 1000).toISOString();
  const time = moment.slice(11, 19);
  return { type: 'date', date: moment.slice(0, 10), ...(time !== '00:00:00' && { time }) };
}

function clock(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}
