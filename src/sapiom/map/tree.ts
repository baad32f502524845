import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import type { z } from 'zod';

const LARGEST_FILE = 512 * 1024;

/**
 * The files under a root, by paths with `/` in which the root is `.`. Links and what lies outside do not exist here.
 * Reads are synchronous, which for thousands of small files is several times faster.
 */
export class Tree {
  readonly warnings = new Set<string>();
  private readonly listings = new Map<string, Map<string, Dirent>>();

  constructor(readonly root: string) {}

  list(folder: string): Map<string, Dirent> {
    let listing = this.listings.get(folder);
    if (!listing) {
      const read = (): Dirent[] => readdirSync(`${this.root}/${folder}`, { withFileTypes: true });
      const entries = this.isFolder(folder) ? (this.attempt(folder, read) ?? []) : [];
      listing = new Map(entries.map((entry) => [entry.name, entry]));
      this.listings.set(folder, listing);
    }
    return listing;
  }

  isFolder(path: string): boolean {
    return path === '.' || this.entry(path)?.isDirectory() === true;
  }

  isFile(path: string): boolean {
    return this.entry(path)?.isFile() === true;
  }

  text(path: string): string | undefined {
    if (!this.isFile(path)) return undefined;
    return this.attempt(path, () => {
      const file = `${this.root}/${path}`;
      if (statSync(file).size > LARGEST_FILE) throw new Error('it is larger than 512 KiB');
      return readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
    });
  }

  json<T>(path: string, schema: z.ZodType<T>): T | undefined {
    const text = this.text(path);
    if (text === undefined) return undefined;
    return this.attempt(path, () => {
      // The parser's own message quotes the file, which may hold secrets.
      const { data, error } = schema.safeParse(parseJson(text));
      if (error) throw new Error(`${error.issues[0]?.path.join('.') || 'its content'} is not valid`);
      return data;
    });
  }

  /** One file that cannot be read costs a warning, not the map. */
  attempt<T>(path: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      this.warnings.add(`${path} was not read: ${error instanceof Error ? error.message : String(error)}`);
      return undefined;
    }
  }

  private entry(path: string): Dirent | undefined {
    const slash = path.lastIndexOf('/');
    return this.list(slash < 0 ? '.' : path.slice(0, slash)).get(path.slice(slash + 1));
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('it is not valid JSON');
  }
}
