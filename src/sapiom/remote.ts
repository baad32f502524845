import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { SapiomError } from './errors.ts';
import { inTemporaryFolder } from './folders.ts';
import { type GitOptions, git } from './git.ts';
import { requireSafeTransport } from './http.ts';

export const REMOTE = 'sapwright';

type GitConfig = Record<string, string>;

export interface SourceFile {
  /** From the source folder, with `/`. */
  path: string;
  content: Buffer;
  executable?: boolean;
}

export interface Snapshot extends Pick<GitOptions, 'signal' | 'code'> {
  files: SourceFile[];
  branch: string;
  /** The commit's message, and its author's name at Sapiom. */
  purpose: 'Deploy' | 'Preview';
}

/** Git settings that name `url` as REMOTE, so that its token is on no command line and in no file. */
export function remoteAt(url: string): GitConfig {
  if (/^http:/i.test(url)) requireSafeTransport(url);
  return { [`remote.${REMOTE}.url`]: url };
}

export function gitSaid(error: unknown, words: RegExp): boolean {
  return words.test((error as SapiomError).more?.hint ?? '');
}

/** Commits the files in a throwaway repository. `push` makes that commit the whole of the branch at a remote. */
export function withSnapshot(
  { files, branch, purpose, signal, code }: Snapshot,
  use: (push: (remote: GitConfig) => Promise<unknown>) => Promise<unknown>,
): Promise<unknown> {
  const message = purpose.toLowerCase();
  const [name, email] = [`Sapiom ${purpose}`, `${message}@sapiom.ai`];
  const env = {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
    GIT_ATTR_NOSYSTEM: '1',
  };
  return inTemporaryFolder(`sapwright-${message}-`, async (folder) => {
    // The user's own settings must not change the bytes, run a hook or ask for a signing key.
    const asItIs = {
      'core.autocrlf': 'false',
      'core.attributesFile': join(folder, '.git', 'none'),
      'core.hooksPath': join(folder, '.git', 'none'),
      'commit.gpgSign': 'false',
      'push.gpgSign': 'false',
    };
    const run = (args: string[], more?: GitConfig): Promise<string> =>
      git(folder, args, { signal, code, env, config: { ...asItIs, ...more } });
    for (const { path, content, executable } of files) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content, { mode: executable ? 0o755 : 0o644 });
    }
    await run(['init', '--template=', `--initial-branch=${branch}`]);
    await run(['add', '--all', '--force']);
    await run(['commit', `--message=${message}`]);
    return use((remote) => run(['push', '--force', REMOTE, `HEAD:refs/heads/${branch}`], remote));
  });
}
