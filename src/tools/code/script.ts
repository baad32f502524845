import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type Call, type CallOutcome, type Ending, type FromScript, LIMITS } from './protocol.ts';

/** An entry of its own in the bundle, beside every other chunk. */
const WORKER = new URL('code-worker.js', import.meta.url);

let running = 0;

export interface Script {
  code: string;
  seconds: number;
  signal: AbortSignal;
  callTool: (call: Call) => Promise<CallOutcome>;
}

/** Runs a script in a thread of its own. A call that has begun always ends first, so that its outcome is known. */
export async function runScript(script: Script): Promise<Ending> {
  if (running >= LIMITS.scriptsAtOnce)
    return { failure: `${running} scripts are running, which is the limit. Wait for one to end.` };
  // Its stdout is kept apart, since the server's carries the protocol.
  const worker = new Worker(WORKER, { workerData: script.code, stdout: true, env: {} });
  running++;
  try {
    return await serve(worker, script);
  } finally {
    await worker.terminate();
    running--;
  }
}

async function serve(worker: Worker, { seconds, signal, callTool }: Script): Promise<Ending> {
  const clock = new Clock(seconds * 1000);
  let calls = 0;
  try {
    for await (const [message] of on(worker, 'message', { signal: AbortSignal.any([signal, clock.expired]) })) {
      const said: FromScript = message;
      clock.pause();
      if ('result' in said || 'failure' in said) return said;
      if (signal.aborted) break;
      if ('name' in said) {
        if (++calls > LIMITS.calls) return { failure: `The script was stopped at its limit of ${LIMITS.calls} calls.` };
        worker.postMessage(await callTool(said));
      }
      clock.run();
    }
  } catch (error) {
    if (clock.expired.aborted) return { failure: `The script was stopped after running for ${seconds} s.` };
    if (!signal.aborted) return { failure: `The script could not go on: ${(error as Error).message}` };
  } finally {
    clock.pause();
  }
  return { failure: 'The script was cancelled.' };
}

/** A time limit that counts only while it runs. */
class Clock {
  private readonly expiry = new AbortController();
  private current?: { since: number; timer: NodeJS.Timeout };
  readonly expired = this.expiry.signal;

  constructor(private leftMs: number) {}

  run(): void {
    if (this.leftMs <= 0) this.expiry.abort();
    else this.current = { since: performance.now(), timer: setTimeout(() => this.expiry.abort(), this.leftMs) };
  }

  pause(): void {
    if (!this.current) return;
    clearTimeout(this.current.timer);
    this.leftMs -= performance.now() - this.current.since;
    this.current = undefined;
  }
}
