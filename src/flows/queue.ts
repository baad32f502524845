import type { Item } from './ledger.ts';

/** Hands out documents in the sheet's order, and never two on the same subject at once. */
export class Queue {
  private readonly waiting: Set<Item>;
  private readonly busy = new Set<string>();

  constructor(items: Item[]) {
    this.waiting = new Set(items);
  }

  get size(): number {
    return this.waiting.size;
  }

  get subjects(): number {
    return new Set([...this.waiting].map(({ document }) => document.subject)).size;
  }

  /** Nothing once the rest is on subjects that other sessions have. They will take it. */
  take(): Item | undefined {
    for (const item of this.waiting) {
      if (this.busy.has(item.document.subject)) continue;
      this.busy.add(item.document.subject);
      this.waiting.delete(item);
      return item;
    }
    return undefined;
  }

  finish({ document }: Item): void {
    this.busy.delete(document.subject);
  }
}
