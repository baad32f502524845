// What a sheet's cells mean. Its notation is not SAP's, and is settled for each column by that column alone.
import Big from 'big.js';
import type { SheetCell } from '../files/sheet/index.ts';
import { quoted } from '../files/sheet/model.ts';
import type { FieldInput } from '../sap/actions/fields.ts';
import { DATE_FORMATS, formatDate, parseDate } from '../sap/values/date.ts';
import { DECIMAL_NOTATIONS, type DecimalNotation, formatDecimal, parseDecimal } from '../sap/values/decimal.ts';
import { DAY_FIRST, Setting } from '../sap/values/notation.ts';
import { FlowError } from './errors.ts';
import type { Form } from './template.ts';

export const SHEET_DATE_FORMATS = [...DATE_FORMATS, ...DAY_FIRST];

/** How amounts and dates are written where the sheet holds them as text. */
export interface SheetNotation {
  decimal?: DecimalNotation;
  date?: string;
}

/** Nothing for a blank. What cannot be read throws a FlowError that completes "Row 7, Price: ". */
export type Reader = (cell: SheetCell) => FieldInput | undefined;

const CLEAR = /^<clear>$/i;
const ISO = 'YYYY-MM-DD';
/** Also with a year of two digits, which is then refused. `01-02-03` is more likely a storage bin. */
const DATE_LIKE = /^(\d{4}([./-])\d\d?\2\d\d?|\d\d?([./-])\d\d?\3\d{4}|\d\d?\/\d\d?\/\d\d|\d\d\.\d\d\.\d\d)$/;
/** A number whose format makes a code of it: `0010`, `123-456`, `MAT-001`. */
const CODE_LIKE = /^0\d|\d[-/]\d|\p{L}-?\d/u;
const AMOUNT_LIKE = /^[+-]?\d*[.,]\d+[+-]?$/;
/** What a spreadsheet makes of a long number in a CSV file. */
const SHORTENED = /^-?\d([.,]\d+)?E\+\d\d$/;
const CODE_OR_AMOUNT = 'can be a code or an amount.';
const TRUTH = /^(true|false)$/i;
const TICKED = /^(x|true|yes|y|1|wahr|ja)$/i;
const UNTICKED = /^(false|no|n|0|falsch|nein)$/i;

