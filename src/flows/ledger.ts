// Holds a sheet's documents against the journal.
import { keyOf } from '../files/sheet/header.ts';
import type { Document } from './documents.ts';
import { FlowError } from './errors.ts';
import { type Flow, keyColumnsOf } from './flow.ts';
import type { Entry, Journal } from './journal.ts';

export interface Item {
  document: Document;
  /** Its id in the journal. */
  id: string;
  /** What the journal said of it when the run began. */
  earlier?: Entry;
  /** `changed`: it was sent before, with other values. */
  standing: 'pending' | 'done' | 'uncertain' | 'changed';
}

type Facts = Pick<Entry, 'state' | 'message' | 'document' | 'changes' | 'marked'>;

export class Ledger {
  readonly items: Item[];
  /** Sent in this batch, and no longer in the sheet. Without a key, that is what a corrected row looks like. */
  readonly absent: Entry[];
  private readonly key: string[];

  constructor(
    flow: Flow,
    documents: Document[],
    private readonly journal: Journal,
  ) {
    this.key = keyColumnsOf(flow).map(keyOf).sort();
    const entries = [...journal.entries.values()];
    const sent = entries.filter(({ state }) => state !== 'open');
    const otherKey = sent.find(({ key }) => key.join() !== this.key.join())?.key;
    if (otherKey) {
      throw new FlowError(
        `Earlier rows of this batch are known by ${otherKey.join(', ')}, which is no longer the flow's key, so they would run twice. Set key to those columns, or name a new batch.`,
      );
    }

    // Rows that share a key may have been re-sorted, so equal values pair them before their order does.
    const found = new Map<Document, Entry>();
    const pair = (candidates: Entry[], byValues: boolean): void => {
      const taken = new Set(found.values());
      const waiting = new Map<string, Entry[]>();
      const slotOf = (key: string, digest: string): string => (byValues ? key + digest : key);
      for (const entry of candidates.filter((entry) => !taken.has(entry))) {
        const slot = slotOf(entry.id.split('#')[0] ?? '', entry.digest);
        (waiting.get(slot) ?? waiting.set(slot, []).get(slot))?.push(entry);
      }
      for (const document of documents) {
        const entry = found.has(document) ? undefined : waiting.get(slotOf(document.key, document.digest))?.shift();
        if (entry) found.set(document, entry);
      }
    };
    pair(sent, true);
    pair(entries, true);
    pair(sent, false);

    const occurrences = new Map<string, number>();
    const newId = ({ key }: Document): string => {
      let occurrence = (occurrences.get(key) ?? 0) + 1;
      while (journal.entries.has(`${key}#${occurrence}`)) occurrence++;
      occurrences.set(key, occurrence);
      return `${key}#${occurrence}`;
    };
    this.items = documents.map((document) => {
      const earlier = found.get(document);
      return { document, earlier, id: earlier?.id ?? newId(document), standing: standingOf(document, earlier) };
    });
    const present = new Set(found.values());
    this.absent = sent.filter((entry) => !present.has(entry));
  }

  that(standing: Item['standing']): Item[] {
    return this.items.filter((item) => item.standing === standing);
  }

  write({ id, document: { digest, label } }: Item, facts: Facts): Promise<Entry> {
    return this.journal.write({ id, digest, key: this.key, label, ...facts });
  }
}

function standingOf({ digest }: Document, earlier?: Entry): Item['standing'] {
  if (!earlier || earlier.state === 'open') return 'pending';
  return earlier.digest === digest ? earlier.state : 'changed';
}
