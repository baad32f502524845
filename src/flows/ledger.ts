// Holds a sheet's documents against the journal.
import { keyOf } from '../files/sheet/header.ts';
import type { Document } from './documents.ts';
import { cellHashes } from './edits.ts';
import { FlowError } from './errors.ts';
import { digestOf, type Flow, hasKey, keyColumnsOf } from './flow.ts';
import type { Entry, Journal } from './journal.ts';
import { pairUp } from './pairing.ts';
import { Secrets } from './secrets.ts';

export interface Item {
  document: Document;
  /** Its id in the journal. */
  id: string;
  /** What the journal said of it when the run began, or of the row that it may be an edit of. */
  earlier?: Entry;
  /** `changed`: it was sent before, with other values. */
  standing: 'pending' | 'done' | 'uncertain' | 'changed';
}

type Facts = Pick<Entry, 'state' | 'message' | 'document' | 'changes' | 'marked'>;

export class Ledger {
  readonly items: Item[];
  /** Sent in this batch, and no longer in the sheet. That is what a row with an edited key looks like. */
  readonly absent: Entry[];
  readonly secrets: Secrets;
  /** What other journals have sent of the pending rows, in words. */
  repeats: string[] = [];
  private readonly key: string[];
  private readonly flowDigest: string;

  constructor(
    private readonly flow: Flow,
    documents: Document[],
    readonly journal: Journal,
    /** Rows that come one by one are no edit of those before. */
    isSheet: boolean,
  ) {
    this.key = keyColumnsOf(flow).map(keyOf).sort();
    const entries = [...journal.entries.values()];
    this.flowDigest = digestOf(flow);
    this.secrets = new Secrets(flow, documents);
    this.secrets.hide([...new Set(entries.flatMap(({ hidden = [] }) => hidden))]);
    const sent = entries.filter(({ state }) => state !== 'open');
    const otherKey = sent.find(({ key }) => key.join() !== this.key.join())?.key;
    if (otherKey) {
      throw new FlowError(
        `Earlier rows of this batch are known by ${otherKey.join(', ')}, which is no longer the flow's key, so they would run twice. Set key to those columns, or name a new batch.`,
      );
    }

    const { found, suspects, absent } = pairUp(documents, entries, isSheet && !hasKey(flow));
    this.absent = absent;

    const occurrences = new Map<string, number>();
    const newId = ({ key }: Document): string => {
      let occurrence = (occurrences.get(key) ?? 0) + 1;
      while (journal.entries.has(`${key}#${occurrence}`)) occurrence++;
      occurrences.set(key, occurrence);
      return `${key}#${occurrence}`;
    };
    this.items = documents.map((document) => {
      const earlier = suspects.get(document) ?? found.get(document);
      const id = found.get(document)?.id ?? newId(document);
      return { document, earlier, id, standing: standingOf(document, earlier) };
    });
  }

  that(standing: Item['standing']): Item[] {
    return this.items.filter((item) => item.standing === standing);
  }

  write({ id, document, earlier }: Item, facts: Facts): Promise<Entry> {
    const { digest, label, subject } = document;
    const likeness = hasKey(this.flow) ? {} : { subject, cells: cellHashes(document) };
    const hidden = this.secrets.columns.size > 0 ? [...this.secrets.columns] : undefined;
    return this.journal.write({
      id,
      digest,
      key: this.key,
      flow: this.flowDigest,
      ...likeness,
      hidden,
      replaces: facts.state === 'done' && earlier?.id !== id ? earlier?.id : undefined,
      label,
      ...facts,
    });
  }
}

function standingOf({ digest }: Document, earlier?: Entry): Item['standing'] {
  if (!earlier || earlier.state === 'open') return 'pending';
  return earlier.digest === digest ? earlier.state : 'changed';
}
