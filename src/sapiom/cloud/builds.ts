import { setTimeout as delay } from 'node:timers/promises';
import { type Api, workflows } from '../api.ts';
import { SapiomError, withHint } from '../errors.ts';
import { idAmong, recordOf } from '../json.ts';

export const BUILD_WAIT_S = 300;
const FIRST_PAUSES_S = [1, 2, 3, 5, 5, 8];
const LATER_PAUSE_S = 10;

export async function startBuild(api: Api, definitionId: string): Promise<string> {
  const started = recordOf(await api.request('POST', workflows`/definitions/${definitionId}/builds`, {}));
  const id = idAmong(started.buildRunId, started.id);
  if (id) return id;
  throw failure('BUILD_NO_ID', 'The code was pushed, but Sapiom gave no id for its build.');
}

export function readBuild(api: Api, definitionId: string, buildRunId: string): Promise<unknown> {
  return api.request('GET', workflows`/definitions/${definitionId}/builds/${buildRunId}`);
}

/** Returns once the build is ready, and throws on every other ending. */
export async function awaitBuild(api: Api, definitionId: string, buildRunId: string): Promise<void> {
  const goesOn = `The build may go on: call sapiom_dev_agents_inspect with buildRunId "${buildRunId}".`;
  const deadline = Date.now() + BUILD_WAIT_S * 1000;
  for (let round = 0; ; round++) {
    const build = await readBuild(api, definitionId, buildRunId).catch((error) => {
      throw withHint(error, goesOn);
    });
    const { status, error } = recordOf(build);
    if (status === 'ready') return;
    if (status === 'superseded') {
      throw failure('BUILD_SUPERSEDED', `A newer deploy took the place of build ${buildRunId}.`);
    }
    if (status === 'failed' || status === 'cancelled') {
      const { message, stack } = recordOf(error) as { message?: string; stack?: string };
      const why = message ? `: ${message}` : '.';
      throw failure('BUILD_FAILED', `Build ${buildRunId} ended as ${status}${why}`, stack || message);
    }
    if (Date.now() >= deadline) {
      throw failure('BUILD_TIMEOUT', `Build ${buildRunId} was not ready after ${BUILD_WAIT_S} s.`, goesOn);
    }
    await delay((FIRST_PAUSES_S[round] ?? LATER_PAUSE_S) * 1000, undefined, { signal: api.signal });
  }
}

function failure(code: string, message: string, hint?: string): SapiomError {
  return new SapiomError(code, message, { step: 'build', hint });
}
