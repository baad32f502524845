import { CsvError, type Options, parse } from 'csv-parse/sync';
import { FileError } from '../errors.ts';
import { decodeText } from '../text.ts';
import { type Header, headerOf, noHeader } from './header.ts';
import {
  checkExtent,
  checkLength,
  errorCell,
  isFilled,
  LIMITS,
  quoted,
  type RawCell,
  type RawRow,
  type SheetOptions,
  textCell,
} from './model.ts';
import type { Records } from './records.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const HEAD_CHARACTERS = 500_000;
/** Windows' copy command leaves it behind. */
const END_OF_FILE = '\x1A';
/** What a failed formula leaves in a CSV file, in English, German, French and Spanish. */
const FORMULA_ERROR =
  /^#(N\/[AD]|NV|DIV\/0!|NULL!|(NAME|NOM)\?|(REF|VALUE|NUM|SPILL|BEZUG|WERT|ZAHL|VALEUR|NOMBRE|¡REF|¡VALOR)!|#{3,})$/;

const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  // A title has fewer fields than the header. Records are checked below.
  relax_column_count: true,
  skip_empty_lines: true,
  trim: true,
  // These keep a row from filling the memory before it is checked. A character takes up to three bytes.
  ignore_last_delimiters: LIMITS.columns + 1,
  max_record_size: 3 * LIMITS.rowCharacters,
};

/** For trying a separator that may be wrong on the first lines. */
const LENIENT: Options = { relax_quotes: true, skip_records_with_error: true, skip_empty_lines: false, to: 300 };

export function readCsv(bytes: Buffer, options: SheetOptions, records: Records): void {
  const whole = decoded(bytes, options.encoding);
  // Excel does not show this line, so it has no row number.
  const [hint = '', declared] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(whole) ?? [];
  const text = whole.slice(hint.length, whole.endsWith(END_OF_FILE) ? -1 : undefined);
  const separator = options.separator ?? declared;
  if (separator !== undefined && !/^[^"\r\n]$/.test(separator))
    throw new FileError('The separator must be one character, and not a quote.');

  const take = (fields: string[], { records: count, empty_lines }: { records: number; empty_lines: number }): null => {
    const row = rowOf(fields, count + empty_lines);
    if (records.header && row.number <= (options.lastRow ?? row.number)) checkWidth(row, records.header);
    records.add(row);
    return null;
  };
  try {
    const delimiter = separator ?? separatorOf(text, options.columns);
    parse(text, { ...DIALECT, delimiter, to: options.lastRow, on_record: take });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_MAX_RECORD_SIZE') checkLength(Number.POSITIVE_INFINITY);
    const row = Number(error.records) + Number(error.empty_lines) + 1;
    throw new FileError(
      `Row ${row} has a stray or unclosed quote. Put such a value in quotes, and double those in it.`,
    );
  }
}

function decoded(bytes: Buffer, encoding = 'utf-8'): string {
  const wrong = new FileError(
    `It is not ${encoding} text. Save it as "CSV UTF-8", or set encoding: Excel's plain CSV is windows-1252 in Western Europe and the Americas.`,
  );
  let text: string;
  try {
    text = decodeText(bytes, encoding, true);
  } catch (error) {
    throw error instanceof FileError ? error : wrong;
  }
  if (text.includes('\0')) throw wrong;
  return text;
}

/** The separator is the one that makes a header with the wanted columns. */
function separatorOf(text: string, columns: string[]): string | string[] {
  const head = text.slice(0, HEAD_CHARACTERS);
  const trials = SEPARATORS.map((delimiter) => {
    const lines = parse(head, { ...DIALECT, ...LENIENT, delimiter });
    const rows = lines.map((fields, index) => rowOf(fields, index + 1)).filter(({ cells }) => cells.some(isFilled));
    const candidates = rows.slice(0, LIMITS.headerRows).map((row) => headerOf(row, columns));
    return { delimiter, candidates, header: candidates.find(({ missing }) => missing.length === 0) };
  });
  const fitting = trials.filter(({ header }) => header);
  if (fitting.length === 0) throw noHeader(trials.flatMap(({ candidates }) => candidates));
  const [only, other] = fitting.filter(({ header }) => header && header.names.length > 1);
  if (only && other)
    throw new FileError(`Both ${quoted(only.delimiter)} and ${quoted(other.delimiter)} fit its header. Set separator.`);
  // With a single column, a row that holds any of them is ragged.
  return only?.delimiter ?? fitting.map(({ delimiter }) => delimiter);
}

function rowOf(fields: string[], number: number): RawRow {
  checkExtent(number, fields.length);
  checkLength(fields.reduce((sum, { length }) => sum + length, 0));
  return { number, cells: fields.map(cellOf) };
}

function cellOf(field: string): RawCell {
  return FORMULA_ERROR.test(field) ? errorCell(`holds the error ${field}`) : textCell(field);
}

/** Even an empty extra field is refused: it is what an unquoted 1,5 makes of a row whose last value is blank. */
function checkWidth({ number, cells }: RawRow, { names }: Header): void {
  if (cells.length === names.length || !cells.some(isFilled)) return;
  const fix =
    cells.length > names.length
      ? `Quote any value that holds the separator${names.length === 1 ? ', or set separator' : ''}.`
      : 'Complete it, or if it follows the data, set lastRow to the last row that counts.';
  throw new FileError(
    `Row ${number} has ${cells.length} field${cells.length > 1 ? 's' : ''} and the header has ${names.length}. ${fix}`,
  );
}
