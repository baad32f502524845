import type { Driver } from '../driver.ts';
import { exportedLines } from './export.ts';
import type { AnyTable } from './open.ts';
import { type Column, type Line, range, type Reading, type Shown } from './table.ts';
import { TotalCheck } from './totals.ts';
import { Typing } from './typing.ts';
import { unitColumns, unitsOf } from './units.ts';
import { filterOf, type Where } from './where.ts';

const SAMPLED_ROWS = 5;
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
  units: Column[] = [];
  /** Whether the pass reached the table's end. */
  finished = false;
  exportProblem?: string;
  typing: Typing;
  private read: Column[] = [];

  constructor(
    readonly driver: Driver,
    readonly table: AnyTable,
    readonly query: Query,
  ) {
    this.typing = new Typing(table, [], driver.notation);
  }

  cell(line: Line, column: Column): Shown {
    return line.cells[this.read.indexOf(column)] ?? null;
  }

  async *records(): AsyncGenerator<Line[]> {
    const { table, query, counts } = this;
    const filter = filterOf(table, query.where ?? {});
    this.read = [
      ...new Set([...query.columns, ...filter.columns, ...(query.exact ? await this.unitCandidates() : [])]),
    ];
    this.typing = new Typing(table, this.read, this.driver.notation);
    for (const column of filter.columns) this.seen.set(column, new Set());

    const settles = query.exact || filter.typed;
    let isFirst = true;
    for await (const page of settles ? this.typing.settled(this.source()) : this.source()) {
      if (!settles) this.typing.learn(page);
      if (isFirst && query.exact && page.length > 0) this.prepareChecks(page);
      isFirst &&= page.length === 0;
      const records = page.filter((line) => this.take(line));
      const matches = records.filter((line) => filter.matches((column) => this.cell(line, column), this.typing));
      counts.matched += matches.length;
      yield matches;
    }
    this.finished = true;
  }

  /** How many records the table has, where that is known or cheap to find out. */
  async present(): Promise<number | undefined> {
    const { table, query, counts } = this;
    if (this.finished && table.gaps.length === 0 && (counts.records > 0 || !query.skip))
      return counts.records + (query.skip ?? 0);
    if (table.kind !== 'grid' || table.lineCount > COUNTED_LINES) return undefined;
    return (await table.levels(range(0, table.lineCount))).filter((level) => level === 0).length;
  }

  private source(): AsyncGenerator<Line[]> {
    const { driver, table, query, read } = this;
    if (query.method !== 'sap-export' || table.lineCount === 0) return table.lines(read, query);
    if (table.kind === 'grid') return exportedLines(driver, table, read, (reason) => (this.exportProblem = reason));
    this.exportProblem = 'It is for grids only.';
    return table.lines(read, query);
  }

  /** Reading a grid's column costs a call for each row, so a few rows decide which are worth it. */
  private async unitCandidates(): Promise<Column[]> {
    const { table, query } = this;
    if (table.kind !== 'grid') return table.columns;
    const texts = table.columns.filter(({ type }) => type === 'text');
    if (texts.every((column) => query.columns.includes(column))) return [];
    const rows = await table.rowsInView(texts, SAMPLED_ROWS);
    const units = unitColumns(texts, (column) =>
      rows.map(({ cells }) => cells[texts.findIndex((text) => text === column)] ?? null),
    );
    return query.columns
      .filter((column) => column.type === 'decimal' || query.amounts?.includes(column))
      .flatMap((amount) => unitsOf(amount, units));
  }

  private prepareChecks(page: Line[]): void {
    const records = page.filter(({ level }) => level === 0);
    this.units = unitColumns(this.read, (column) => records.map((line) => this.cell(line, column)));
    const amounts = this.query.columns.filter(
      (column) => column.type === 'decimal' && !('summed' in column && !column.summed),
    );
    this.checks = amounts.map((amount) => new TotalCheck(amount, unitsOf(amount, this.units)));
  }

  /** Counts a line, and says whether it is a record. */
  private take(line: Line): boolean {
    const { level, row, cells } = line;
    for (const check of this.checks) {
      const shown = this.cell(line, check.column);
      if (shown !== '')
        check.take(
          level,
          check.units.map((unit) => String(this.cell(line, unit))),
          this.typing.certain('decimal', shown),
        );
    }
    if (level > 0) this.counts.totalLines++;
    else this.counts.records++;
    if (level === 0 && cells.includes(null)) this.unreadableRows.push(row);
    for (const [column, values] of this.seen) if (level === 0 && values.size < 8) values.add(this.cell(line, column));
    return level === 0;
  }
}
