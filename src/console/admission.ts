import { randomBytes } from 'node:crypto';
import { sha256 } from '../work/sha256.ts';

const secret = (): string => randomBytes(32).toString('base64url');

/**
 * A link stands in the browser's command line, where others may read it. So it holds only a ticket, good once and for
 * a short time, for which the page gets the key that it keeps. Both are looked up by their hashes, so that timing gives
 * nothing away.
 */
export class Admission {
  /** With the key that each was exchanged for. */
  private readonly tickets = new Map<string, string | undefined>();
  private readonly keys = new Set<string>();

  issue(lifetimeMs: number): { ticket: string; withdraw: () => void } {
    const ticket = secret();
    const withdraw = (): void => void this.tickets.delete(sha256(ticket));
    this.tickets.set(sha256(ticket), undefined);
    setTimeout(withdraw, lifetimeMs).unref();
    return { ticket, withdraw };
  }

  holds(key: string): boolean {
    return this.keys.has(sha256(key));
  }

  /** The key for a ticket. When one comes from two browsers, either may be a stranger's, so both are shut out. */
  admit(ticket: string, held: string): string | undefined {
    const id = sha256(ticket);
    if (!this.tickets.has(id)) return undefined;
    const earlier = this.tickets.get(id);
    if (earlier && !this.holds(held)) this.keys.delete(sha256(earlier));
    if (earlier) return undefined;
    const key = this.holds(held) ? held : secret();
    this.tickets.set(id, key);
    this.keys.add(sha256(key));
    return key;
  }
}
