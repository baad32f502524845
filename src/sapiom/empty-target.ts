import { readdirSync, statSync } from 'node:fs';
import { SapiomError } from './errors.ts';

/** A new project needs a folder that is absent, empty, or holds only the `.sapiom` folder of Sapiom's own programs. */
export function requireEmptyTarget(dir: string): void {
  const found = statSync(dir, { throwIfNoEntry: false });
  if (!found) return;
  const entries = found.isDirectory() ? readdirSync(dir, { withFileTypes: true }) : undefined;
  if (entries?.every((entry) => entry.name === '.sapiom' && entry.isDirectory())) return;
  throw new SapiomError('DIR_NOT_EMPTY', `${dir} is not an empty folder.`, { hint: 'Give a new or empty folder.' });
}
