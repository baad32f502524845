import { realpathSync } from 'node:fs';
import { absolutePath, requireFolder } from '../folders.ts';

export function resolveRoot(given = '.'): string {
  const path = absolutePath(given);
  requireFolder(path);
  return realpathSync.native(path);
}

/** Both from the root, with `/`. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || (path.startsWith(folder) && (path[folder.length] ?? '/') === '/');
}

/** A plain name in a folder. Unlike a join, this costs nothing, and a scan does it thousands of times. */
export function childOf(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}
