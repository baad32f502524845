import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { sha256 } from '../work/sha256.ts';
import type { Cover } from './covers.ts';
import { FlowError } from './errors.ts';
import { writeJson } from './store.ts';

const VERSION = 1;

const words = z.array(z.string()).optional();
export const storedCovers = z.array(z.object({ id: z.string(), words: z.string(), asked: words, own: words }));
const schema = z.object({ version: z.literal(VERSION), covers: storedCovers });

export type CoverStore = Pick<StoredCovers, 'read' | 'write' | 'remove'>;

/** What a plan covers, in a file that is named after everything that the plan rests on. */
export class StoredCovers {
  private readonly file: string;

  constructor(
    folder: string,
    /** `seen` only fills in the next question. `approved` answers it, where nobody can be asked. */
    kind: 'seen' | 'approved',
    private readonly terms: object,
  ) {
    this.file = join(folder, `${kind}-${sha256(JSON.stringify(terms)).slice(0, 32)}.json`);
  }

  read(): Cover[] | undefined {
    if (!existsSync(this.file)) return undefined;
    try {
      return schema.parse(JSON.parse(readFileSync(this.file, 'utf8'))).covers;
    } catch {
      throw new FlowError(`${this.file} is damaged, or from another version. Delete it, and approve the plan again.`);
    }
  }

  write(covers: Cover[]): void {
    writeJson(this.file, { version: VERSION, at: new Date().toISOString(), ...this.terms, covers });
  }

  remove(): void {
    rmSync(this.file, { force: true });
  }
}
