import { isAbsolute } from 'node:path';
import { segment } from '../api.ts';
import { SapiomError } from '../errors.ts';
import { requireSafeTransport } from '../http.ts';
import { remoteAt, type SourceFile, withSnapshot } from '../remote.ts';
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
  const remote = {
    ...remoteAt(cloneUrl),
    // git would repeat the header at the place that it is sent on to.
    'http.followRedirects': 'false',
    'http.extraHeader': `x-sapiom-git-token: ${account.credentials.apiKey}`,
  };
  await withSnapshot({ files, branch: 'main', purpose: 'Preview', signal, code }, (push) => push(remote));
}
