import { AssertionError } from 'node:assert';
import { setTimeout as delay } from 'node:timers/promises';
import type { HttpServer } from '../http-server.ts';
import type { Sap } from './sap.ts';
import { childrenOf, isAlive, signal } from './server.ts';
import { TASKS } from './tasks.ts';
import { Failed, type Tally, User } from './user.ts';

const ENTRY = { system_description: 'D01 - Development System' };

export const HANG_DEADLINES = 2;
const MOST_FAILURES_IN_A_ROW = 30;

/** `kill` strikes at any moment, and `crash` kills the sidecar while it sends a key. */
export type Fault = 'kill' | 'crash' | 'hang' | 'drop';

export interface Round {
  /** At least so many. */
  calls: number;
  /** Spread evenly among the calls. */
  faults: Fault[];
  /** Only so many of the clients work. */
  clients?: number;
}

/** The clients at work, and the faults that strike them. */
export class Run implements Tally {
  calls = 0;
  failed = 0;
  readonly wrong: string[] = [];
  /** Failures that no fault accounts for. */
  readonly unexplained: string[] = [];
  /** Only the faults that hit something. */
  readonly struck = { kill: 0, hang: 0, drop: 0 };
  /** The server's child processes, past and present, that have not been seen to end. */
  readonly children = new Set<number>();
  private readonly users: User[];
  private readonly attached = new Set<User>();
  /** A lost write looks like the user's own input, so one more task may fail in the same session. */
  private readonly shaken = new Set<User>();
  private awaitingKey = 0;
  private killedAt = Number.NEGATIVE_INFINITY;
  private hangsUntil = Number.NEGATIVE_INFINITY;
  private lastFailure = '';
  private turns = 0;

  constructor(
    private readonly server: HttpServer,
    private readonly sap: Sap,
    tokens: string[],
    private readonly deadlineMs: number,
  ) {
    this.users = tokens.map((token, number) => new User(number, server.url, token, this));
  }

  async round({ calls, faults, clients }: Round): Promise<void> {
    const start = this.calls;
    const waiting = [...faults];
    const work = async (user: User): Promise<void> => {
      let failures = 0;
      while (this.calls < start + calls || waiting.length + this.awaitingKey + failures > 0) {
        const due = ((this.calls - start) / calls) * (faults.length + 1) >= faults.length - waiting.length + 1;
        const fault = due ? waiting.shift() : undefined;
        if (fault) this[fault]();
        failures = (await this.turn(user)) ? 0 : failures + 1;
        if (failures > MOST_FAILURES_IN_A_ROW)
          throw new Error(`User ${user.number} cannot get back to work. ${this.lastFailure}`);
        if (failures > 1) await delay(this.deadlineMs / 4);
      }
    };
    // Those who wait for the slowest must not count as idle.
    const timer = setInterval(() => {
      for (const user of this.users) user.keepAlive();
    }, this.deadlineMs);
    await Promise.all(this.users.slice(0, clients).map(work)).finally(() => clearInterval(timer));
  }

  sidecars(): number[] {
    const pids = childrenOf(this.server);
    // A long run sees the numbers of ended processes given out again.
    for (const pid of this.children) if (!isAlive(pid)) this.children.delete(pid);
    for (const pid of pids) this.children.add(pid);
    return pids;
  }

  async leave(): Promise<void> {
    await Promise.all(this.users.map((user) => user.drop()));
  }

  drop(): void {
    // The first half stay, so that what a client gathers over a long life shows too.
    const leavers = this.users.slice(this.users.length / 2).filter(({ isConnected }) => isConnected);
    if (leavers.length > 0) void leavers[this.struck.drop++ % leavers.length]?.drop();
  }

  kill(): void {
    for (const pid of this.sidecars()) if (signal(pid, 'SIGKILL')) this.struck.kill++;
    this.killedAt = performance.now();
  }

  crash(): void {
    this.atNextKey(() => this.kill());
  }

  hang(): void {
    const ms = HANG_DEADLINES * this.deadlineMs;
    this.atNextKey(() => {
      this.struck.hang++;
      this.hangsUntil = performance.now() + ms;
      return delay(ms, undefined, { ref: false });
    });
  }

  private atNextKey(strike: () => void | Promise<void>): void {
    this.awaitingKey++;
    this.sap.atNextKey(async () => {
      this.awaitingKey--;
      await strike();
    });
  }

  /** One task, or one attempt to get back to work. Returns whether it went through. */
  private async turn(user: User): Promise<boolean> {
    const since = performance.now();
    try {
      if (!user.isConnected) {
        this.attached.delete(user);
        await user.connect();
      }
      if (!this.attached.has(user)) await this.attach(user);
      // The stride has no factor in common with the length, so every task comes up.
      await TASKS[(this.turns++ * 13) % TASKS.length]?.(user);
      return true;
    } catch (error) {
      if (error instanceof AssertionError) this.wrong.push(`User ${user.number}: ${error.message}`);
      else if (!(error instanceof Failed)) throw error;
      else if (user.isConnected) await this.recover(user, error, since);
      return false;
    }
  }

  private async attach(user: User): Promise<void> {
    // A question that a dropped client left open holds its session, as a job.
    await user.call('sap_disconnect').catch(async (error: Error) => {
      const [id] = /(?<=held by )job-\d+/.exec(error.message) ?? [];
      if (!id) throw error;
      await user.call('sap_job', { id, action: 'cancel' });
      await user.call('sap_disconnect');
    });
    await user.call('sap_connect', ENTRY);
    this.attached.add(user);
    this.shaken.delete(user);
  }

  private async recover(user: User, { message }: Failed, since: number): Promise<void> {
    this.failed++;
    this.lastFailure = message;
    const isHung = /not answer/.test(message);
    // The server learns of a kill a little later.
    const isCut = /sidecar ended/.test(message) && this.killedAt > since - this.deadlineMs;
    if (isHung ? this.hangsUntil > since : isCut || this.killedAt > since) this.shaken.add(user);
    else if (!this.shaken.delete(user)) this.unexplained.push(`User ${user.number}: ${message}`);
    // As the error advises. This restarts a hung sidecar, and a system that does not exist keeps the session as it is.
    if (isHung) await user.call('sap_connect_existing', { system: 'NONE' }, /./).catch(() => {});
    else if (!isCut) this.attached.delete(user);
  }
}
