// The sidecar's four requests, answered in this process through the same COM calls.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Code, ComError, LinkError } from '../../../bridge/errors.ts';
import { type Channel, isError, type Method, type Params, type Target } from '../../../bridge/protocol.ts';
import type { ComDesktop, ComObject } from '../com.ts';
import type { Log } from '../log.ts';
import { Batch } from './batch.ts';
import { Caller } from './caller.ts';
import { discover, findSession } from './discover.ts';
import { Engines } from './engines.ts';
import { capture, tree } from './window.ts';

type Request = { [M in Method]: { method: M; params: Params[M] } }[Method];

/** What the sidecar has a thread for: one target's queue and its proxy. */
interface Thread {
  last: Promise<unknown>;
  proxy?: ComObject;
}

const PROXY_IS_DEAD: number[] = [Code.disconnected, Code.serverUnavailable, Code.callFailed, Code.unknownInterface];

export class Dispatcher implements Channel {
  private readonly threads = new Map<string, Thread>();
  private readonly inFlight = new Set<(reason: unknown) => void>();
  private life = new AbortController();
  private engines: Engines;

  constructor(
    private readonly desktop: ComDesktop,
    private readonly log: Log,
    private readonly onClose: () => void,
  ) {
    this.engines = new Engines(desktop);
  }

  request<M extends Method>(method: M, params: Params[M], signal?: AbortSignal): Promise<unknown> {
    const request = { method, params } as Request;
    const thread = this.threadFor(request);
    const life = this.life.signal;
    return new Promise((resolve, reject) => {
      this.inFlight.add(reject);
      thread.last = thread.last
        .then(() => this.serve(request, thread, life, signal))
        .then(resolve, reject)
        .finally(() => this.inFlight.delete(reject));
    });
  }

  async close(): Promise<void> {
    this.die(new LinkError('crashed', 'The sidecar was closed.'));
    this.onClose();
  }

  private threadFor(request: Request): Thread {
    const fresh: Thread = { last: Promise.resolve() };
    if (request.method === 'discover') return fresh;
    const { engine, session } = request.params.target;
    const key = `${engine} ${session?.systemSessionId} ${session?.number}`;
    const thread = this.threads.get(key) ?? fresh;
    this.threads.set(key, thread);
    return thread;
  }

  private async serve(request: Request, thread: Thread, life: AbortSignal, signal?: AbortSignal): Promise<unknown> {
    // A real answer comes through I/O. Without this turn, a long read would starve timers and cancellation.
    await nextTurn();
    signal?.throwIfAborted();
    const caller = new Caller(life);
    try {
      return await this.answer(request, caller, thread, signal);
    } catch (error) {
      if (error instanceof ComError && PROXY_IS_DEAD.includes(error.code)) thread.proxy = undefined;
      if (error instanceof LinkError && !life.aborted) this.die(error);
      throw error;
    } finally {
      if (!life.aborted) this.log({ event: 'calls', count: caller.count });
    }
  }

  private async answer(request: Request, caller: Caller, thread: Thread, signal?: AbortSignal): Promise<unknown> {
    if (request.method === 'discover') return discover(caller, this.engines);
    const proxy = (thread.proxy ??= await this.bind(caller, request.params.target));
    if (request.method === 'tree') return tree(caller, proxy, request.params);
    if (request.method === 'capture') return capture(caller, proxy, request.params.window);
    const result = await new Batch(caller, proxy, signal).run(request.params.operations);
    if (result.values.some((one) => isError(one) && PROXY_IS_DEAD.includes(one.error.code))) thread.proxy = undefined;
    return result;
  }

  private async bind(caller: Caller, { engine, session }: Target): Promise<ComObject> {
    const { application } = await this.engines.attach(caller, engine);
    return session ? findSession(caller, application, session) : application;
  }

  private die(reason: LinkError): void {
    this.life.abort(reason);
    this.life = new AbortController();
    this.engines = new Engines(this.desktop);
    this.threads.clear();
    for (const reject of this.inFlight) reject(reason);
    this.inFlight.clear();
  }
}
