import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Actions that a person has declared harmless, one JSON line each. Deleting a line takes effect at once. */
export class Remembered {
  constructor(private readonly file: string) {}

  has(action: object): boolean {
    return existsSync(this.file) && readFileSync(this.file, 'utf8').split(/\r?\n/).includes(JSON.stringify(action));
  }

  add(action: object): void {
    mkdirSync(dirname(this.file), { recursive: true });
    appendFileSync(this.file, `\n${JSON.stringify(action)}\n`);
  }
}
