import { homedir } from 'node:os';
import { join } from 'node:path';
import { SapiomError } from '../errors.ts';
import { isRecord } from '../json.ts';
import { readJsonObject } from '../read-json.ts';

/** Other Sapiom programs share this file, so whatever else it holds is kept. */
export interface CredentialsFile extends Record<string, unknown> {
  environments: Record<string, unknown>;
}

/** A file in the folder that Sapiom's programs share. */
export function sharedPath(name: string): string {
  return join(homedir(), '.sapiom', name);
}

export function credentialsPath(): string {
  return sharedPath('credentials.json');
}

/** Throws if the file is damaged, since writing over it would lose the keys that it may still hold. */
export function readForUpdate(): CredentialsFile {
  try {
    const file = readJsonObject(credentialsPath()) ?? {};
    const { environments = {} } = file;
    if (isRecord(environments)) return { ...file, environments };
    throw new Error(`In ${credentialsPath()}, "environments" is not an object.`);
  } catch (error) {
    throw new SapiomError('BAD_CREDENTIALS', (error as Error).message, {
      hint: 'Repair or remove the file; it was left as it is.',
    });
  }
}

/** A damaged file reads as empty. */
export function readCredentialsFile(): CredentialsFile {
  try {
    return readForUpdate();
  } catch {
    return { environments: {} };
  }
}
