import { Sum, Sums } from './sums.ts';
import { type Column, range } from './table.ts';

interface Total {
  key: string[];
  value: string;
  /** Total lines with no record between them share it. */
  block: number;
}

/** Compares the sum of one column's records with what SAP's own total lines say. */
export class TotalCheck {
  private records = new Sums();
  private readonly byLevel = new Map<number, Total[]>();
  private block = 0;
  private doubtful = false;

  constructor(
    readonly column: Column,
    /** The columns that may hold its currency or unit. Keys are their values. */
    public units: Column[],
    private readonly isList: boolean,
  ) {}

  /** Without a `value`, the cell could not be read for certain. */
  take(level: number, key: string[], value: string | undefined): void {
    if (level === 0) this.block++;
    if (value === undefined) this.doubtful = true;
    else if (level === 0) this.records.add(key, value);
    else {
      const totals = this.byLevel.get(level) ?? [];
      totals.push({ key, value, block: this.block });
      this.byLevel.set(level, totals);
    }
  }

  /** Once it is known which of the columns do hold units. */
  keepUnits(units: Column[]): void {
    const positions = units.map((unit) => this.units.indexOf(unit));
    this.units = units;
    this.records = this.records.by(positions);
    for (const total of [...this.byLevel.values()].flat())
      total.key = positions.map((position) => total.key[position] ?? '');
  }

  /** SAP gives a total line for each currency, one below the other, also when the currency's column is hidden. */
  get hidesUnits(): boolean {
    const blocks = new Map<number, Total[]>();
    for (const total of this.highest()) blocks.set(total.block, [...(blocks.get(total.block) ?? []), total]);
    const recordsHaveUnits = this.records.entries.every(({ key }) => key.some(Boolean));
    return [...blocks.values()].some((totals) => {
      const isUnnamed = recordsHaveUnits && totals.some(({ key }) => !key.some(Boolean));
      const isUnclear = isUnnamed || new Set(totals.map(({ key }) => key.join('\0'))).size < totals.length;
      // In a list the last subtotal may look like the total below it. Then the two do not add up to the records.
      return totals.length > 1 && isUnclear && (!this.isList || this.addsUp(totals));
    });
  }

  /** Nothing where SAP shows no total, or a value was in doubt. */
  result(): { agrees: boolean; text: string } | undefined {
    const lines = this.highest();
    if (lines.length === 0 || this.doubtful) return undefined;
    // A list colours subtotals and totals alike, so its last line for each unit is tried too.
    const readings = this.isList
      ? [lines, [...new Map(lines.map((line) => [line.key.join('\0'), line])).values()]]
      : [lines];
    const all = range(0, this.units.length);
    const splits = [...(all.length > 1 ? all.map((position) => [position]) : []), all];
    const comparisons = readings.flatMap((totals) => splits.map((positions) => this.compare(totals, positions)));
    return comparisons.find(({ agrees }) => agrees) ?? comparisons.at(-1);
  }

  private addsUp(totals: Total[]): boolean {
    const stated = new Sum();
    for (const { value } of totals) stated.add(value);
    return stated.equals(this.records.by([]).of([]));
  }

  private highest(): Total[] {
    return this.byLevel.get(Math.max(...this.byLevel.keys())) ?? [];
  }

  private compare(totals: Total[], split: number[]): { agrees: boolean; text: string } {
    const stated = new Sums();
    for (const { key, value } of totals) stated.add(key, value);
    const positions = split.filter((position) => totals.some(({ key }) => key[position]));
    const [theirs, ours] = [stated.by(positions), this.records.by(positions)];
    const keys = [...new Map([...theirs.entries, ...ours.entries].map(({ key }) => [key.join(' '), key]))];
    const agrees = keys.every(([, key]) => ours.of(key).equals(theirs.of(key)));
    // One figure over several currencies would be no amount at all.
    const isMixed = positions.length === 0 && (this.records.entries.length > 1 || this.hidesUnits);
    const figures = keys.map(
      ([unit, key]) =>
        `${`${ours.of(key).toString()} ${unit}`.trim()}${agrees ? '' : ` against SAP's ${theirs.of(key).toString()}`}`,
    );
    const verdict = agrees ? "equal to SAP's total" : "NOT equal to SAP's total";
    return { agrees, text: isMixed ? verdict : `${figures.join('; ')}: ${verdict}` };
  }
}
