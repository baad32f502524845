import { mkdtemp, rm } from 'node:fs/promises';
import type { SapiomError } from '../errors.ts';
import { requireSafeTransport } from '../http.ts';

export const REMOTE = 'sapwright';

/** Git settings that name `url` as REMOTE, so that its token is on no command line and in no file. */
export function remoteAt(url: string): Record<string, string> {
  if (/^http:/i.test(url)) requireSafeTransport(url);
  return { [`remote.${REMOTE}.url`]: url };
}

export function gitSaid(error: unknown, words: RegExp): boolean {
  return words.test((error as SapiomError).more?.hint ?? '');
}

export async function inTemporaryFolder<T>(prefix: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(prefix);
  // On Windows a virus scanner can hold a new file for a while. That is no reason to fail finished work.
  return work(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {}));
}
