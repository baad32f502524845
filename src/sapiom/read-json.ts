import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { isRecord } from './json.ts';

/** Nothing if the file is absent. Throws if it is there and holds no JSON object. */
export function readJsonObject(file: string): Record<string, unknown> | undefined {
  try {
    const bytes = readFileSync(file);
    // Read leniently, such a file would be written back without its umlauts.
    if (!isUtf8(bytes)) throw new Error(`${file} is not UTF-8 text. Save it in that encoding.`);
    const value: unknown = JSON.parse(new TextDecoder().decode(bytes));
    if (isRecord(value)) return value;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    // The parser's message quotes the file, which may hold a key.
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new SyntaxError(`${file} does not hold a valid JSON object.`);
}
