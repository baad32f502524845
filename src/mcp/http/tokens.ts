import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256 } from '../../work/sha256.ts';

const EXTENSION = '.token';
const NAME = /^[a-z0-9][a-z0-9_-]{0,39}$/;
/** A file that was emptied or cut short must not let anybody in. */
const SHORTEST_TOKEN = 32;

/** Stands for a token wherever it is compared or kept, so that neither timing nor memory gives it away. */
export function digestOf(token: string): string {
  return sha256(token);
}

/** Bearer tokens, one to a file. Nothing is cached, so that a running server follows each change. */
export class Tokens {
  constructor(readonly folder: string) {}

  get names(): string[] {
    const files = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const names = files.filter((file) => file.endsWith(EXTENSION)).map((file) => basename(file, EXTENSION));
    return names.filter((name) => NAME.test(name)).sort();
  }

  get digests(): Set<string> {
    const tokens = this.names.map((name) => this.read(name));
    return new Set(tokens.filter(({ length }) => length >= SHORTEST_TOKEN).map(digestOf));
  }

  fileOf(name: string): string {
    if (!NAME.test(name)) {
      throw new Error("A token's name is 1 to 40 small letters, digits, - or _, and begins with a letter or digit.");
    }
    return join(this.folder, name + EXTENSION);
  }

  add(name: string): string {
    const file = this.fileOf(name);
    if (existsSync(file)) throw new Error(`There is a token named ${name} already, in ${file}.`);
    const token = `sapwright_${randomBytes(32).toString('base64url')}`;
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, `${token}\n`, { flag: 'wx', mode: 0o600 });
    return token;
  }

  remove(name: string): void {
    const file = this.fileOf(name);
    if (!existsSync(file)) throw new Error(`There is no token named ${name}. "sapwright token list" shows the names.`);
    rmSync(file);
  }

  /** One that cannot be read, as while it is being removed, shuts out nobody else. */
  private read(name: string): string {
    try {
      return readFileSync(this.fileOf(name), 'utf8').trim();
    } catch {
      return '';
    }
  }
}
