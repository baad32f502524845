import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { scratchFolder } from './server.ts';

/** Moves the `Date.now()` of a server that was started with `env`. Its timers keep their pace. */
export function serverClock() {
  const folder = scratchFolder();
  const [script, offset] = [join(folder, 'clock.mjs'), join(folder, 'offset')];
  writeFileSync(offset, '0');
  writeFileSync(
    script,
    `import { readFileSync } from 'node:fs';
    const { now } = Date;
    Date.now = () => now() + Number(readFileSync(${JSON.stringify(offset)}, 'utf8'));`,
  );
  let ahead = 0;
  return {
    env: { NODE_OPTIONS: `--import ${pathToFileURL(script).href}` },
    advance: (ms: number) => writeFileSync(offset, String((ahead += ms))),
  };
}
