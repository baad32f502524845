import writeFileAtomic from 'write-file-atomic';

/** Whole or not at all. Synchronous, so that no other call comes between a read and its write. */
export function writeJson(file: string, value: object, mode?: number): void {
  writeFileAtomic.sync(file, `${JSON.stringify(value, null, 2)}\n`, { mode });
}
