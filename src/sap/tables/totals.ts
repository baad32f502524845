import { Sums } from './sums.ts';
import { type Column, range } from './table.ts';

/** Compares the sum of one column's records with what SAP's own total lines say. */
export class TotalCheck {
  private readonly records = new Sums();
  private readonly byLevel = new Map<number, { key: string[]; value: string }[]>();
  private doubtful = false;

  constructor(
    readonly column: Column,
    /** The columns that may hold its currency or unit. Keys are their values. */
    readonly units: Column[],
  ) {}

  /** Without a `value`, the cell could not be read for certain. */
  take(level: number, key: string[], value: string | undefined): void {
    if (value === undefined) this.doubtful = true;
    else if (level === 0) this.records.add(key, value);
    else
      this.byLevel
        .set(level, this.byLevel.get(level) ?? [])
        .get(level)
        ?.push({ key, value });
  }

  /** SAP gives a grand total for each currency, also when the currency's column is hidden. */
  get hidesUnits(): boolean {
    const keys = this.highest().map(({ key }) => key.join('\0'));
    return this.byLevel.size > 1 && new Set(keys).size < keys.length;
  }

  /** Nothing where SAP shows no total, or a value was in doubt. */
  result(isList: boolean): { agrees: boolean; text: string } | undefined {
    const lines = this.highest();
    if (lines.length === 0 || this.doubtful) return undefined;
    // A list colours subtotals and totals alike, so its last line for each unit is tried too.
    const readings = isList
      ? [lines, [...new Map(lines.map((line) => [line.key.join('\0'), line])).values()]]
      : [lines];
    const all = range(0, this.units.length);
    const splits = [...(all.length > 1 ? all.map((position) => [position]) : []), all];
    const comparisons = readings.flatMap((totals) => splits.map((positions) => this.compare(totals, positions)));
    return comparisons.find(({ agrees }) => agrees) ?? comparisons.at(-1);
  }

  private highest(): { key: string[]; value: string }[] {
    return this.byLevel.get(Math.max(...this.byLevel.keys())) ?? [];
  }

  private compare(totals: { key: string[]; value: string }[], split: number[]): { agrees: boolean; text: string } {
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
