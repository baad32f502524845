import type { Peer } from '../peer.ts';

export const MOST_CLIENTS = 1000;

/** Whoever is at the other end: an MCP session on the older protocol, a bearer token on the newer. */
export interface Client {
  /** The digest of the token that it came with. */
  owner: string;
  peer: Peer;
  /** Runs when the server, and not the client, ends their dealings. */
  onDismissed(): void;
}

/** The clients of one protocol era, each kept until it leaves or is dismissed. */
export class Clients<C extends Client> {
  private readonly byKey = new Map<string, { client: C; activeAt: number }>();

  constructor(private readonly onError: (error: unknown) => void) {}

  get isFull(): boolean {
    return this.byKey.size >= MOST_CLIENTS;
  }

  add(key: string, client: C): C {
    this.byKey.set(key, { client, activeAt: performance.now() });
    return client;
  }

  /** For a request of its own. To any other owner it does not exist. */
  visit(key: string, owner: string): C | undefined {
    const entry = this.byKey.get(key);
    if (entry?.client.owner !== owner) return undefined;
    entry.activeAt = performance.now();
    return entry.client;
  }

  async release(key: string): Promise<void> {
    const entry = this.byKey.get(key);
    this.byKey.delete(key);
    await entry?.client.peer.release().catch(this.onError);
  }

  /** Dismisses those who have been idle, and those whose token is gone. Idle time begins when the last work ends. */
  sweep(idleMs: number, isAdmitted: (owner: string) => boolean): void {
    const now = performance.now();
    for (const [key, entry] of this.byKey) {
      const { client } = entry;
      if (client.peer.isWorking) entry.activeAt = now;
      if (now - entry.activeAt < idleMs && isAdmitted(client.owner)) continue;
      client.onDismissed();
      void this.release(key);
    }
  }
}