export function readerOf(column: string, cells: SheetCell[], declared: Form | undefined, given: SheetNotation): Reader {
  const texts = cells.flatMap((cell) => (cell.type === 'text' && !CLEAR.test(cell.text) ? cell.text : []));
  const form = declared ?? formOf(texts);
  const decimals = new Setting(DECIMAL_NOTATIONS, parseDecimal, formatDecimal, given.decimal);
  const dates = new Setting(SHEET_DATE_FORMATS, parseDate, formatDate, given.date);
  for (const text of texts) {
    if (form === 'decimal') decimals.narrow(text);
    else if (form === 'date' && !parseDate(text, ISO)) dates.narrow(padded(text));
  }
  const hasFractions = texts.some((text) => decimals.readings(text).some((reading) => reading.includes('.')));
  const isHalfConverted = form === 'date' && halfConverted(cells, texts);

  const refuse = (cell: SheetCell, problem: string): never => {
    const asText = declared ? '' : ` The flow can say what the column is, as in {"text": "{{${column}}}"}.`;
    throw new FlowError(`${quoted(textOf(cell))} ${problem}${asText}`);
  };
  const only = (cell: SheetCell, readings: string[], noun: string, setting: string): string => {
    if (readings.length > 1)
      refuse(cell, `can be ${readings.join(' or ')}. Declare the sheet's notation with ${setting}.`);
    return readings[0] ?? refuse(cell, `is not ${noun} in the notation of its column.`);
  };

  return (cell) => {
    if (cell.type === 'blank') return undefined;
    const text = textOf(cell);
    if (CLEAR.test(text)) return form === 'checkbox' ? false : '';
    if (form === 'text') return text;
    if (form === 'checkbox')
      return TICKED.test(text) || (!UNTICKED.test(text) && refuse(cell, 'is neither yes nor no.'));
    if (cell.type === 'text' && SHORTENED.test(text))
      refuse(cell, 'is a long number that a spreadsheet has cut short. Format the column as text and enter it again.');
    if (cell.type === 'date' && isHalfConverted)
      refuse(
        cell,
        'may have day and month swapped: the dates after the 12th in its column are text. Enter them all alike.',
      );
    if (cell.type === 'date' && form !== 'decimal')
      return cell.time ? refuse(cell, 'has a time too. Give the time a column of its own.') : { date: cell.date };
    if (form === 'date') {
      const readings = parseDate(text, ISO) ? [text] : dates.readings(padded(text));
      return { date: only(cell, readings, 'a date with a four-digit year', '"date" (--sheet-date)') };
    }
    if (cell.type === 'number') {
      if (text.includes('%')) refuse(cell, `is stored as ${cell.decimal}. Enter the number that SAP should get.`);
      if (declared || !CODE_LIKE.test(text) || cell.decimal.includes('.')) return { decimal: cell.decimal };
      return /[.,]/.test(text) ? refuse(cell, CODE_OR_AMOUNT) : text;
    }
    if (form === 'decimal') {
      const decimal = only(cell, decimals.readings(text), 'an amount', '"decimal" (--sheet-decimal)');
      const mayBeCode = /^0\d/.test(text) || (/[.,]/.test(text) && !given.decimal && !hasFractions);
      return mayBeCode && !declared ? refuse(cell, CODE_OR_AMOUNT) : { decimal: decimal.replace(/\.0+$/, '') };
    }
    return cell.type === 'boolean' ? cell.value : text;
  };
}

/** Typed as it is, one `1.500` would be read in SAP's notation, so one such text settles what its column is. */
function formOf(texts: string[]): Form | undefined {
  const isAmount = (text: string): boolean =>
    AMOUNT_LIKE.test(text) || (/[.,]/.test(text) && DECIMAL_NOTATIONS.some((way) => parseDecimal(text, way)));
  if (texts.some((text) => DATE_LIKE.test(text))) return 'date';
  if (texts.some(isAmount)) return 'decimal';
  return texts.length > 0 && texts.every((text) => TRUTH.test(text)) ? 'checkbox' : undefined;
}

/** A spreadsheet that expects the other order converts 03/04/2027 wrongly, and leaves 25/04/2027 as text. */
function halfConverted(cells: SheetCell[], texts: string[]): boolean {
  const dates = cells.flatMap((cell) => (cell.type === 'date' ? [cell.date.split('-').map(Number)] : []));
  const isPastTwelve = (text: string): boolean => /^(\d\d?[./-])?(1[3-9]|[23]\d)[./-]/.test(text);
  return (
    texts.length > 0 &&
    texts.every(isPastTwelve) &&
    dates.every(([, , day = 0]) => day <= 12) &&
    dates.some(([, month, day]) => month !== day)
  );
}

function padded(date: string): string {
  return date.replace(/\b\d\b/g, '0$&');
}

/** As the sheet shows it. */
export function textOf(cell: SheetCell): string {
  switch (cell.type) {
    case 'blank':
      return '';
    case 'text':
      return cell.text;
    case 'number':
      return cell.shown;
    case 'date':
      return [cell.date, cell.time].filter(Boolean).join(' ');
    case 'time':
      return cell.time;
    case 'boolean':
      return String(cell.value);
  }
}

/** The same for a value whether it came as text or as a number, from a workbook or a CSV file. */
export function plainOf(value: FieldInput | undefined): string {
  if (value === '') return '<clear>';
  if (typeof value !== 'object') return String(value ?? '');
  return 'date' in value ? value.date : new Big(value.decimal).toFixed();
}
