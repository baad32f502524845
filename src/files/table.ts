/** A string is always text; `null` is an empty number or date, or a cell that could not be read. */
export type Cell = string | boolean | null | TypedCell;

/** An exact decimal like `-1234.56`, an ISO date, or a time as `HH:MM:SS`. */
export type TypedCell = { decimal: string } | { date: string } | { time: string };

export interface Column {
  name: string;
  title: string;
}

export interface Table {
  columns: Column[];
  /** Pages of rows, pulled only as fast as the file takes them. */
  rows: AsyncIterable<Cell[][]>;
  /** Called after the last page. */
  receipt: () => [label: string, value: string][];
}

/** A file format: turns a table into the file's content, piece by piece. */
export type Encoder = (table: Table) => AsyncGenerator<string | Buffer>;

/** Text that a spreadsheet would run if it met it in a CSV file. */
export function looksLikeFormula(cell: Cell): boolean {
  return typeof cell === 'string' && /^[=+\-@\t\r]/.test(cell);
}

export function plainText(cell: TypedCell): string {
  if ('decimal' in cell) return cell.decimal;
  return 'date' in cell ? cell.date : cell.time;
}
