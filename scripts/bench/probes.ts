import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeTable } from '../../src/files/table-file.ts';
import { timed } from './row.ts';

const folder = mkdtempSync(join(tmpdir(), 'sapwright-bench-'));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
let files = 0;

export function scratchFile(extension: string): string {
  return join(folder, `${++files}.${extension}`);
}

/** An .xlsx has the rows on its worksheet "Data". */
export async function sheetFile(extension: string, names: string[], rows: string[][]): Promise<string> {
  const file = scratchFile(extension);
  await writeTable(file, {
    columns: names.map((name) => ({ name, title: name })),
    rows: (async function* () {
      yield rows;
    })(),
    receipt: () => [],
  });
  return file;
}

/** Extra certificates would slow Node's own start and flatter the ratios. */
export const PLAIN_ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** How long Node takes to start and do nothing. */
export function bareNode(): Promise<number> {
  return timed(() => once(spawn(process.execPath, ['-e', ''], { env: PLAIN_ENV }), 'exit'));
}

/** The COM calls of each bridge request that `run` causes, as the simulator logged them. */
export async function comCalls(logFile: string, run: () => Promise<unknown>): Promise<number[]> {
  const read = (): number[] =>
    [...readFileSync(logFile, 'utf8').matchAll(/"count":(\d+)/g)].map(([, count]) => Number(count));
  const before = existsSync(logFile) ? read().length : 0;
  await run();
  return read().slice(before);
}

export function commitsIn(logFile: string): number {
  return readFileSync(logFile, 'utf8').match(/"event":"commit"/g)?.length ?? 0;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** Resident memory in MB, now or at its peak. Only Linux tells. */
export function memoryOf(pid: number, which: 'VmRSS' | 'VmHWM'): number | undefined {
  const file = `/proc/${pid}/status`;
  return existsSync(file)
    ? Number(new RegExp(`${which}:\\s*(\\d+)`).exec(readFileSync(file, 'utf8'))?.[1]) / 1024
    : undefined;
}

/** The CPU time of a process's main thread so far, in ms. Only Linux tells; elsewhere this is the clock. */
export function cpuTimeOf(pid: number): number {
  const file = `/proc/${pid}/schedstat`;
  return existsSync(file) ? Number.parseInt(readFileSync(file, 'utf8')) / 1e6 : performance.now();
}
