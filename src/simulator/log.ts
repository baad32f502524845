import { appendFileSync } from 'node:fs';

export type LogLine =
  | { event: 'action'; id: string; member: string; args: unknown[] }
  | { event: 'commit'; transaction: string; key: string }
  | { event: 'calls'; count: number };

export type Log = (line: LogLine) => void;

/** Writes synchronously, so that a line is on disk before the call that caused it returns. */
export function openLog(file: string | undefined): Log {
  if (file === undefined) return () => {};
  appendFileSync(file, '');
  return (line) => appendFileSync(file, `${JSON.stringify(line)}\n`);
}
