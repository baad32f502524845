import type { TypedCell } from '../table.ts';
import { maxScale, style } from './styles.ts';

export interface ExcelNumber {
  value: string | number;
  style: number;
}

const maxDigits = 15;
const secondsPerDay = 86_400;
const dayZero = Date.UTC(1899, 11, 30);
// Excel has no dates before 1900, and disagrees with LibreOffice up to its imaginary 29 February 1900.
const firstDate = '1900-03-01';

/** The cell as a spreadsheet's number, or nothing if that would change its value. */
export function excelNumber(cell: TypedCell): ExcelNumber | undefined {
  if ('decimal' in cell) return fromDecimal(cell.decimal);
  return 'date' in cell ? fromDate(cell.date) : fromTime(cell.time);
}

function fromDecimal(decimal: string): ExcelNumber | undefined {
  if (!/^-?\d+(\.\d+)?$/.test(decimal)) return undefined;
  const scale = decimal.includes('.') ? decimal.length - decimal.indexOf('.') - 1 : 0;
  if (scale > maxScale || (decimal.length > maxDigits && significantDigits(decimal) > maxDigits)) return undefined;
  // The digits go into the file as they are, never through a binary float.
  return { value: decimal, style: style.number + scale };
}

function significantDigits(decimal: string): number {
  const [whole, fraction = ''] = decimal.split('.');
  return `${whole}${fraction.replace(/0+$/, '')}`.replace(/^-?0*/, '').length;
}

function fromDate(date: string): ExcelNumber | undefined {
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || date < firstDate) return undefined;
  const midnight = new Date(date);
  // Date would turn 30 February into a day in March.
  if (midnight.getUTCDate() !== Number(date.slice(8))) return undefined;
  return { value: (midnight.getTime() - dayZero) / (secondsPerDay * 1000), style: style.date };
}

function fromTime(time: string): ExcelNumber | undefined {
  if (!/^\d\d:[0-5]\d:[0-5]\d$/.test(time)) return undefined;
  const seconds = time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  return { value: seconds / secondsPerDay, style: style.time };
}
