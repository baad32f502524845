// A new batch, or the flow under a new name, has a journal of its own. The person must hear what it would send again.
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { quoted } from '../files/sheet/model.ts';
import { parseJournal, placeName, type Scope } from './journal.ts';
import type { Ledger } from './ledger.ts';
import { when } from './plan-text.ts';

const JOURNALS_READ = 50;
const JOURNALS_NAMED = 3;

/** A line for each recent journal of this system and client that has sent some of the pending rows. */
export async function sentElsewhere(ledger: Ledger, here: Pick<Scope, 'system' | 'client'>): Promise<string[]> {
  const [own, pending] = [ledger.journal.file, ledger.that('pending')];
  const folder = dirname(dirname(own));
  const names = await readdir(folder, { recursive: true });
  const files = names
    .filter((name) => basename(name).startsWith(placeName(here)) && name.endsWith('.jsonl'))
    .map((name) => join(folder, name))
    .filter((file) => file !== own);
  const dated = await Promise.all(files.map(async (file) => ({ file, at: (await stat(file)).mtimeMs })));
  const lines: string[] = [];
  for (const { file } of dated.sort((a, b) => b.at - a.at).slice(0, JOURNALS_READ)) {
    // A damaged journal stops its own runs only.
    const other = await readFile(file)
      .then((bytes) => parseJournal(bytes, file))
      .catch(() => undefined);
    if (!other) continue;
    const sent = [...other.entries.values()].filter(({ state }) => state !== 'open');
    const byValues = new Map(sent.map((entry) => [entry.digest, entry]));
    const again = pending.flatMap(({ document }) => byValues.get(document.digest) ?? []);
    if (again.length === 0) continue;
    const { flow, batch } = other.scope;
    lines.push(
      `SENT BEFORE, and not skipped: ${again.length} of these, ${when(again)}, by the flow ${quoted(flow)}${batch && ` in the batch ${quoted(batch)}`}.`,
    );
    if (lines.length === JOURNALS_NAMED) break;
  }
  return lines;
}
