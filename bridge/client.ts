import { setTimeout as delay } from 'node:timers/promises';
import { Code, ComError, LinkError, OutcomeUnknown } from './errors.ts';
import {
  type Channel,
  type Get,
  type Method,
  type Params,
  type Result,
  results,
  type Target,
  writes,
} from './protocol.ts';

export interface BridgeOptions {
  /** How long a request may go unanswered while its session is not busy. */
  deadlineMs?: number;
  /** How long a busy session is waited for. */
  busyLimitMs?: number;
}

/** For a screen or a collection, such as a tree's keys, whose number of COM calls is not known beforehand. */
const OPEN_ENDED_DEADLINES = 4;
/** A page of a grid is thousands of COM calls, and on a slow desktop that is no hang. */
const CALLS_A_DEADLINE = 1000;
const LONGEST_POLL_MS = 200;
export const LIKELY_CAUSE =
  'A Windows dialog is probably waiting for a click (the scripting notice, a security prompt, a file or print dialog). ' +
  'Ask the user to close it and try again; if there is none, call sap_connect_existing.';

/** Supervises a channel: checked answers, deadlines, waiting for busy sessions, and no write ever sent twice. */
export class Bridge {
  private readonly deadlineMs: number;
  private readonly busyLimitMs: number;
  /** The last request of each target. The next is held back until it ends, so that none queues behind a hung one. */
  private readonly turns = new Map<string, Promise<unknown>>();
  private readonly hung = new Set<string>();
  private readonly inFlight = new Set<Promise<unknown>>();
  private restarting?: Promise<void>;
  private walk = false;

  constructor(
    private readonly channel: Channel,
    { deadlineMs = 30_000, busyLimitMs = 3_600_000 }: BridgeOptions = {},
  ) {
    this.deadlineMs = deadlineMs;
    this.busyLimitMs = busyLimitMs;
  }

  /** `signal` ends the wait for a busy session. A request that has been sent is always seen through. */
  async request<M extends Method>(method: M, params: Params[M], signal?: AbortSignal): Promise<Result<M>> {
    const giveUpAt = Date.now() + this.busyLimitMs;
    let crashed = false;
    let probeAt = Date.now() + this.deadlineMs;
    for (let pause = 5; ; pause = Math.min(pause * 2, LONGEST_POLL_MS)) {
      try {
        return await this.inTurn(laneOf(params), () => this.send(method, params));
      } catch (error) {
        if (error instanceof LinkError && error.kind === 'crashed' && !crashed) {
          crashed = true;
          // GetObjectTree is known to take its caller down.
          this.walk ||= method === 'tree';
        } else if (error instanceof ComError && error.code === Code.retryLater && Date.now() < giveUpAt) {
          // A frozen session is reported in the same way as a busy one.
          if (Date.now() > probeAt) {
            if (!('target' in params && (await this.isBusy(params.target)))) throw noAnswer(this.deadlineMs);
            probeAt = Date.now() + this.deadlineMs;
          }
          await delay(pause, undefined, { signal });
        } else throw error;
      }
    }
  }

  /** Frees hung targets by restarting the channel, once what other sessions have in flight has been answered. */
  async recover(): Promise<void> {
    if (this.hung.size === 0) return;
    this.restarting ??= Promise.allSettled(this.inFlight)
      .then(() => this.channel.close())
      .finally(() => {
        this.hung.clear();
        this.restarting = undefined;
      });
    await this.restarting;
  }

  close(): Promise<void> {
    return this.channel.close();
  }

  private inTurn<T>(lane: string, send: () => Promise<T>): Promise<T> {
    const turn = (this.turns.get(lane) ?? Promise.resolve()).then(async () => {
      // Discovery goes on, because a slow request that the restart is waiting for depends on it.
      if (lane !== DISCOVERY) await this.restarting;
      if (this.hung.has(lane))
        throw new LinkError('hung', `SAP GUI has still not answered an earlier call. ${LIKELY_CAUSE}`);
      return send();
    });
    const ended: Promise<unknown> = turn
      .catch(() => {})
      .finally(() => this.turns.get(lane) === ended && this.turns.delete(lane));
    this.turns.set(lane, ended);
    return turn;
  }

  private async send<M extends Method>(method: M, params: Params[M]): Promise<Result<M>> {
    const sent = method === 'tree' && this.walk ? { ...params, walk: true } : params;
    const answer = this.withinDeadline(method, sent).then((raw) => results[method].parse(raw) as Result<M>);
    this.inFlight.add(answer);
    try {
      return await answer;
    } catch (error) {
      const neverRan = error instanceof ComError || (error instanceof LinkError && error.kind === 'unavailable');
      throw neverRan || !writes(params) ? error : new OutcomeUnknown((error as Error).message);
    } finally {
      this.inFlight.delete(answer);
    }
  }

  private async withinDeadline<M extends Method>(method: M, params: Params[M]): Promise<unknown> {
    const cancellation = new AbortController();
    const answer = this.channel.request(method, params, cancellation.signal);
    const deadlineMs = this.deadlineMs * deadlinesFor(params);
    const giveUpAt = Date.now() + this.busyLimitMs;
    while (!(await settles(answer, deadlineMs))) {
      if ('target' in params && Date.now() < giveUpAt && (await this.isBusy(params.target))) continue;
      // The session may have finished just before it was probed.
      if (await settles(answer, deadlineMs / 10)) break;
      cancellation.abort();
      const lane = laneOf(params);
      this.hung.add(lane);
      void answer.catch(() => {}).finally(() => this.hung.delete(lane));
      throw noAnswer(deadlineMs);
    }
    return answer;
  }

  /** A busy session cannot say which one it is, so this goes by exclusion. */
  private async isBusy({ engine, session }: Target): Promise<boolean> {
    const { engines } = await this.request('discover', {}).catch(() => ({ engines: [] }));
    const sessions = engines.find(({ name }) => name === engine)?.connections.flatMap(({ sessions }) => sessions) ?? [];
    const idle = sessions.some(
      ({ info }) => info && info.systemSessionId === session?.systemSessionId && info.number === session.number,
    );
    return !idle && sessions.some(({ busy }) => busy);
  }
}

const DISCOVERY = 'discover';

function noAnswer(withinMs: number): LinkError {
  return new LinkError('hung', `SAP GUI did not answer within ${withinMs / 1000} s. ${LIKELY_CAUSE}`);
}

function deadlinesFor(params: Params[Method]): number {
  if (!('operations' in params)) return 'properties' in params ? OPEN_ENDED_DEADLINES : 1;
  const gets = params.operations.filter((operation) => operation.op === 'get');
  const combinations = ({ each = [] }: Get): number => each.reduce((count, { length }) => count * length, 1);
  const calls = gets.reduce((sum, get) => sum + combinations(get), 1 + params.operations.length - gets.length);
  return Math.max(Math.ceil(calls / CALLS_A_DEADLINE), gets.some(({ items }) => items) ? OPEN_ENDED_DEADLINES : 1);
}

function laneOf(params: Params[Method]): string {
  return 'target' in params ? JSON.stringify(params.target) : DISCOVERY;
}

function settles(promise: Promise<unknown>, withinMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, withinMs, false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    promise.then(settled, settled);
  });
}
