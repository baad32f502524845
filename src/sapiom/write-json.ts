import writeFileAtomic from 'write-file-atomic';
import { jsonText } from './json.ts';

/** Whole or not at all. Synchronous, so that no other call comes between a read and its write. */
export function writeJson(file: string, value: object, mode?: number): void {
  writeFileAtomic.sync(file, jsonText(value), { mode });
}
