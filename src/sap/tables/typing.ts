import { SapError } from '../errors.ts';
import { isInitialDate } from '../values/date.ts';
import { SETTINGS } from '../values/input.ts';
import { Notation } from '../values/notation.ts';
import { Guess } from './guess.ts';
import type { Column, Line, Shown, Table } from './table.ts';

/** What a cell means. Text stays text, and so does a number or date that cannot be read for certain. */
export type Typed = Shown | { decimal: string } | { date: string } | { time: string };

export type Kind = keyof typeof SETTINGS;

/** Works out one table's notation and column types from its values, and reads cells by them. */
export class Typing {
  /** Cells that stayed text, with the first of them. */
  readonly doubts = new Map<'ambiguous' | 'unreadable', { count: number; example: string; kind: Kind }>();
  private readonly notation: Notation;
  /** What this table alone shows. */
  private readonly evidence = new Notation();
  /** Columns that only look like numbers or dates are read by their own values, and settle nothing for others. */
  private readonly unsure = new Map<Column, Notation>();
  private released = false;

  constructor(
    private readonly table: Table,
    private readonly columns: Column[],
    user: Notation,
  ) {
    // A list does not say which columns are numbers, so what it suggests is not kept for typing.
    this.notation = table.kind === 'list' ? user.copy() : user;
  }

  /** Holds pages back while any value in them could still be read in two ways, since a later one may settle it. */
  async *settled(pages: AsyncIterable<Line[]>): AsyncGenerator<Line[]> {
    // As JSON, a whole table of doubtful values takes a fifth of the memory.
    const held: string[] = [];
    const doubtful: Partial<Record<Kind, string>> = {};
    const isDoubtful = (kind: Kind): boolean => this.notation[kind].readings(doubtful[kind] ?? '').length > 1;
    const guesses = this.columns.map((column) =>
      column.type === 'numeric' || column.type === 'unknown' ? new Guess(column, this.table) : undefined,
    );
    for await (const page of pages) {
      for (const [index, guess] of guesses.entries()) guess?.take(page, index);
      this.learn(page, doubtful);
      if (guesses.some(Boolean) || isDoubtful('decimal') || isDoubtful('date')) {
        held.push(JSON.stringify(page));
        continue;
      }
      this.released = true;
      for (const earlier of held.splice(0)) yield JSON.parse(earlier);
      yield page;
    }
    const [sure = [], unsure = []] = [true, false].map((isSure) =>
      guesses.filter((guess): guess is Guess => guess?.isSure === isSure),
    );
    for (const guess of sure) guess.decide(this.notation);
    if (sure.length > 0) for (const page of held) this.learn(JSON.parse(page), doubtful);
    for (const guess of unsure) this.unsure.set(guess.column, guess.decide(this.notation));
    for (const kind of ['decimal', 'date'] as const) {
      const unread = this.table.columns.filter((column) => column.type === kind && !this.columns.includes(column));
      await learnFrom(this.table, unread, this.notation, () => !isDoubtful(kind));
    }
    for (const page of held) yield JSON.parse(page);
  }

  /** Takes the notation from displayed values, and remembers one of each kind that it leaves open. */
  learn(page: Line[], doubtful: Partial<Record<Kind, string>> = {}): void {
    for (const [index, column] of this.columns.entries()) {
      const { type, name } = column;
      if ((type !== 'decimal' && type !== 'date') || this.evidence[type].settled || this.unsure.has(column)) continue;
      const setting = this.notation[type];
      for (const { cells } of page) {
        const text = cells[index];
        if (typeof text !== 'string') continue;
        if (this.evidence[type].narrow(text) && !setting.narrow(text) && setting.readings(text).length === 0) {
          setting.learn(text);
          if (setting.readings(text).length === 0)
            throw new SapError(
              `${name} shows ${JSON.stringify(text)}, which contradicts ${SETTINGS[type].flag}. The user must correct that flag.`,
            );
          if (this.released)
            throw new SapError("The SAP user's notation has changed since the last read. Read the table again.");
        }
        if (setting.readings(text).length > 1) doubtful[type] = text;
      }
    }
  }

  /** Every value that `text` may mean in this column. */
  readings(kind: Kind, text: string, column?: Column): string[] {
    const own = column?.type === kind ? this.unsure.get(column) : undefined;
    return (own ?? this.notation)[kind].readings(text);
  }

  cell(shown: Shown, column: Column): Typed {
    const { type } = column;
    if (typeof shown !== 'string' || (type !== 'decimal' && type !== 'date' && type !== 'time')) return shown;
    if (shown === '' || (type === 'date' && isInitialDate(shown))) return null;
    if (type === 'time') return /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d$/.test(shown) ? { time: shown } : shown;
    const [value, other] = this.readings(type, shown, column);
    if (value !== undefined && other === undefined) return type === 'date' ? { date: value } : { decimal: value };
    const reason = other === undefined ? 'unreadable' : 'ambiguous';
    const doubt = this.doubts.get(reason) ?? { count: 0, example: shown, kind: type };
    this.doubts.set(reason, { ...doubt, count: doubt.count + 1 });
    return shown;
  }

  /** Nothing unless the cell has exactly one reading. */
  certain(kind: Kind, shown: Shown, column?: Column): string | undefined {
    const [value, other] = typeof shown === 'string' ? this.readings(kind, shown, column) : [];
    return other === undefined ? value : undefined;
  }

  /** For comparing and adding, where text will not do. Nothing for an empty cell. */
  exact(kind: Kind, shown: Shown, column: Column): string | undefined {
    const { name } = column;
    if (shown === '' || (kind === 'date' && typeof shown === 'string' && isInitialDate(shown))) return undefined;
    if (shown === null) throw new SapError(`A cell of ${name} could not be read, so the result would be wrong.`);
    const [value, other] = this.readings(kind, String(shown), column);
    if (value !== undefined && other === undefined) return value;
    const problem =
      other === undefined
        ? `which is not a ${kind === 'date' ? 'date' : 'number'}.`
        : `which can be read in two ways. ${settleAdvice(kind)}`;
    throw new SapError(`${name} shows ${JSON.stringify(shown)}, ${problem}`);
  }
}

export function settleAdvice(kind: Kind): string {
  return `The SAP user's notation is not known and is not guessed; the user can start the server with ${SETTINGS[kind].flag}.`;
}

/** Reads these columns for the sake of the user's notation alone, and no further than until it `isEnough`. */
export async function learnFrom(
  table: Table,
  columns: Column[],
  user: Notation,
  isEnough: () => boolean,
): Promise<void> {
  if (columns.length === 0 || isEnough()) return;
  const typing = new Typing(table, columns, user);
  const pages = table.lines(columns);
  for await (const page of table.kind === 'grid' ? pages : typing.settled(pages)) {
    typing.learn(page);
    if (isEnough()) return;
  }
}
