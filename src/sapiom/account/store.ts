// Apart from the reading side, which is loaded at each start.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { recordOf } from '../json.ts';
import { writeJson } from '../write-json.ts';
import { credentialsPath, readForUpdate } from './credentials.ts';

type Entry = Record<string, unknown>;

export function writePrivate(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeJson(file, value, 0o600);
}

export function updateEntry(name: string, change: (entry: Entry) => Entry, topLevel: Entry = {}): void {
  const file = readForUpdate();
  const environments = { ...file.environments, [name]: change(recordOf(file.environments[name])) };
  writePrivate(credentialsPath(), { ...file, ...topLevel, environments });
}
