import Big from 'big.js';

/** An exact sum, which keeps as many decimals as its parts had. */
export class Sum {
  private total = new Big(0);
  private scale = 0;

  add(decimal: string): void {
    this.total = this.total.plus(decimal);
    const mark = decimal.indexOf('.');
    if (mark >= 0) this.scale = Math.max(this.scale, decimal.length - mark - 1);
  }

  equals(other: Sum): boolean {
    return this.total.eq(other.total);
  }

  toString(): string {
    return this.total.toFixed(this.scale);
  }
}

const ids = new WeakMap<string[], string>();

/** All amounts of a line share one key, which is as long as the table is wide, so it is joined once. */
function idOf(key: string[]): string {
  const id = ids.get(key) ?? key.join('\0');
  ids.set(key, id);
  return id;
}

/** Sums by the values of some columns. */
export class Sums {
  private readonly groups = new Map<string, { key: string[]; sum: Sum }>();

  add(key: string[], decimal: string): void {
    const id = idOf(key);
    let group = this.groups.get(id);
    if (!group) this.groups.set(id, (group = { key, sum: new Sum() }));
    group.sum.add(decimal);
  }

  get entries(): { key: string[]; sum: Sum }[] {
    return [...this.groups.values()];
  }

  of(key: string[]): Sum {
    return this.groups.get(idOf(key))?.sum ?? new Sum();
  }

  /** The same amounts, split by only these positions of the key. */
  by(positions: number[]): Sums {
    const coarser = new Sums();
    for (const { key, sum } of this.entries)
      coarser.add(
        positions.map((position) => key[position] ?? ''),
        String(sum),
      );
    return coarser;
  }
}
