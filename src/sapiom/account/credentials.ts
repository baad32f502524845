import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { SapiomError } from '../errors.ts';
import { isRecord, recordOf } from '../json.ts';
import { readJsonObject, writeJson } from '../json-file.ts';

type Entry = Record<string, unknown>;

/** Other Sapiom programs share this file, so whatever else it holds is kept. */
export interface CredentialsFile extends Record<string, unknown> {
  environments: Record<string, unknown>;
}

export function credentialsPath(): string {
  return join(homedir(), '.sapiom', 'credentials.json');
}

/** Throws if the file is damaged, since writing over it would lose the keys that it may still hold. */
export function readForUpdate(): CredentialsFile {
  try {
    const { environments = {}, ...rest } = readJsonObject(credentialsPath()) ?? {};
    if (isRecord(environments)) return { ...rest, environments };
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

export function updateEntry(name: string, change: (entry: Entry) => Entry, topLevel: Entry = {}): void {
  const file = readForUpdate();
  const environments = { ...file.environments, [name]: change(recordOf(file.environments[name])) };
  mkdirSync(dirname(credentialsPath()), { recursive: true, mode: 0o700 });
  writeJson(credentialsPath(), { ...topLevel, ...file, ...topLevel, environments }, 0o600);
}
