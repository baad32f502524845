import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';

/** The waits outlast the lock of a run that was killed. Should a live run lose its lock, its journal notices. */
const LOCKING = {
  stale: 2500,
  update: 1000,
  retries: { retries: 45, minTimeout: 100, maxTimeout: 100 },
  realpath: false,
  onCompromised: (): void => {},
};

/** One at a time, whichever process it is in. */
export async function alone<T>(path: string, whenTaken: () => Error, use: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  const release = await lock(path, LOCKING).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ELOCKED' ? whenTaken() : error;
  });
  try {
    return await use();
  } finally {
    await release().catch(() => {});
  }
}
