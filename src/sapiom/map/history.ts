import { existsSync, lstatSync } from 'node:fs';
import { mkdir, realpath, symlink } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join, posix } from 'node:path';
import { SapiomError } from '../errors.ts';
import { inTemporaryFolder } from '../folders.ts';
import { gitBytes } from '../git.ts';
import { isWithin } from './paths.ts';

/** To look is not to start a program that the repository names, nor to fetch. */
const INERT = { 'core.fsmonitor': 'false', 'core.hooksPath': devNull };
const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none', GIT_LFS_SKIP_SMUDGE: '1' };
const DIFF = ['diff', '--name-only', '--relative', '--no-renames', '--ignore-submodules=dirty', '-z'];
const UNTRACKED = ['ls-files', '--others', '--exclude-standard', '-z'];
const SUBMODULE = /^160000 [^\t]*\t(.*)/s;

export interface Revision {
  /** Of the work tree. */
  top: string;
  /** From there to the map's root. */
  prefix: string;
  commit: string;
}

export type IsChanged = (folder: string) => boolean;

/** The git side of a map of `root`. */
export class History {
  private config: Record<string, string> = INERT;

  constructor(
    private readonly root: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Filters are programs too. Without them, a filtered file that was merely touched counts as changed. */
  async switchOffFilters(): Promise<void> {
    const names = await this.git(['config', '-z', '--name-only', '--get-regexp', '^filter\\.']).catch(() => '');
    const filters = names.split('\0').filter(Boolean);
    this.config = { ...INERT, ...Object.fromEntries(filters.map((name) => [name, ''])) };
  }

  async named(ref: string): Promise<Revision> {
    const verify = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
    const [place, verified] = await Promise.all([
      this.git(['rev-parse', '--show-toplevel', '--show-prefix']).catch((error) => {
        if (error.code !== 'GIT') throw error;
        throw new SapiomError('NOT_A_GIT_REPO', `${this.root} is not in a git repository.`, error.more);
      }),
      this.git(verify).catch(() => ''),
    ]);
    const [top = '', prefix = ''] = place.split('\n');
    const commit = /^[0-9a-f]+$/.exec(verified.trim())?.[0];
    if (commit) return { top, prefix: prefix.replace(/\/$/, ''), commit };
    throw new SapiomError('UNKNOWN_REF', `"${ref}" is no commit, branch or tag of this repository.`);
  }

  /** Tells whether a folder differs from the commit, or has untracked files. */
  async changesSince(commit: string): Promise<IsChanged> {
    const lists = await Promise.all([this.git([...DIFF, commit, '--', '.']), this.git(UNTRACKED)]);
    return changesAmong(lists.join(''));
  }

  /** The same against HEAD. Nothing outside a repository, or without git. */
  uncommitted(): Promise<IsChanged | undefined> {
    return this.changesSince('HEAD').catch(async (error) => {
      const reason = await this.named('HEAD').then(
        () => Promise.reject(error),
        ({ code }: SapiomError) => code,
      );
      // Before the first commit, every file is a change.
      return reason === 'UNKNOWN_REF' ? changesAmong(await this.git([...UNTRACKED, '--cached'])) : undefined;
    });
  }

  /** Runs `use` on a temporary copy of the root as it was. The user's index and files are not touched. */
  withCopy<T>({ top, prefix, commit }: Revision, use: (copy: Copy) => Promise<T>): Promise<T> {
    return inTemporaryFolder('sapwright-map-', async (temporary) => {
      const files = join(temporary, 'files');
      const env = { GIT_INDEX_FILE: join(temporary, 'index') };
      await mkdir(files);
      await this.git(['read-tree', commit], { dir: top, env });
      await this.git(['checkout-index', '--all', `--prefix=${files.replaceAll('\\', '/')}/`], { dir: top, env });
      const root = join(files, prefix);
      if ((await realpath(root).catch(() => undefined)) !== root) {
        throw new SapiomError('NOT_A_DIRECTORY', `${prefix} was no folder at that ref.`);
      }
      const entries = await this.git(['ls-files', '--stage', '-z'], { env });
      const submodules = entries.split('\0').flatMap((entry) => SUBMODULE.exec(entry)?.[1] ?? []);
      return use({
        root,
        submodules,
        borrowPackages: (folder) => borrow(top, files, posix.join(prefix, folder)),
      });
    });
  }

  private async git(args: string[], { dir = this.root, env = {} } = {}): Promise<string> {
    return String(await gitBytes(dir, args, { config: this.config, env: { ...OFFLINE, ...env }, signal: this.signal }));
  }
}

function changesAmong(list: string): IsChanged {
  const paths = list.split('\0').filter(Boolean);
  // Of a repository within this one, git names only the top folder.
  return (folder) => paths.some((path) => isWithin(path, folder) || isWithin(folder, path.replace(/\/$/, '')));
}

export interface Copy {
  root: string;
  /** From the root. The copy holds none of their files. */
  submodules: string[];
  /** Links in the working node_modules of a folder, and of those above it. */
  borrowPackages(folder: string): Promise<void>;
}

async function borrow(top: string, copy: string, folder: string): Promise<void> {
  const [installed, link] = [join(top, folder, 'node_modules'), join(copy, folder, 'node_modules')];
  // A junction is the one link that Windows makes without special rights.
  if (existsSync(installed) && !lstatSync(link, { throwIfNoEntry: false })) await symlink(installed, link, 'junction');
  if (folder !== '.') await borrow(top, copy, posix.dirname(folder));
}
