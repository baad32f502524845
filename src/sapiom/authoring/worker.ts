import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { SapiomError } from '../errors.ts';
import type { Failure, Message } from './processes/protocol.ts';
import { shipped } from './project.ts';
import { spawnTethered, type Tethered } from './spawn.ts';

export const LONGEST_TIMER_MS = 2 ** 31 - 1;
const STDERR_KEPT = 2000;

/** The process is gone, and the request with it. */
export class Ended extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export class Overdue extends Error {}

export interface Asking<Event> {
  limitMs: number;
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

/** One of our scripts in a process of its own, answering one request at a time. */
export class Worker {
  ended?: Error;
  private readonly process: Tethered;
  private waiting?: { onMessage(message: Message): void; reject(error: Error): void };

  constructor(script: string) {
    // Not in the project's folder: Windows cannot delete or rename a folder that a waiting process sits in.
    this.process = spawnTethered(process.execPath, [shipped(script)], {
      cwd: tmpdir(),
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const { child } = this.process;
    let stderr = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(0, STDERR_KEPT)));
    child.on('error', (error) => this.stop(error));
    child.on('message', (message: Message) => {
      if (message.crash) this.stop(new Ended(message.crash));
      else this.waiting?.onMessage(message);
    });
    child.on('exit', (code, signal) => {
      const message = `The process exited with ${signal ?? `code ${code}`}. ${stderr}`.trim();
      // After the messages that it sent last.
      setImmediate(() => this.stop(new Ended({ name: 'ProcessExitError', message })));
    });
    for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.unref();
  }

  async ask<Reply, Event = never>(request: object, { limitMs, signal, onEvent }: Asking<Event>): Promise<Reply> {
    signal?.throwIfAborted();
    if (this.ended) throw this.ended;
    const cancel = (): void => this.stop(signal?.reason);
    const overdue = (): void => this.stop(new Overdue(`There was no answer within ${limitMs} ms.`));
    const deadline = setTimeout(overdue, Math.min(limitMs, LONGEST_TIMER_MS));
    signal?.addEventListener('abort', cancel);
    return new Promise<Reply>((resolve, reject) => {
      const onMessage = ({ event, reply, refusal }: Message): void => {
        if (event) onEvent?.(event as Event);
        if (reply) resolve(reply as Reply);
        if (refusal) reject(new SapiomError(refusal.code, refusal.message, refusal.more));
      };
      this.waiting = { onMessage, reject };
      // A failed send means that the process is ending, and its exit tells why.
      this.process.child.send(request, () => {});
    }).finally(() => {
      this.waiting = undefined;
      clearTimeout(deadline);
      signal?.removeEventListener('abort', cancel);
    });
  }

  stop(cause: Error = new Error('The process was stopped.')): void {
    if (this.ended) return;
    this.ended = cause;
    this.process.stop();
    this.waiting?.reject(cause);
  }
}
