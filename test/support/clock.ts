import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeFiles } from './files.ts';
import { scratchFolder } from './server.ts';

const SCRIPT = `import { readFileSync } from 'node:fs';
const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
const { now } = Date;
Date.now = () => now() + Number(read('offset'));
const length = (ms) => (ms >= 5000 && read('hurried').split(',').includes(String(ms)) ? 200 : ms);
const [timer, timeout] = [setTimeout, AbortSignal.timeout];
globalThis.setTimeout = Object.assign((work, ms, ...rest) => timer(work, length(ms), ...rest), timer);
AbortSignal.timeout = (ms) => timeout(length(ms));`;

/** The time of a server that was started with `env`. */
export function serverClock() {
  const folder = writeFiles(scratchFolder(), { 'clock.mjs': SCRIPT, offset: '0', hurried: '' });
  let ahead = 0;
  return {
    env: { NODE_OPTIONS: `--import ${pathToFileURL(join(folder, 'clock.mjs')).href}` },
    /** Moves `Date.now()`. Timers keep their pace. */
    advance: (ms: number) => void writeFiles(folder, { offset: String((ahead += ms)) }),
    /** From now on, a new timer of exactly one of these lengths, 5 s or more, ends almost at once. */
    hurry: (...lengths: number[]) => void writeFiles(folder, { hurried: lengths.join() }),
  };
}
