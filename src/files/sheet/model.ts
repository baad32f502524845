import { FileError } from '../errors.ts';

export type SheetCell =
  | { type: 'blank' }
  /** Without padding, and with `\n` for line breaks. */
  | { type: 'text'; text: string }
  /** `decimal` is like `-1234.5`. `shown` is what the cell's format makes of it, in US notation: `0010`, `19%`. */
  | { type: 'number'; decimal: string; shown: string }
  /** `time` is there unless it is midnight. */
  | { type: 'date'; date: string; time?: string }
  | { type: 'time'; time: string }
  | { type: 'boolean'; value: boolean };

export interface SheetRow {
  /** As a spreadsheet numbers it. */
  number: number;
  /** By the names in `SheetOptions.columns`. */
  cells: Record<string, SheetCell>;
}

export interface Sheet {
  sha256: string;
  /** Absent for a CSV file. */
  worksheet?: string;
  /** Without those that are blank in every wanted column. */
  rows: SheetRow[];
  /** The numbers of the rows that `hidden: 'skip'` left out. */
  skippedHidden: number[];
}

export interface SheetOptions {
  /** The header is the first row that has all of these, whatever their case or padding. */
  columns: string[];
  sheet?: string;
  hidden?: 'include' | 'skip';
  /** Where the data ends. Without it, a row that looks like a total or a note is an error. */
  lastRow?: number;
  /** Of a CSV file that has no byte order mark. The default is UTF-8. */
  encoding?: string;
  separator?: string;
}

/** `problem` completes "Cell B7 …". It matters only in a wanted column. */
export type RawCell = SheetCell | { type: 'error'; problem: string };

/** A row as a file format gives it. */
export interface RawRow {
  number: number;
  /** May have holes, and thousands of them. */
  cells: (RawCell | undefined)[];
  hidden?: boolean;
  /** It has a formula that sums the cells above. */
  totals?: boolean;
}

export const LIMITS = {
  rows: 50_000,
  /** These two are Excel's own, and count empty cells too. */
  lastRow: 1_048_576,
  columns: 16_384,
  rowCharacters: 1_000_000,
  /** In the header and the wanted columns. */
  keptCharacters: 60_000_000,
  /** How many filled rows are searched for the header. */
  headerRows: 100,
  fileMegabytes: 50,
  unpackedMegabytes: 250,
  parts: 10_000,
  styles: 100_000,
  texts: 5_000_000,
};

export const BLANK = { type: 'blank' } as const;

export function textCell(text: string): SheetCell {
  const trimmed = text.trim();
  return trimmed ? { type: 'text', text: trimmed.replace(/\r\n?/g, '\n') } : BLANK;
}

export function errorCell(problem: string): RawCell {
  return { type: 'error', problem };
}

export function isFilled(cell: RawCell | undefined): cell is RawCell {
  return cell !== undefined && cell.type !== 'blank';
}

export function pastLimit(what: string): FileError {
  return new FileError(`${what}, which is the limit. Split the file, or copy the data into a new one.`);
}

export function checkUnpacked(bytes: number): void {
  if (bytes > LIMITS.unpackedMegabytes * 2 ** 20)
    throw pastLimit(`It unpacks to more than ${LIMITS.unpackedMegabytes} MB`);
}

export function checkLength(characters: number): void {
  if (characters > LIMITS.rowCharacters)
    throw pastLimit(`A row has more than ${counted(LIMITS.rowCharacters)} characters`);
}

/** `columns` is how many the row has so far. */
export function checkExtent(row: number, columns: number): void {
  if (row > LIMITS.lastRow) throw pastLimit(`It goes on past row ${counted(LIMITS.lastRow)}`);
  if (columns > LIMITS.columns) throw pastLimit(`Row ${row} has more than ${counted(LIMITS.columns)} columns`);
}

export function counted(number: number): string {
  return number.toLocaleString('en-US');
}

/** The first few, and how many more there are. */
export function listed(items: (string | number)[], separator = ', ', most = 10): string {
  return [...items.slice(0, most), ...(items.length > most ? [`and ${items.length - most} more`] : [])].join(separator);
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
