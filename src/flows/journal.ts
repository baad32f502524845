// What has been sent to SAP for one flow, system, client and batch: JSON lines that are only ever appended.
import { randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { lock } from 'proper-lockfile';
import { z } from 'zod';
import { sha256 } from '../work/audit.ts';
import { FlowError } from './errors.ts';

const VERSION = 1;
const NEWLINE = 0x0a;
/** The waits outlast the lock of a run that was killed. Should a live run lose its lock, `append` notices. */
const LOCKING = {
  stale: 2500,
  update: 1000,
  retries: { retries: 45, minTimeout: 100, maxTimeout: 100 },
  realpath: false,
  onCompromised: (): void => {},
};

export interface Scope {
  flow: string;
  system: string;
  client: string;
  batch: string;
}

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
  readonly entries = new Map<string, Entry>();
  private readonly run = randomUUID();
  private readonly inTurn = pLimit(1);
  private size = 0;

  private constructor(
    private readonly file: string,
    private readonly handle: FileHandle,
  ) {}

  /** One run at a time has a journal, whichever process it is in. */
  static async hold<T>(folder: string, scope: Scope, use: (journal: Journal) => Promise<T>): Promise<T> {
    const { system, client, batch } = scope;
    const place = `${system}-${client}`.replace(/[^\w-]/g, '_');
    const file = join(folder, `${place}-${sha256(JSON.stringify([system, client, batch])).slice(0, 16)}.jsonl`);
    await mkdir(folder, { recursive: true });
    const release = await lock(file, LOCKING).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ELOCKED' ? anotherRun() : error;
    });
    let handle: FileHandle | undefined;
    try {
      handle = await open(file, 'a+', 0o600);
      const journal = new Journal(file, handle);
      await journal.replay(scope);
      return await use(journal);
    } finally {
      await handle?.close();
      await release().catch(() => {});
    }
  }

  /** On the disk when it returns, or it throws. */
  async write(facts: Omit<Entry, 'run' | 'at'>): Promise<Entry> {
    const written = { ...facts, run: this.run, at: new Date().toISOString() };
    await this.append(written);
    this.take(written);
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

    const [head = '', ...lines] = bytes.toString('utf8', 0, this.size - 1).split('\n');
    const unusable = (problem: string): FlowError =>
      new FlowError(`The journal ${this.file} ${problem}, so it is not known which rows are done. Nothing was run.`);
    const parse = <T>(shape: z.ZodType<T>, line: string, number: number): T => {
      try {
        return shape.parse(JSON.parse(line));
      } catch {
        throw unusable(`is damaged in line ${number}`);
      }
    };
    if (parse(z.object({ version: z.number() }), head, 1).version !== VERSION)
      throw unusable('was written by another version of Sapwright');
    for (const [index, line] of lines.entries()) this.take(parse(entry, line, index + 2));
  }

  /** Only a person, or the run that sent the commit, can say that a row may run again. */
  private take(next: Entry): void {
    const last = this.entries.get(next.id);
    if (!last || last.state === 'open' || next.marked || next.run === last.run) this.entries.set(next.id, next);
  }
}

function anotherRun(): FlowError {
  return new FlowError('Another run of this flow and batch is working in this system. Wait for it to end.');
}
