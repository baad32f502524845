import { join } from 'node:path';
import { SapiomError } from './errors.ts';
import { readJsonObject } from './read-json.ts';
import { writeJson } from './write-json.ts';

/** A project's sapiom.json. People edit it, so each reader checks the values that it uses. */
export type ProjectConfig = Record<string, unknown>;

/** Nothing if the project has no sapiom.json. */
export function readConfig(dir: string): ProjectConfig | undefined {
  try {
    return readJsonObject(join(dir, 'sapiom.json'));
  } catch (error) {
    throw new SapiomError('BAD_CONFIG', (error as Error).message, { hint: 'Repair the file; it was left as it is.' });
  }
}

/** Replaces the given top-level keys and keeps the rest. A key given as `undefined` is removed. */
export function updateConfig(dir: string, changes: ProjectConfig): void {
  writeJson(join(dir, 'sapiom.json'), { ...readConfig(dir), ...changes });
}
