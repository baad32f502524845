import { setTimeout as delay } from 'node:timers/promises';
import type { Work } from '../work/operation.ts';

const SESSION_WAIT_MS = 30_000;
const POLL_MS = 100;

/** SAP GUI gives no sign when a session appears. */
export async function poll<T>(
  { signal }: Work,
  attempt: () => Promise<T | undefined>,
  withinMs = SESSION_WAIT_MS,
): Promise<T | undefined> {
  const giveUpAt = Date.now() + withinMs;
  for (;;) {
    const found = await attempt();
    if (found || Date.now() > giveUpAt) return found;
    await delay(POLL_MS, undefined, { signal });
  }
}
