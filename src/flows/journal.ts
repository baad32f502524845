// What has been sent to SAP for one flow, system, client and batch: JSON lines that are only ever appended.
import { randomUUID } from 'node:crypto';
import { type FileHandle, open, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import { sha256 } from '../work/sha256.ts';
import { FlowError } from './errors.ts';
import { alone } from './lock.ts';

const VERSION = 1;
const NEWLINE = 0x0a;

const heading = z.object({ flow: z.string(), system: z.string(), client: z.string(), batch: z.string() });
export type Scope = z.infer<typeof heading>;

const value = z.union([z.string(), z.boolean()]);
const change = z.object({ label: z.string(), group: z.string().optional(), before: value.optional(), after: value });

const entry = z.object({
  /** The hash of the row's key, and its occurrence number. */
  id: z.string(),
  digest: z.string(),
  /** `open`: it may run. `uncertain`: a commit may have taken effect. */
  state: z.enum(['open', 'uncertain', 'done']),
  /** The key columns at the time. */
  key: z.array(z.string()),
  /** The flow's hash at the time. */
  flow: z.string().optional(),
  /** Hashes by which a row without a key is known after an edit. */
  subject: z.string().optional(),
  cells: z.array(z.string()).optional(),
  /** The id under which it was sent, before that edit. */
  replaces: z.string().optional(),
  /** The columns that went into a secret field. */
  hidden: z.array(z.string()).optional(),
  label: z.string(),
  message: z.string(),
  document: z.string().optional(),
  changes: z.array(change).optional(),
  /** A person settled it. */
  marked: z.boolean().optional(),
  run: z.string(),
  at: z.iso.datetime(),
});
export type Entry = z.infer<typeof entry>;

export class Journal {
  /** The latest for each row. */
  entries = new Map<string, Entry>();
  private readonly run = randomUUID();
  private readonly inTurn = pLimit(1);
  private size = 0;

  private constructor(
    readonly file: string,
    private readonly handle: FileHandle,
  ) {}

  /** One run at a time has a journal. */
  static hold<T>(folder: string, scope: Scope, use: (journal: Journal) => Promise<T>): Promise<T> {
    const { system, client, batch } = scope;
    const file = join(
      folder,
      `${placeName(scope)}${sha256(JSON.stringify([system, client, batch])).slice(0, 16)}.jsonl`,
    );
    return alone(file, anotherRun, async () => {
      const handle = await open(file, 'a+', 0o600);
      try {
        const journal = new Journal(file, handle);
        await journal.replay(scope);
        return await use(journal);
      } finally {
        await handle.close();
      }
    });
  }

  /** On the disk when it returns, or it throws. */
  async write(facts: Omit<Entry, 'run' | 'at'>): Promise<Entry> {
    const written = { ...facts, run: this.run, at: new Date().toISOString() };
    await this.append(written);
    take(this.entries, written);
    return written;
  }

  private append(line: object): Promise<void> {
    const bytes = Buffer.from(`${JSON.stringify(line)}\n`);
    return this.inTurn(async () => {
      await this.handle.appendFile(bytes);
      await this.handle.sync();
      this.size += bytes.length;
      if ((await this.handle.stat()).size !== this.size) throw anotherRun();
    });
  }

  private async replay(scope: Scope): Promise<void> {
    const bytes = await this.handle.readFile();
    // A line that a crash cut short was never flushed, so nothing was sent on the strength of it.
    this.size = bytes.lastIndexOf(NEWLINE) + 1;
    if (this.size < bytes.length) await truncate(this.file, this.size);
    if (this.size === 0) return this.append({ version: VERSION, ...scope });
    this.entries = parseJournal(bytes, this.file).entries;
  }
}

/** How the files of one system and client begin. */
export function placeName({ system, client }: Pick<Scope, 'system' | 'client'>): string {
  return `${system}-${client}-`.replace(/[^\w-]/g, '_');
}

export function parseJournal(bytes: Buffer, file: string): { scope: Scope; entries: Map<string, Entry> } {
  const [head = '', ...lines] = bytes.toString().split('\n').slice(0, -1);
  const unusable = (problem: string): FlowError =>
    new FlowError(`The journal ${file} ${problem}, so it is not known which rows are done. Nothing was run.`);
  const parse = <T>(shape: z.ZodType<T>, line: string, number: number): T => {
    try {
      return shape.parse(JSON.parse(line));
    } catch {
      throw unusable(`is damaged in line ${number}`);
    }
  };
  if (parse(z.object({ version: z.number() }), head, 1).version !== VERSION)
    throw unusable('was written by another version of Sapwright');
  const entries = new Map<string, Entry>();
  for (const [index, line] of lines.entries()) take(entries, parse(entry, line, index + 2));
  return { scope: parse(heading, head, 1), entries };
}

/** Only a person, or the run that sent the commit, can say that a row may run again. */
function take(entries: Map<string, Entry>, next: Entry): void {
  const last = entries.get(next.id);
  if (!last || last.state === 'open' || next.marked || next.run === last.run) entries.set(next.id, next);
}

function anotherRun(): FlowError {
  return new FlowError('Another run of this flow and batch is working in this system. Wait for it to end.');
}
