import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { segment } from '../api.ts';
import { SapiomError } from '../errors.ts';
import { git } from '../git.ts';
import { requireSafeTransport } from '../http.ts';
import type { SourceFile } from './files.ts';
import type { Gateway } from './gateway.ts';
import { requireOwnHost } from './hosts.ts';

const REPOSITORIES = '/v1/git/repositories';
const code = 'GIT_PUSH_FAILED';

/** Makes the files the whole of `main` in a Sapiom repository, which is created if need be. */
export async function pushToRepository(gateway: Gateway, slug: string, files: SourceFile[]): Promise<void> {
  const { account, signal } = gateway;
  const { cloneUrl } =
    (await gateway.find(`${REPOSITORIES}/${segment(slug)}`)) ?? (await gateway.request('POST', REPOSITORIES, { slug }));
  if (typeof cloneUrl !== 'string') throw new SapiomError(code, `The repository "${slug}" has no URL.`);
  if (!isAbsolute(cloneUrl) && !cloneUrl.startsWith('file:')) {
    requireSafeTransport(cloneUrl);
    requireOwnHost(cloneUrl, account);
  }

  const folder = await mkdtemp(join(tmpdir(), 'sapwright-preview-'));
  const config = {
    'user.name': 'Sapiom Preview',
    'user.email': 'preview@sapiom.ai',
    'commit.gpgSign': 'false',
    'core.hooksPath': join(folder, '.git', 'none'),
    'core.attributesFile': join(folder, '.git', 'none'),
    'core.autocrlf': 'false',
    'core.longpaths': 'true',
    // git would repeat the header at the place that it is sent on to.
    'http.followRedirects': 'false',
    'http.extraHeader': `x-sapiom-git-token: ${account.credentials.apiKey}`,
  };
  try {
    for (const { path, content, executable } of files) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content, { mode: executable ? 0o755 : 0o644 });
    }
    for (const command of [
      ['init', '--template=', '-b', 'main'],
      ['add', '--all', '--force'],
      ['commit', '-m', 'preview'],
      ['push', '--force', '--', cloneUrl, 'HEAD:main'],
    ]) {
      await git(folder, command, { signal, config, code, env: { GIT_ATTR_NOSYSTEM: '1' } });
    }
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
