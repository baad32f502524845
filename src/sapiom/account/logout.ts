import { readForUpdate } from './credentials.ts';
import type { Environment } from './environment.ts';
import { updateEntry } from './store.ts';

export function logOut({ name, credentials }: Environment): void {
  // A damaged file may still hold a key, so that is an error and not "signed out".
  readForUpdate();
  if (credentials) updateEntry(name, (entry) => ({ ...entry, credentials: undefined }));
}
