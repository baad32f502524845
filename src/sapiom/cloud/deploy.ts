import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { type Api, workflows } from '../api.ts';
import { bundleForDeploy, type DeployBundle } from '../authoring/bundle.ts';
import { SapiomError } from '../errors.ts';
import { git } from '../git.ts';
import { counting, type Task } from '../task.ts';
import { writeJson } from '../write-json.ts';
import { awaitBuild, BUILD_WAIT_S, startBuild } from './builds.ts';
import { linkedDefinition } from './link.ts';
import { gitSaid, inTemporaryFolder, REMOTE, remoteAt } from './remote.ts';

const STALE_TOKEN =
  /error: 40[13]\b|HTTP 40[13]\b|authentication failed|could not read (from remote|username|password)/i;
const [NAME, EMAIL] = ['Sapiom Deploy', 'deploy@sapiom.ai'];
const IDENTITY = {
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
};
/** The user's own settings must not change the bytes, or ask for a signing key. */
const AS_IT_IS = { 'core.autocrlf': 'false', 'commit.gpgSign': 'false', 'push.gpgSign': 'false' };

export async function deploy(api: Api, dir: string, branch: string, task: Task): Promise<object> {
  const definitionId = linkedDefinition(dir);
  await requireCommit(dir, task.signal);
  return counting(task, BUILD_WAIT_S, 'the push and the build', async () => {
    const bundle = await bundleForDeploy(dir);
    await inTemporaryFolder(join(tmpdir(), 'sapwright-deploy-'), async (folder) => {
      await commit(folder, bundle, branch, task.signal);
      const pushOnce = (): Promise<void> => push(api, definitionId, folder, branch);
      await pushOnce().catch((error) => (gitSaid(error, STALE_TOKEN) ? pushOnce() : Promise.reject(error)));
    });
    const buildRunId = await startBuild(api, definitionId);
    await awaitBuild(api, definitionId, buildRunId);
    return { definitionId, buildRunId, status: 'ready' };
  });
}

async function requireCommit(dir: string, signal: AbortSignal): Promise<void> {
  const refuse = (code: string, message: string, hint: string) => (error: unknown) => {
    if (!(error instanceof SapiomError) || error.code !== 'GIT') throw error;
    throw new SapiomError(code, message, { hint: gitSaid(error, /dubious ownership/) ? error.more.hint : hint });
  };
  await git(dir, ['rev-parse', '--show-toplevel'], { signal }).catch(
    refuse('NOT_GIT', `${dir} is not in a git repository.`, 'Run git init there, and commit once.'),
  );
  await git(dir, ['rev-parse', '--verify', 'HEAD'], { signal }).catch(
    refuse('NO_COMMITS', `The repository of ${dir} has no commit.`, 'Commit once. Later edits need no commit.'),
  );
}

async function commit(folder: string, bundle: DeployBundle, branch: string, signal: AbortSignal): Promise<void> {
  const { code, dependencies } = bundle;
  await writeFile(join(folder, 'index.ts'), code);
  writeJson(join(folder, 'package.json'), { name: 'agent-definition', private: true, type: 'module', dependencies });
  const options = { signal, config: AS_IT_IS, env: IDENTITY };
  await git(folder, ['init', `--initial-branch=${branch}`], options);
  await git(folder, ['add', '--force', 'index.ts', 'package.json'], options);
  await git(folder, ['commit', '--message=deploy'], options);
}

async function push(api: Api, definitionId: string, folder: string, branch: string): Promise<void> {
  const path = workflows`/definitions/${definitionId}/push-credentials`;
  const { pushUrl } = await api.expect(z.object({ pushUrl: z.string().min(1) }), 'POST', path, {});
  const config = { ...AS_IT_IS, ...remoteAt(pushUrl) };
  await git(folder, ['push', '--force', REMOTE, `HEAD:refs/heads/${branch}`], { signal: api.signal, config });
}
