import { FileError } from '../errors.ts';
import { columnLetters } from './address.ts';
import { listed, quoted, type RawCell, type RawRow } from './model.ts';

/** A row, held against the wanted columns. */
export interface Header {
  number: number;
  /** One for each column, empty where it has none. */
  names: string[];
  /** The column of each wanted name that the row has. */
  places: Map<string, number>;
  missing: string[];
}

export function headerOf({ number, cells }: RawRow, wanted: string[]): Header {
  const names = Array.from(cells, nameOf);
  const keys = names.map(keyOf);
  const places = new Map(wanted.map((name) => [name, keys.indexOf(keyOf(name))] as const).filter(([, at]) => at >= 0));
  return { number, names, places, missing: wanted.filter((name) => !places.has(name)) };
}

export function checkUnique({ number, names, places }: Header): void {
  for (const [name, first] of places) {
    const second = names.findIndex((other, column) => column > first && keyOf(other) === keyOf(name));
    if (second < 0) continue;
    const cells = [first, second].map((column) => columnLetters(column) + number).join(' and ');
    throw new FileError(`The column ${quoted(name)} is there twice, in ${cells}. Rename or remove one.`);
  }
}

/** Names what is missing from the row that comes closest to a header. */
export function noHeader(candidates: Header[]): FileError {
  const width = ({ names }: Header): number => names.filter(Boolean).length;
  const [best] = candidates.toSorted((a, b) => b.places.size - a.places.size || width(b) - width(a));
  if (!best) return new FileError('It is empty.');
  const [missing, present] = [best.missing, best.names.filter(Boolean)].map((names) =>
    listed(names.map(quoted), ', ', 40),
  );
  return new FileError(`It has no column ${missing}. Row ${best.number} comes closest to a header, with ${present}.`);
}

export function nameOf(cell: RawCell | undefined): string {
  if (cell?.type === 'text') return cell.text;
  return cell?.type === 'number' ? cell.shown : '';
}

/** Equal for names that differ only in case, spacing, line breaks or invisible characters. */
export function keyOf(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase()
    .toUpperCase();
}
