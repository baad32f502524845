// Without a key, a row that is edited after it was sent looks like one row gone and another come.
import { sha256 } from '../work/sha256.ts';
import { plainOf } from './cells.ts';
import type { Document } from './documents.ts';
import type { Entry } from './journal.ts';

/** More than that are rows taken out of the sheet, and comparing them would take long. */
const MOST_COMPARED = 500;

export function cellHashes({ lines: [line] }: Document): string[] {
  const values = line?.values ?? {};
  return Object.keys(values)
    .sort()
    .map((column) => sha256(plainOf(values[column])).slice(0, 8));
}

/** Every new row that may be an edit of one that is gone. To pick only the likeliest could let the true one run. */
export function editsAmong(unknown: Document[], gone: Entry[], present: Entry[]): Map<Document, Entry> {
  const subjects = new Map<string | undefined, number>();
  for (const { subject } of [...gone, ...present]) subjects.set(subject, (subjects.get(subject) ?? 0) + 1);
  // A first screen that several rows share, such as a company code, tells nothing.
  const bySubject = new Map(gone.filter(({ subject }) => subjects.get(subject) === 1).map((one) => [one.subject, one]));
  // Rows that ran with it are still here, so this is the same sheet.
  const runs = new Set(present.map(({ run }) => run));
  const ofThisSheet = gone.filter(({ run }) => runs.has(run)).slice(0, MOST_COMPARED);
  const halfAlike = (document: Document): Entry | undefined => {
    const own = ofThisSheet.length > 0 ? cellHashes(document) : [];
    return ofThisSheet.find(({ cells }) => 2 * own.filter((cell, at) => cell === cells?.[at]).length >= own.length);
  };
  return new Map(
    unknown.flatMap((document) => {
      const entry = bySubject.get(document.subject) ?? halfAlike(document);
      return entry ? [[document, entry]] : [];
    }),
  );
}
