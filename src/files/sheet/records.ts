import { FileError } from '../errors.ts';
import { columnLetters, parseAddress } from './address.ts';
import { checkUnique, type Header, headerOf, keyOf, nameOf, noHeader } from './header.ts';
import {
  BLANK,
  counted,
  isFilled,
  LIMITS,
  listed,
  pastLimit,
  quoted,
  type RawCell,
  type RawRow,
  type Sheet,
  type SheetOptions,
  type SheetRow,
} from './model.ts';

const TOTAL =
  /^((grand |sub-? ?)?totals?|sum|summe|gesamt(summe|ergebnis)?|total général|totale|totaal|合计|总计|合計):?$/i;

/** Takes a file's rows as they are parsed, and keeps the wanted cells of those under the header. */
export class Records {
  header?: Header;
  private readonly candidates: Header[] = [];
  /** By number. */
  private readonly rows = new Map<number, SheetRow>();
  private readonly hidden: number[] = [];
  private readonly problems: string[] = [];
  private readonly wantedKeys: Set<string>;
  private count = 0;
  private characters = 0;
  private lastFilled = 0;

  constructor(private readonly options: SheetOptions) {
    this.wantedKeys = new Set(options.columns.map(keyOf));
  }

  add(row: RawRow): void {
    if (row.number > (this.options.lastRow ?? Number.POSITIVE_INFINITY)) return;
    // Unlike the array's own methods, this does not visit each hole.
    const filled = Object.values(row.cells).filter(isFilled);
    if (filled.length === 0) return;
    if (this.header) this.addRecord(row, filled, this.header);
    else this.tryAsHeader(row);
    this.lastFilled = row.number;
  }

  /** Whether a merged cell's value counts once or for each of its rows, only its author knows. */
  addMerged(range: string): void {
    const [from, to] = range.split(':').map(parseAddress);
    if (!from || !to || !this.header || to.row <= this.header.number) return;
    const isWanted = [...this.header.places.values()].some((column) => column >= from.column && column <= to.column);
    if (!isWanted) return;
    for (let row = from.row + 1; row <= Math.min(to.row, this.lastFilled); row++) {
      if (this.rows.has(row))
        throw new FileError(`The cells ${range} are merged. Unmerge them, and give each row its own value.`);
    }
  }

  finish(): Pick<Sheet, 'rows' | 'skippedHidden'> {
    const { header, hidden, problems, options } = this;
    if (!header) throw noHeader(this.candidates);
    if (hidden.length > 0 && !options.hidden) {
      throw new FileError(
        `It has hidden or filtered rows: ${listed(hidden)}. Set hidden to "include" or "skip" to say whether they count.`,
      );
    }
    if (problems.length > 0) throw new FileError(listed(problems, '\n'));
    return {
      rows: [...this.rows.values()],
      skippedHidden: options.hidden === 'skip' ? hidden : [],
    };
  }

  private tryAsHeader(row: RawRow): void {
    const header = headerOf(row, this.options.columns);
    header.names = header.names.map((name) => this.keep(name));
    if (header.missing.length === 0) {
      checkUnique(header);
      this.header = header;
    } else if (this.candidates.push(header) >= LIMITS.headerRows) throw noHeader(this.candidates);
  }

  private addRecord(row: RawRow, filled: RawCell[], header: Header): void {
    const { number } = row;
    if (++this.count > LIMITS.rows) throw pastLimit(`It has more than ${counted(LIMITS.rows)} rows`);
    if (this.repeatsHeader(row, header)) return;
    const wanted = [...header.places].map(([name, column]) => ({ name, column, cell: row.cells[column] ?? BLANK }));
    if (!wanted.some(({ cell }) => isFilled(cell))) return;
    if (row.hidden) this.hidden.push(number);
    if (row.hidden && this.options.hidden === 'skip') return;

    const remark = this.options.lastRow === undefined && this.asRemark(row, filled, header);
    if (remark) {
      this.problems.push(
        `Row ${number} looks like ${remark}, not a record. Remove it, or set lastRow to the last row that counts.`,
      );
    }
    const cells = wanted.flatMap(({ name, column, cell }) => {
      if (cell.type === 'text') cell.text = this.keep(cell.text);
      if (cell.type !== 'error') return [[name, cell] as const];
      this.problems.push(`Cell ${columnLetters(column)}${number} (${name}) ${cell.problem}.`);
      return [];
    });
    if (this.rows.has(number)) throw new FileError(`Row ${number} is there twice. Open the file and save it again.`);
    this.rows.set(number, { number, cells: Object.fromEntries(cells) });
  }

  /** A copy, since a piece of a longer text would keep all of that in memory. */
  private keep(text: string): string {
    if ((this.characters += text.length) > LIMITS.keptCharacters)
      throw pastLimit(`The columns to read hold more than ${counted(LIMITS.keptCharacters)} characters`);
    return ` ${text}`.slice(1);
  }

  /** As on each page of a printed list. */
  private repeatsHeader(row: RawRow, header: Header): boolean {
    const isName = (cell: RawCell | undefined): boolean => this.wantedKeys.has(keyOf(nameOf(cell)));
    // One look at a cell settles nearly every row.
    const first = [...header.places.values()].map((column) => row.cells[column]).find(isFilled);
    if (!isName(first)) return false;
    const again = headerOf(row, this.options.columns);
    if (again.missing.length > 0) return false;
    if (header.names.every((name, column) => keyOf(name) === keyOf(again.names[column] ?? ''))) return true;
    throw new FileError(
      `Rows ${header.number} and ${row.number} both look like the header. Keep one table to a sheet.`,
    );
  }

  /** Never dropped unasked: a vendor can be called Total. */
  private asRemark({ number, totals }: RawRow, filled: RawCell[], header: Header): string | undefined {
    const label = nameOf(filled[0]);
    if (totals || TOTAL.test(label)) return 'a total';
    if (filled.every((cell) => cell.type === 'text' && !/[\p{L}\p{N}]/u.test(cell.text))) return 'units or a rule';
    const isApart = number > this.lastFilled + 1 && this.rows.size > 0;
    const isAlone = filled.length === 1 && header.names.length > 1;
    return isAlone && (isApart || /\S+\s+\S+\s+\S|^#|:/.test(label)) ? `a note (${quoted(label)})` : undefined;
  }
}
