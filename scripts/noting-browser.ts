import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const WAIT_MS = 30_000;

export interface NotingBrowser {
  /** For BROWSER. */
  command: string;
  links(this: void): string[];
  /** Waits until it has been given that many, and returns the last of them. */
  link(this: void, number?: number): Promise<string>;
}

/** In place of a browser: a command that notes the links that it is given. */
export function notingBrowser(folder: string): NotingBrowser {
  const file = join(folder, 'links.txt');
  const links = (): string[] => (existsSync(file) ? readFileSync(file, 'utf8').split(' ').slice(0, -1) : []);
  return {
    command: `"${process.execPath}" -e "fs.appendFileSync(process.argv[1], process.argv[2] + ' ')" "${file}"`,
    links,
    async link(number = 1) {
      for (const giveUpAt = Date.now() + WAIT_MS; Date.now() < giveUpAt; await delay(25)) {
        const link = links()[number - 1];
        if (link) return link;
      }
      throw new Error('No browser was started.');
    },
  };
}
