import type { Identity, Screen } from '../screen/model.ts';
import { DATE_FORMATS, DATE_LENGTH, type DateFormat, formatDate, isCalledDate, parseDate } from './date.ts';
import { DECIMAL_NOTATIONS, type DecimalNotation, formatDecimal, parseDecimal } from './decimal.ts';

/** SAP offers neither, but they keep `03/04/2027` from being taken for March on its own evidence. */
export const DAY_FIRST = ['DD/MM/YYYY', 'DD-MM-YYYY'];

/** One of the user's display settings, which the API does not reveal: the ways that it may still be. */
export class Setting<Way extends string> {
  private ways: readonly Way[];

  constructor(
    private readonly all: readonly Way[],
    private readonly parse: (text: string, way: Way) => string | undefined,
    private readonly format: (value: string, way: Way) => string,
    declared?: Way,
  ) {
    if (declared) this.all = [declared];
    this.ways = this.all;
  }

  get settled(): boolean {
    return this.ways.length === 1;
  }

  /** Keeps the ways in which `text` is a value, if there are any. Returns whether that ruled some out. */
  narrow(text: string): boolean {
    const fitting = this.ways.filter((way) => this.parse(text, way) !== undefined);
    if (fitting.length === 0 || fitting.length === this.ways.length) return false;
    this.ways = fitting;
    return true;
  }

  /** Takes a value as SAP displayed it. One that contradicts what was learned before starts afresh. */
  learn(text: string): void {
    const contradicts = this.readings(text).length === 0 && this.all.some((way) => this.parse(text, way) !== undefined);
    if (contradicts) this.ways = this.all;
    this.narrow(text);
  }

  adopt(other: Setting<Way>): void {
    this.ways = other.ways;
  }

  /** Every value that `text` may mean: none if it is not of this kind, several while it is ambiguous. */
  readings(text: string): string[] {
    const readings: string[] = [];
    for (const way of this.ways) {
      const value = this.parse(text, way);
      if (value !== undefined && !readings.includes(value)) readings.push(value);
    }
    return readings;
  }

  /** What to type for a value, if that is the same in every way that remains. */
  spell(value: string): string | undefined {
    const [first, ...rest] = this.ways.map((way) => this.format(value, way));
    return rest.every((other) => other === first) ? first : undefined;
  }
}

export interface DeclaredNotation {
  decimal?: DecimalNotation;
  date?: DateFormat;
}

/** How one SAP user sees numbers and dates. */
export class Notation {
  readonly decimal: Setting<DecimalNotation>;
  readonly date: Setting<string>;

  constructor(private readonly declared: DeclaredNotation = {}) {
    this.decimal = new Setting(DECIMAL_NOTATIONS, parseDecimal, formatDecimal, declared.decimal);
    this.date = new Setting<string>([...DATE_FORMATS, ...DAY_FIRST], parseDate, formatDate, declared.date);
  }

  copy(): Notation {
    const copy = new Notation(this.declared);
    copy.decimal.adopt(this.decimal);
    copy.date.adopt(this.date);
    return copy;
  }

  /** Dates are in fields with value help; free text is not. What was just typed has not been through SAP. */
  learnFromFields({ byId, message }: Screen): void {
    if (this.date.settled || message?.type === 'E') return;
    for (const { type, text, modified, name, label, defaultTooltip } of byId.values()) {
      const mayBeDate = type === 'GuiCTextField' && !modified && text.length === DATE_LENGTH;
      if (mayBeDate && isCalledDate(name, label, defaultTooltip)) this.date.learn(text);
    }
  }
}

export class Notations {
  private readonly byUser = new Map<string, Notation>();

  constructor(private readonly declared: DeclaredNotation) {}

  of({ system, client, user }: Identity): Notation {
    const key = `${system} ${client} ${user}`;
    const notation = this.byUser.get(key) ?? new Notation(this.declared);
    this.byUser.set(key, notation);
    return notation;
  }
}
