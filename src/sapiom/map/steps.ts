import { join } from 'node:path';
import pLimit from 'p-limit';
import type { AgentManifest } from '../authoring/built-in/manifest.ts';
import { checkWithoutTypes } from '../authoring/check.ts';
import { SapiomError } from '../errors.ts';
import type { Task } from '../task.ts';
import type { Places } from './code/facts.ts';
import type { Steps } from './model.ts';
import { sortBy } from './order.ts';
import type { Scanned } from './scan.ts';

const AT_ONCE = 4;
const LONGEST_REASON = 500;

/** The one part of the map that runs the project's code: each agent is loaded in a process of its own. */
export async function addSteps(agents: Scanned[], root: string, task: Task): Promise<void> {
  let done = 0;
  await pLimit(AT_ONCE).map(agents, async (agent) => {
    if (task.signal.aborted) return;
    try {
      const { manifest } = await checkWithoutTypes(join(root, agent.path), task.signal);
      agent.steps = stepsOf(manifest, agent.stepPlaces);
    } catch (error) {
      agent.stepsUnavailable = reasonOf(error).slice(0, LONGEST_REASON);
    }
    task.progress(++done, agents.length, 'agents loaded');
  });
  task.signal.throwIfAborted();
}

function stepsOf({ entry, steps }: AgentManifest, places?: Places): Steps {
  const sorted = sortBy(Object.entries(steps), ([id]) => [id]);
  return {
    entry,
    steps: sorted.map(([id]) => ({ id, ...places?.get(id) })),
    transitions: sorted.flatMap(([from, { transitions }]) =>
      transitions.flatMap((way): Steps['transitions'] => {
        if (way.kind === 'continue') return [{ from, to: way.target, kind: way.kind }];
        return way.kind === 'pause' ? [{ from, to: way.resumeStep, kind: way.kind }] : [];
      }),
    ),
  };
}

function reasonOf(error: unknown): string {
  return error instanceof SapiomError
    ? `${error.code}: ${error.message} ${error.more.hint ?? ''}`.trim()
    : String(error);
}
