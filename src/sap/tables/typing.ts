import { SapError } from '../errors.ts';
import { isInitialDate } from '../values/date.ts';
import { Notation } from '../values/notation.ts';
import type { Column, Line, Shown, Table } from './table.ts';

/** What a cell means. Text stays text, and so does a number or date that cannot be read for certain. */
export type Typed = Shown | { decimal: string } | { date: string } | { time: string };

const FLAGS = { decimal: '--decimal-notation', date: '--date-format' } as const;
type Kind = keyof typeof FLAGS;

/** Works out one table's notation and column types from its values, and reads cells by them. */
export class Typing {
  /** Cells that stayed text, with the first of them. */
  readonly doubts = new Map<'ambiguous' | 'unreadable', { count: number; example: string; kind: Kind }>();
  private readonly notation: Notation;
  /** What this table alone shows. */
  private readonly evidence = new Notation();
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
    const guesses = this.columns.map((column) =>
      column.type === 'numeric' || column.type === 'unknown' ? new Guess(column, this.table) : undefined,
    );
    for await (const page of pages) {
      for (const [index, guess] of guesses.entries()) guess?.take(page, index);
      this.learn(page, doubtful);
      const isDoubtful = (kind: Kind): boolean => this.notation[kind].readings(doubtful[kind] ?? '').length > 1;
      if (guesses.some(Boolean) || isDoubtful('decimal') || isDoubtful('date')) {
        held.push(JSON.stringify(page));
        continue;
      }
      this.released = true;
      for (const earlier of held.splice(0)) yield JSON.parse(earlier);
      yield page;
    }
    if (guesses.some(Boolean)) {
      for (const guess of guesses) guess?.decide(this.notation);
      for (const page of held) this.learn(JSON.parse(page), doubtful);
    }
    for (const page of held) yield JSON.parse(page);
  }

  /** Takes the notation from displayed values, and remembers one of each kind that it leaves open. */
  learn(page: Line[], doubtful: Partial<Record<Kind, string>> = {}): void {
    for (const [index, { type, name }] of this.columns.entries()) {
      if ((type !== 'decimal' && type !== 'date') || this.evidence[type].settled) continue;
      const setting = this.notation[type];
      for (const { cells } of page) {
        const text = cells[index];
        if (typeof text !== 'string') continue;
        if (this.evidence[type].narrow(text) && !setting.narrow(text) && setting.readings(text).length === 0) {
          setting.learn(text);
          if (setting.readings(text).length === 0)
            throw new SapError(
              `${name} shows ${JSON.stringify(text)}, which contradicts ${FLAGS[type]}. The user must correct that flag.`,
            );
          if (this.released)
            throw new SapError("The SAP user's notation has changed since the last read. Read the table again.");
        }
        if (setting.readings(text).length > 1) doubtful[type] = text;
      }
    }
  }

  cell(shown: Shown, { type }: Column): Typed {
    if (typeof shown !== 'string' || (type !== 'decimal' && type !== 'date' && type !== 'time')) return shown;
    if (shown === '' || (type === 'date' && isInitialDate(shown))) return null;
    if (type === 'time') return /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d$/.test(shown) ? { time: shown } : shown;
    const [value, other] = this.notation[type].readings(shown);
    if (value !== undefined && other === undefined) return type === 'date' ? { date: value } : { decimal: value };
    const reason = other === undefined ? 'unreadable' : 'ambiguous';
    const doubt = this.doubts.get(reason) ?? { count: 0, example: shown, kind: type };
    this.doubts.set(reason, { ...doubt, count: doubt.count + 1 });
    return shown;
  }

  /** Nothing unless the cell has exactly one reading. */
  certain(kind: Kind, shown: Shown): string | undefined {
    const [value, other] = typeof shown === 'string' ? this.notation[kind].readings(shown) : [];
    return other === undefined ? value : undefined;
  }

  /** For comparing and adding, where text will not do. Nothing for an empty cell. */
  exact(kind: Kind, shown: Shown, { name }: Column): string | undefined {
    if (shown === '' || (kind === 'date' && typeof shown === 'string' && isInitialDate(shown))) return undefined;
    if (shown === null) throw new SapError(`A cell of ${name} could not be read, so the result would be wrong.`);
    const [value, other] = this.notation[kind].readings(String(shown));
    if (value !== undefined && other === undefined) return value;
    const problem =
      other === undefined
        ? `which is not a ${kind === 'date' ? 'date' : 'number'}.`
        : `which can be read in two ways. ${settleAdvice(kind)}`;
    throw new SapError(`${name} shows ${JSON.stringify(shown)}, ${problem}`);
  }
}

export function settleAdvice(kind: Kind): string {
  return `The SAP user's notation is not known and is not guessed; the user can start the server with ${FLAGS[kind]}.`;
}

/** A column is of numbers or dates only if every one of its values is. */
class Guess {
  private readonly values = new Set<string>();

  constructor(
    private readonly column: Column,
    private readonly table: Table,
  ) {}

  take(page: Line[], index: number): void {
    for (const { cells, level } of page) if (level === 0 && cells[index]) this.values.add(String(cells[index]));
  }

  decide(known: Notation): void {
    const values = [...this.values];
    const fits = (setting: Notation[Kind], texts: string[]): boolean => {
      for (const text of texts) setting.narrow(text);
      return texts.length > 0 && texts.every((text) => setting.readings(text).length > 0);
    };
    const { date, decimal } = known.copy();
    // Digits alone may be a key.
    const looksLikeAmounts = values.some((text) => /[.,]|-$/.test(text)) && !values.some((text) => /^0\d/.test(text));
    const mayBeNumbers = this.column.type === 'numeric' || this.table.kind === 'list';
    if (
      fits(
        date,
        values.filter((text) => !isInitialDate(text)),
      )
    )
      this.column.type = 'date';
    else this.column.type = mayBeNumbers && looksLikeAmounts && fits(decimal, values) ? 'decimal' : 'text';
  }
}
