import { statSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import paths, { join, type PlatformPath, resolve } from 'node:path';
import { SapiomError } from './errors.ts';

/** No shell stands between a client and a tool, so `~` would otherwise become a folder of that name. */
export function absolutePath(given: string): string {
  return resolve(given.replace(/^~(?=$|[\\/])/, homedir));
}

/** On Windows the way to another drive has no `..` in it. */
export function isInside(path: string, folder: string, platform: PlatformPath = paths): boolean {
  const way = platform.relative(folder, path);
  return way.split(platform.sep)[0] !== '..' && !platform.isAbsolute(way);
}

export function requireFolder(path: string, code = 'NOT_A_DIRECTORY', hint?: string): void {
  try {
    if (statSync(path).isDirectory()) return;
  } catch {
    // A file on the way to it, or a broken link, is no folder either.
  }
  throw new SapiomError(code, `${path} is not a folder.`, { hint });
}

export async function inTemporaryFolder<T>(
  prefix: string,
  work: (folder: string) => Promise<T>,
  parent: string = tmpdir(),
): Promise<T> {
  const folder = await realpath(await mkdtemp(join(parent, prefix)));
  // On Windows a virus scanner can hold a new file for a while. That is no reason to fail finished work.
  return work(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {}));
}
