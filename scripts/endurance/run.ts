import { AssertionError } from 'node:assert';
import { setTimeout as delay } from 'node:timers/promises';
import type { HttpServer } from '../http-server.ts';
import type { Sap } from './sap.ts';
import { childrenOf, isAlive, signal } from './server.ts';
import { TASKS } from './tasks.ts';
import { Failed, type Tally, User } from './user.ts';

const ENTRY = { system_description: 'D01 - Development System' };

const HANG_DEADLINES = 2;
const MOST_FAILURES_IN_A_ROW = 30;

export type Fault = 'kill' | 'hang' | 'drop';

/** The clients at work, and the faults that strike them. */
export class Run implements Tally {
  calls = 0;
  failed = 0;
  readonly wrong: string[] = [];
  /** Failures at a time without a fault. */
  readonly unexplained: string[] = [];
  readonly struck: Record<Fault, number> = { kill: 0, hang: 0, drop: 0 };
  /** The server's child processes, past and present, that have not been seen to end. */
  readonly children = new Set<number>();
  private readonly users: User[];
  private readonly attached = new Set<User>();
  private hanging = 0;
  private lastFaultAt = 0;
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

  /** Makes about that many calls, with the faults spread evenly among them. */
  async round(calls: number, faults: Fault[]): Promise<void> {
    const start = this.calls;
    const waiting = [...faults];
    const work = async (user: User): Promise<void> => {
      let failures = 0;
      let since = 0;
      while (this.calls < start + calls || failures > 0) {
        const due = ((this.calls - start) / calls) * (faults.length + 1) >= faults.length - waiting.length + 1;
        const fault = due ? waiting.shift() : undefined;
        if (fault) this.strike(fault);
        // A write whose outcome was lost looks like the user's own input, so the task after a failure may fail too.
        if (failures === 0) since = performance.now();
        failures = (await this.turn(user, since)) ? 0 : failures + 1;
        if (failures > MOST_FAILURES_IN_A_ROW)
          throw new Error(`User ${user.number} cannot get back to work. ${this.lastFailure}`);
        if (failures > 1) await delay(this.deadlineMs / 4);
      }
    };
    // Those who wait for the slowest must not count as idle.
    const timer = setInterval(() => {
      for (const user of this.users) user.keepAlive();
    }, this.deadlineMs);
    await Promise.all(this.users.map(work)).finally(() => clearInterval(timer));
    this.sidecars();
  }

  strike(fault: Fault): void {
    this.struck[fault]++;
    if (fault === 'drop') {
      // The first half stay, so that what a client gathers over a long life shows too.
      const leavers = this.users.slice(this.users.length / 2);
      void leavers[this.struck.drop % leavers.length]?.drop();
    } else if (fault === 'kill') {
      for (const pid of this.sidecars()) signal(pid, 'SIGKILL');
      this.lastFaultAt = performance.now();
    } else {
      this.hanging++;
      void this.sap.hang(HANG_DEADLINES * this.deadlineMs).then(() => {
        this.hanging--;
        this.lastFaultAt = performance.now();
      });
    }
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

  /** One task, or one attempt to get back to work. Returns whether it went through. */
  private async turn(user: User, since: number): Promise<boolean> {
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
    await user.call('sap_disconnect');
    await user.call('sap_connect', ENTRY);
    this.attached.add(user);
  }

  private async recover(user: User, { message }: Failed, since: number): Promise<void> {
    this.failed++;
    this.lastFailure = message;
    // The server learns of a kill a little later.
    const isExplained = this.hanging > 0 || this.lastFaultAt > since - this.deadlineMs;
    if (!isExplained) this.unexplained.push(`User ${user.number}: ${message}`);
    // As the error advises. This restarts a hung sidecar, and a system that does not exist keeps the session as it is.
    if (/not answer/.test(message)) await user.call('sap_connect_existing', { system: 'NONE' }, /./).catch(() => {});
    else if (!/sidecar/.test(message)) this.attached.delete(user);
  }
}
