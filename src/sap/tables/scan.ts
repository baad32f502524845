import { MASK } from '../../../bridge/secrets.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { exportedLines } from './export.ts';
import type { AnyTable } from './open.ts';
import { type Column, type Line, range, type Reading, type Shown } from './table.ts';
import { TotalCheck } from './totals.ts';
import { Typing } from './typing.ts';
import { UnitFinder, unitsOf } from './units.ts';
import { filterOf, type Where } from './where.ts';

const SAMPLED_ROWS = { file: 5, sums: 20 };
const COUNTED_LINES = 3000;

export interface Query extends Reading {
  columns: Column[];
  where?: Where;
  /** Numbers and dates are needed as values, with their units and a check against SAP's totals. */
  exact?: boolean;
  /** The columns that will be summed. */
  amounts?: Column[];
  method?: 'cells' | 'sap-export';
}

/** One pass over a table: its matching records, and afterwards the facts for a receipt. */
export class Scan {
  readonly counts = { records: 0, matched: 0, totalLines: 0 };
  readonly unreadableRows: number[] = [];
  /** The first distinct values of the filtered columns, to show when nothing matches. */
  readonly seen = new Map<Column, Set<Shown>>();
  checks: TotalCheck[] = [];
  /** The columns of currencies and units, which only the end of the pass makes certain. */
  units: Column[] = [];
  /** The columns that may turn out to be among them. */
  unitCandidates: Column[] = [];
  /** Whether the pass reached the table's end. */
  finished = false;
  exportProblem?: string;
  /** Whether the grid has subtotals on lines that were not looked at. */
  hasUncheckedGroups = false;
  typing: Typing;
  private finder = new UnitFinder([], []);
  private read: Column[] = [];
  private positions = new Map<Column, number>();

  constructor(
    readonly driver: Driver,
    readonly table: AnyTable,
    readonly query: Query,
  ) {
    this.typing = new Typing(table, [], driver.notation);
  }

  cell(line: Line, column: Column): Shown {
    return line.cells[this.positions.get(column) ?? -1] ?? null;
  }

  /** What the line holds in each of the `unitCandidates`. */
  unitKey(line: Line): string[] {
    return this.unitCandidates.map((column) => this.finder.key(column, this.cell(line, column)));
  }

  async *records(): AsyncGenerator<Line[]> {
    const { table, query, counts } = this;
    const filter = filterOf(table, query.where ?? {});
    const settles = query.exact || filter.typed;
    this.read = [...new Set([...query.columns, ...filter.columns, ...(settles ? await this.furtherColumns() : [])])];
    this.positions = new Map(this.read.map((column, position) => [column, position]));
    this.typing = new Typing(table, this.read, this.driver.notation);
    for (const column of filter.columns) this.seen.set(column, new Set());

    let isFirst = true;
    for await (const page of settles ? this.typing.settled(this.source()) : this.source()) {
      if (!settles) this.typing.learn(page);
      if (isFirst && query.exact) this.prepareChecks();
      isFirst = false;
      const records = page.filter((line) => this.take(line));
      this.refuseMasked(records, filter.columns);
      const isMatch = filter.matcher(this.typing);
      const matches = records.filter((line) =>
        isMatch(
          (column) => this.cell(line, column),
          (column) => line.keys?.[this.positions.get(column) ?? -1] ?? undefined,
        ),
      );
      counts.matched += matches.length;
      yield matches;
    }
    this.units = this.finder.units;
    for (const check of this.checks) check.keepUnits(unitsOf(check.column, this.units));
    this.finished = true;
  }

  /** How many records the table has, where that is known or cheap to find out. It also looks for closed groups. */
  async present(): Promise<number | undefined> {
    const { table, query, counts } = this;
    if (this.finished && table.gaps.length === 0 && (counts.records > 0 || !query.skip))
      return counts.records + (query.skip ?? 0);
    if (table.kind !== 'grid') return undefined;
    // Each line costs a call. In a long grid, the grand total at either end tells whether there are subtotals.
    const isShort = table.lineCount <= COUNTED_LINES;
    const levels = await table.levels(isShort ? range(0, table.lineCount) : [0, table.lineCount - 1]);
    await table.noteClosedGroups();
    if (isShort) return levels.filter((level) => level === 0).length;
    this.hasUncheckedGroups = !this.finished && levels.some((level) => level > 1);
    return undefined;
  }

  private get amounts(): Column[] {
    const { columns, amounts } = this.query;
    return columns.filter((column) => column.type === 'decimal' || amounts?.includes(column));
  }

  /** Compared with its mask, every row would match or none. */
  private refuseMasked(records: Line[], compared: Column[]): void {
    if (!this.driver.policy.hasMasks) return;
    const masked = compared.find((column) => records.some((line) => this.cell(line, column) === MASK));
    if (masked) throw new SapError(`${masked.name} is masked, and cannot be compared.`);
  }

  private source(): AsyncGenerator<Line[]> {
    const { driver, table, query, read } = this;
    if (query.method !== 'sap-export' || table.lineCount === 0) return table.lines(read, query);
    if (table.kind === 'grid')
      return exportedLines(driver, table, read, (reason) => (this.exportProblem = reason), query);
    this.exportProblem = 'It is for grids only.';
    return table.lines(read, query);
  }

  /** Columns that may hold units or settle the notation. In a grid each costs a call a row, so a few rows decide. */
  private async furtherColumns(): Promise<Column[]> {
    const { table, query, amounts } = this;
    if (table.kind !== 'grid') return table.columns;
    const texts: Column[] = table.columns.filter(({ type }) => type === 'text');
    if (!query.exact || amounts.length === 0 || texts.every((column) => query.columns.includes(column))) return [];
    const isSum = Boolean(query.amounts?.length);
    const finder = new UnitFinder(texts, table.columns);
    for (const { cells, level } of await table.rowsInView(texts, isSum ? SAMPLED_ROWS.sums : SAMPLED_ROWS.file))
      if (level === 0) finder.take((column) => cells[texts.indexOf(column)] ?? null);
    // For a sum, no column that may hold a unit further down is left out.
    const candidates = [...finder.units, ...(isSum ? finder.undecided : [])];
    return amounts.flatMap((amount) => unitsOf(amount, candidates));
  }

  private prepareChecks(): void {
    const { table, amounts } = this;
    if (amounts.length === 0) return;
    this.finder = new UnitFinder(
      this.read.filter((column) => !amounts.includes(column)),
      table.columns,
    );
    this.unitCandidates = this.finder.candidates;
    this.checks = amounts
      .filter((column) => !('summed' in column) || column.summed)
      .map((amount) => new TotalCheck(amount, this.unitCandidates, table.kind === 'list'));
  }

  /** Counts a line, and says whether it is a record. */
  private take(line: Line): boolean {
    const { level, row, cells } = line;
    if (level === 0) this.finder.take((column) => this.cell(line, column));
    const key = this.unitKey(line);
    for (const check of this.checks) {
      const shown = this.cell(line, check.column);
      if (shown !== '') check.take(level, key, this.typing.certain('decimal', shown, check.column));
    }
    if (level > 0) this.counts.totalLines++;
    else this.counts.records++;
    if (level === 0 && cells.includes(null)) this.unreadableRows.push(row);
    for (const [column, values] of this.seen) if (level === 0 && values.size < 8) values.add(this.cell(line, column));
    return level === 0;
  }
}
