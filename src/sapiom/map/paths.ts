import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { SapiomError } from '../errors.ts';

export async function resolveRoot(given = '.'): Promise<string> {
  const path = resolve(given.replace(/^~(?=$|[\\/])/, homedir));
  const root = await realpath(path).catch(() => undefined);
  if (root && (await stat(root)).isDirectory()) return root;
  throw new SapiomError('NOT_A_DIRECTORY', `${path} is not a folder.`);
}

/** Both from the root, with `/`. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || (path.startsWith(folder) && (path[folder.length] ?? '/') === '/');
}
