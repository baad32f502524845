import { z } from 'zod';
import { type Api, workflows } from '../api.ts';
import { bundleForDeploy } from '../authoring/bundle.ts';
import { SapiomError } from '../errors.ts';
import { git } from '../git.ts';
import { jsonText } from '../json.ts';
import { gitSaid, remoteAt, type SourceFile, withSnapshot } from '../remote.ts';
import { refuseSecrets, storedKeys } from '../secrets.ts';
import { counting, type Task } from '../task.ts';
import { awaitBuild, BUILD_WAIT_S, startBuild } from './builds.ts';
import { linkedDefinition } from './link.ts';

const STALE_TOKEN =
  /error: 40[13]\b|HTTP 40[13]\b|authentication failed|could not read (from remote|username|password)/i;

export async function deploy(api: Api, dir: string, branch: string, task: Task): Promise<object> {
  const definitionId = linkedDefinition(dir);
  await requireCommit(dir, task.signal);
  return counting(task, BUILD_WAIT_S, 'the push and the build', async () => {
    const files = await filesToShip(dir);
    await withSnapshot({ files, branch, purpose: 'Deploy', signal: task.signal }, (push) => {
      const pushOnce = async (): Promise<unknown> => push(remoteAt(await freshPushUrl(api, definitionId)));
      return pushOnce().catch((error) => (gitSaid(error, STALE_TOKEN) ? pushOnce() : Promise.reject(error)));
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

async function filesToShip(dir: string): Promise<SourceFile[]> {
  const { code, dependencies } = await bundleForDeploy(dir);
  const content = Buffer.from(code);
  // The bundle holds every file that the code imports, also those that git ignores.
  refuseSecrets('The code, or a file that it imports,', content, storedKeys());
  const manifest = { name: 'agent-definition', private: true, type: 'module', dependencies };
  return [
    { path: 'index.ts', content },
    { path: 'package.json', content: Buffer.from(jsonText(manifest)) },
  ];
}

async function freshPushUrl(api: Api, definitionId: string): Promise<string> {
  const path = workflows`/definitions/${definitionId}/push-credentials`;
  return (await api.expect(z.object({ pushUrl: z.string().min(1) }), 'POST', path, {})).pushUrl;
}
