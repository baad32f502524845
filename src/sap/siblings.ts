import type { OpenSession } from './desktop.ts';

/** The sessions of one logon, for telling which of them are new. */
export class Siblings {
  private known = new Set<number>();

  constructor(readonly list: () => Promise<OpenSession[]>) {}

  know({ connection }: OpenSession): void {
    this.known = new Set(connection.sessions.flatMap(({ info }) => info?.number ?? []));
  }

  /** Each is returned once. `count` is how many the logon has now, which is cheaper to learn than which they are. */
  async newcomers(count: number): Promise<OpenSession[]> {
    if (count === this.known.size) return [];
    const all = await this.list();
    const fresh = all.filter(({ info }) => !this.known.has(info.number));
    const numbers = all.map(({ info }) => info.number);
    // A busy session is not listed, and is no newcomer when it answers again.
    this.known = new Set(all.length < count ? [...this.known, ...numbers] : numbers);
    return fresh;
  }
}
