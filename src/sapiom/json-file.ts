import { readFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { isRecord } from './json.ts';

/** Nothing if the file is absent. Throws if it is there and holds no JSON object. */
export function readJsonObject(file: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(readFileSync(file)));
    if (isRecord(value)) return value;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    // The parser's message quotes the file, which may hold a key.
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new SyntaxError(`${file} does not hold a valid JSON object.`);
}

/** Whole or not at all. Synchronous, so that no other call comes between a read and its write. */
export function writeJson(file: string, value: object, mode?: number): void {
  writeFileAtomic.sync(file, `${JSON.stringify(value, null, 2)}\n`, { mode });
}
