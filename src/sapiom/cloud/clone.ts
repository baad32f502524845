import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { type Api, ID, workflows } from '../api.ts';
import { updateConfig } from '../config.ts';
import { requireEmptyTarget } from '../empty-target.ts';
import { SapiomError, withHint } from '../errors.ts';
import { inTemporaryFolder } from '../folders.ts';
import { GIT_DEADLINE_S, git } from '../git.ts';
import { gitSaid, REMOTE, remoteAt } from '../remote.ts';
import { counting, type Task } from '../task.ts';

const FETCH_ATTEMPTS = 8;
const FETCH_PAUSE_MS = 500;

const GRANT = z.object({
  repoFullName: z.string().min(1),
  defaultBranch: z.string().min(1),
  cloneUrl: z.string(),
  expiresAt: z.string().nullish(),
});
type Grant = z.output<typeof GRANT>;

export interface Source {
  templateId?: string;
  forkId?: string;
  definitionId?: string;
}

export async function clone(api: Api, targetDir: string, source: Source, task: Task): Promise<object> {
  const { templateId, forkId, definitionId } = source;
  if ([templateId, forkId, definitionId].filter(Boolean).length !== 1) {
    throw new SapiomError('BAD_INPUT', 'Give exactly one of templateId, forkId and definitionId.');
  }
  requireEmptyTarget(targetDir);
  return counting(task, GIT_DEADLINE_S, 'the clone', async () => {
    if (definitionId)
      return cloneFrom(api, workflows`/definitions/${definitionId}/clone-token`, targetDir, { definitionId });
    if (!templateId) return cloneFork(api, targetDir, { forkId: forkId ?? '' });
    const fork = await api.expect(z.object({ id: ID }), 'POST', workflows`/templates/${templateId}/fork`, {});
    return cloneFork(api, targetDir, { forkId: fork.id, templateId }).catch((error) => {
      throw withHint(error, `The template was forked. To try again without a second fork, give forkId "${fork.id}".`);
    });
  });
}

function cloneFork(api: Api, targetDir: string, ids: Source & { forkId: string }): Promise<object> {
  return cloneFrom(api, workflows`/forks/${ids.forkId}/clone-token`, targetDir, ids);
}

async function cloneFrom(api: Api, tokenPath: string, targetDir: string, ids: Source): Promise<object> {
  const grant = await api.expect(GRANT, 'POST', tokenPath, {});
  const { repoFullName, defaultBranch } = grant;
  if (!grant.cloneUrl.startsWith('https://')) {
    throw new SapiomError('BAD_CLONE_URL', 'Sapiom gave a clone URL that is not https.');
  }
  // On Windows even a recursive mkdir fails for the root of a drive.
  if (!existsSync(dirname(targetDir))) await mkdir(dirname(targetDir), { recursive: true });
  const stageIn = async (folder: string): Promise<void> => {
    await checkOut(folder, grant, api.signal);
    await screen(folder);
    // An id that came with a fork's files is that of somebody else's agent, and a deploy would replace it.
    updateConfig(folder, { repoFullName, defaultBranch, definitionId: undefined, ...ids });
    requireEmptyTarget(targetDir);
    await mkdir(targetDir, { recursive: true });
    // Not moved: Windows refuses that while a virus scanner reads the new files.
    await cp(folder, targetDir, { recursive: true, verbatimSymlinks: true, force: false });
  };
  await inTemporaryFolder('.sapiom-clone-', stageIn, dirname(targetDir));
  const next = ids.definitionId ? 'It is linked already.' : 'Link it with create: true before you deploy.';
  const hint = `Run npm install in the folder. ${next}`;
  return { ...ids, repoFullName, defaultBranch, targetDir, tokenExpiresAt: grant.expiresAt ?? null, hint };
}

/** A shallow clone of one branch, in steps, since `git clone` would write the token to disk. */
async function checkOut(folder: string, grant: Grant, signal: AbortSignal): Promise<void> {
  const { repoFullName, defaultBranch: branch, cloneUrl } = grant;
  const run = (...args: string[]): Promise<string> => git(folder, args, { signal, code: 'GIT_CLONE' });
  const tracking = `refs/remotes/origin/${branch}`;
  await run('init', `--initial-branch=${branch}`);
  await run('remote', 'add', `--track=${branch}`, 'origin', `https://github.com/${repoFullName}.git`);
  for (let attempt = 1; ; attempt++) {
    try {
      const args = ['fetch', '--depth=1', REMOTE, `+refs/heads/${branch}:${tracking}`];
      await git(folder, args, { signal, code: 'GIT_CLONE', config: remoteAt(cloneUrl) });
      break;
    } catch (error) {
      // A new fork is empty for a moment.
      if (attempt === FETCH_ATTEMPTS || !gitSaid(error, /couldn't find remote ref/i)) throw error;
      await delay(FETCH_PAUSE_MS, undefined, { signal });
    }
  }
  await run('reset', '--hard', tracking);
  await run('branch', `--set-upstream-to=${tracking}`);
}

async function screen(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const name = entry.name.toLowerCase();
    if (name === '.sapiom') {
      throw new SapiomError('STUDIO_STATE_CONFLICT', 'The repository holds .sapiom, which is kept for local state.', {
        hint: 'Remove it from the repository, and clone again.',
      });
    }
    // Writing through a link would change a file outside the project.
    if (name === 'sapiom.json' && entry.isSymbolicLink()) await rm(join(folder, entry.name));
  }
}
