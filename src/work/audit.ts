import { createReadStream } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { sha256 } from './sha256.ts';

const NEWLINE = 0x0a;
const SEAL = /,"hash":"([0-9a-f]{64})"\}$/;
/** Several servers may share a file. The waits add up to more than it takes a dead one's lock to go stale. */
const LOCKING = {
  stale: 3000,
  retries: { retries: 120, minTimeout: 2, maxTimeout: 50 },
  onCompromised: (): void => {},
};

export type Entry = { event: string } & Record<string, unknown>;

/** JSON lines. Each holds the hash of the line before it, and its own. */
export class AuditLog {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: string[],
    private readonly onFailure: (error: unknown) => void = () => {},
  ) {}

  get isOn(): boolean {
    return this.files.length > 0;
  }

  /** For what must not happen unrecorded: on the disk when it returns, or it throws. */
  require(entry: Entry): Promise<void> {
    return this.enqueue(entry, true);
  }

  note(entry: Entry): Promise<void> {
    return this.enqueue(entry, false).catch(this.onFailure);
  }

  private enqueue({ event, ...rest }: Entry, flush: boolean): Promise<void> {
    const entry = { event, ts: new Date().toISOString(), ...rest };
    const written = this.queue.then(async () => {
      for (const file of this.files) await append(file, entry, flush);
    });
    this.queue = written.catch(() => {});
    return written;
  }
}

export interface Verification {
  lines: number;
  /** At the start of the file, from before the chain began. */
  unchained: number;
  /** Kept elsewhere, it shows later that the end was not cut off. */
  lastHash: string;
  problems: string[];
}

export async function verifyAudit(file: string): Promise<Verification> {
  const result: Verification = { lines: 0, unchained: 0, lastHash: '', problems: [] };
  // Split as bytes: newer releases of Node also end a line at U+2028, which JSON leaves as it is.
  const input = createReadStream(file, 'latin1');
  for await (const bytes of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    const line = Buffer.from(bytes, 'latin1').toString();
    const seal = SEAL.exec(line);
    const number = ++result.lines;
    if (!seal && result.unchained === number - 1) result.unchained++;
    else if (!seal) result.problems.push(`Line ${number} has no hash: it was added or cut short.`);
    else if (sha256(line.slice(0, seal.index)) !== seal[1]) result.problems.push(`Line ${number} was changed.`);
    else if (!line.slice(0, seal.index).endsWith(`"prev":"${result.lastHash}"`))
      result.problems.push(`Line ${number} does not follow the line before it: lines were changed, moved or removed.`);
    result.lastHash = sha256(line);
  }
  return result;
}

async function append(file: string, entry: Entry, flush: boolean): Promise<void> {
  const { lock } = (await import('proper-lockfile')).default;
  const release = await lock(file, { ...LOCKING, realpath: false });
  let handle: FileHandle | undefined;
  try {
    handle = await open(file, 'a+', 0o600);
    const { line, isWhole } = await lastLine(handle);
    const body = JSON.stringify({ ...entry, prev: line === undefined ? '' : sha256(line) }).slice(0, -1);
    await handle.appendFile(`${isWhole ? '' : '\n'}${body},"hash":"${sha256(body)}"}\n`);
    if (flush) await handle.sync();
  } finally {
    await handle?.close();
    await release();
  }
}

async function lastLine(handle: FileHandle): Promise<{ line?: string; isWhole: boolean }> {
  const { size } = await handle.stat();
  for (let length = 4096; size > 0; length *= 8) {
    const start = Math.max(0, size - length);
    const { buffer } = await handle.read(Buffer.alloc(size - start), 0, size - start, start);
    const isWhole = buffer.at(-1) === NEWLINE;
    const text = isWhole ? buffer.subarray(0, -1) : buffer;
    const from = text.lastIndexOf(NEWLINE) + 1;
    if (from > 0 || start === 0) return { line: text.subarray(from).toString().replace(/\r$/, ''), isWhole };
  }
  return { isWhole: true };
}
