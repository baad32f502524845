// Which row of a sheet is which row of the journal.
import type { Document } from './documents.ts';
import { editsAmong } from './edits.ts';
import type { Entry } from './journal.ts';

export interface Pairs {
  /** Each document's own entry. */
  found: Map<Document, Entry>;
  /** The sent row that a document may be an edit of. Several may share one. */
  suspects: Map<Document, Entry>;
  /** Sent, and like no document. */
  absent: Entry[];
}

export function pairUp(documents: Document[], entries: Entry[], byLikeness: boolean): Pairs {
  const sent = entries.filter(({ state }) => state !== 'open');
  // Rows that share a key may have been re-sorted, so equal values pair them before their order does.
  const found = new Map<Document, Entry>();
  const pair = (candidates: Entry[], byValues: boolean): void => {
    const taken = new Set(found.values());
    const waiting = new Map<string, Entry[]>();
    const slotOf = (key: string, digest: string): string => (byValues ? digest : key);
    for (const entry of candidates.filter((entry) => !taken.has(entry))) {
      const slot = slotOf(keyIn(entry), entry.digest);
      (waiting.get(slot) ?? waiting.set(slot, []).get(slot))?.push(entry);
    }
    for (const document of documents) {
      const entry = found.has(document) ? undefined : waiting.get(slotOf(document.key, document.digest))?.shift();
      if (entry) found.set(document, entry);
    }
  };
  pair(sent, true);
  pair(entries, true);
  const replaced = new Set(sent.map(({ replaces }) => replaces));
  const goneOf = (candidates: Entry[]): Entry[] => {
    const present = new Set(found.values());
    return candidates.filter((entry) => !present.has(entry) && !replaced.has(entry.id));
  };
  const editsOf = (candidates: Entry[]): Map<Document, Entry> => {
    const unknown = byLikeness ? documents.filter((document) => !found.has(document)) : [];
    return editsAmong(unknown, goneOf(candidates), [...found.values()]);
  };
  const suspects = editsOf(sent);
  const goneByKey = new Map(goneOf(sent).map((entry) => [keyIn(entry), entry]));
  for (const document of documents) {
    const entry = found.has(document) ? undefined : goneByKey.get(document.key);
    if (entry) suspects.set(document, entry);
  }
  // A corrected row takes the place of its failure, or the uncorrected sheet could later run as well.
  const failed = entries.filter(({ state }) => state === 'open');
  pair(failed, false);
  const corrections = new Map([...editsOf(failed)].map(([document, entry]) => [entry, document]));
  for (const [entry, document] of corrections) found.set(document, entry);

  const suspected = new Set(suspects.values());
  return { found, suspects, absent: goneOf(sent).filter((entry) => !suspected.has(entry)) };
}

function keyIn({ id }: Entry): string {
  return id.split('#')[0] ?? '';
}
