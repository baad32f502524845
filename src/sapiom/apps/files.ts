import { statSync } from 'node:fs';
import { readdir, readFile, realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { SapiomError } from '../errors.ts';
import { isInside, requireFolder } from '../folders.ts';
import type { SourceFile } from '../remote.ts';
import { isSecretFile, refuseSecrets, storedKeys } from '../secrets.ts';

const MOST_FILES = 20_000;
const NEVER_SOURCE = /^(node_modules|\.git|\.sapiom(-dev)?)$/;
/** Dot-names that a build reads, and that hold no secrets. */
const BUILD_SETTINGS =
  /^\.(gitignore|well-known|editorconfig|nvmrc|(node|python|ruby)-version|(babel|browserslist|eslint|postcss|prettier|swc)rc(\.\w+)?)$/;

export interface Collected {
  files: SourceFile[];
  /** Secret files, links and the dot-names that git would push, which their owner may have expected to travel. */
  withheld: string[];
}

export interface Rules {
  mostBytes: number;
  signal: AbortSignal;
  /** Honour .gitignore, and keep the dot-files that builds read. */
  forGit?: boolean;
}

interface Source {
  folder: string;
  /** The project's own sapiom.json. */
  settings: string;
}

interface Survey {
  found: Omit<SourceFile, 'content'>[];
  withheld: string[];
}

interface IgnoreFile {
  prefix: string;
  patterns: Ignore;
}

/** The files of an app that may leave this machine. Every way of uploading takes them from here. */
export async function collect(project: string, path: string | undefined, rules: Rules): Promise<Collected> {
  const source = await sourceFolder(project, path);
  const { found, withheld } = await survey(source, rules);
  const apiKeys = storedKeys();
  const files: SourceFile[] = [];
  for (const { path, executable } of found) {
    const content = await readFile(join(source.folder, path), { signal: rules.signal });
    if (isSecretFile(path, content)) {
      withheld.push(path);
      continue;
    }
    refuseSecrets(path, content, apiKeys);
    files.push({ path, content, executable });
  }
  if (files.length > 0) return { files, withheld: withheld.sort() };
  throw new SapiomError('BUNDLE_INVALID', `${source.folder} has no files to upload.`, {
    hint: 'Dot-names, node_modules, links and secret files are left out.',
  });
}

/** Goes by names and sizes, so that an app past a limit is refused before any of it is read. */
async function survey({ folder, settings }: Source, { mostBytes, signal, forGit }: Rules): Promise<Survey> {
  const { found, withheld }: Survey = { found: [], withheld: [] };
  let bytes = 0;

  const note = (path: string): void => {
    const { size, mode } = statSync(join(folder, path));
    bytes += size;
    if (bytes > mostBytes) throw tooLarge(`${mostBytes} bytes, reached at ${path}`);
    if (found.push({ path, executable: (mode & 0o100) !== 0 }) > MOST_FILES) throw tooLarge(`${MOST_FILES} files`);
  };

  const walk = async (prefix: string, outer: IgnoreFile[]): Promise<void> => {
    signal.throwIfAborted();
    const entries = await readdir(join(folder, prefix), { withFileTypes: true });
    const ignores = [...outer];
    if (forGit && entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
      const text = await readFile(join(folder, prefix, '.gitignore'), 'utf8');
      ignores.push({ prefix, patterns: ignore({ ignoreCase: process.platform !== 'linux' }).add(text) });
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry;
      const path = prefix + name;
      const isHidden = name.startsWith('.') && !(forGit && BUILD_SETTINGS.test(name));
      if (NEVER_SOURCE.test(name) || (isHidden && !forGit) || join(folder, path) === settings) continue;
      if (isIgnored(entry.isDirectory() ? `${path}/` : path, ignores)) continue;
      if (isHidden) withheld.push(path);
      else if (entry.isDirectory()) await walk(`${path}/`, ignores);
      else if (entry.isFile()) note(path);
      else withheld.push(path);
    }
  };

  await walk('', []);
  return { found, withheld };
}

export function tooLarge(limit: string): SapiomError {
  return new SapiomError('BUNDLE_TOO_LARGE', `The app is over the limit of ${limit}. Nothing was uploaded.`, {
    step: 'collect',
    hint: 'Point source.path at the folder that the app needs, and let its build fetch large assets.',
  });
}

/** For a result, which names them only when there are some. */
export function withheldOf({ withheld }: Collected): { withheld?: string[] } {
  return withheld.length > 0 ? { withheld } : {};
}

async function sourceFolder(project: string, path = '.'): Promise<Source> {
  const home = await realpath(project);
  requireFolder(resolve(home, path), 'NO_SOURCE_DIR', "Correct the resource's source.path in sapiom.json.");
  const folder = await realpath(resolve(home, path));
  if (!isInside(folder, home)) {
    throw new SapiomError('NO_SOURCE_DIR', `source.path leads out of the project, to ${folder}.`, {
      hint: 'Configure the resource in a folder that contains its source.',
    });
  }
  return { folder, settings: join(home, 'sapiom.json') };
}

/** As in git, the nearest file that has an opinion decides. */
function isIgnored(path: string, ignores: IgnoreFile[]): boolean {
  const verdicts = ignores.map(({ prefix, patterns }) => patterns.test(path.slice(prefix.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
