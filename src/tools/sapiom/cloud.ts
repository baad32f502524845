import { z } from 'zod';
import { Api } from '../../sapiom/api.ts';
import { DETAILS } from '../../sapiom/cloud/compact.ts';
import type * as Runs from '../../sapiom/cloud/runs.ts';
import { SapiomError } from '../../sapiom/errors.ts';
import type { Tool } from '../tool.ts';
import { dir, json, newDir, sapiom, text } from './define.ts';

const runs = (): Promise<typeof Runs> => import('../../sapiom/cloud/runs.ts');
const executionId = z.string().regex(/^\d+$/);
/** A run does whatever its agent does. */
const annotations = { destructiveHint: true };

export const CLOUD_TOOLS: Tool[] = [
  sapiom({
    name: 'sapiom_dev_agents_link',
    description: "Tie a project to the cloud agent of that name (default: the project's). create makes a missing one.",
    access: 'unguarded',
    input: z.object({ dir, name: text, create: z.boolean().optional() }),
    run: async ({ dir, ...options }, { work }) =>
      (await import('../../sapiom/cloud/link.ts')).link(new Api(work.signal), dir, options),
  }),
  sapiom({
    name: 'sapiom_dev_agents_clone',
    description: 'Copy a template, fork or deployed agent into an empty folder. Give one id.',
    access: 'unguarded',
    input: z.object({
      dir: newDir,
      templateId: text,
      forkId: text,
      definitionId: z.union([z.string(), z.number()]).transform(String).optional(),
    }),
    run: async ({ dir, ...source }, { work }) =>
      (await import('../../sapiom/cloud/clone.ts')).clone(new Api(work.signal), dir, source, work),
  }),
  sapiom({
    name: 'sapiom_dev_agents_deploy',
    description: 'Ship a linked project as it is on disk, and wait for its build.',
    access: 'unguarded',
    annotations,
    input: z.object({ dir, branch: text }),
    async run({ dir, branch }, { work }) {
      const api = new Api(work.signal);
      const { deploy } = await import('../../sapiom/cloud/deploy.ts');
      return deploy(api, dir, branch || 'main', work);
    },
  }),
  sapiom({
    name: 'sapiom_dev_agents_run',
    description: 'Start a real, billed run of the deployed agent.',
    access: 'unguarded',
    annotations,
    input: z.object({ dir, input: json }),
    run: async ({ dir, input }, { work }) => (await runs()).startRun(new Api(work.signal), dir, input ?? {}),
  }),
  sapiom({
    name: 'sapiom_dev_agents_inspect',
    description:
      'Show a run or a build, or list runs. step (name or order) with include gives its values. wait blocks up to 55 s for the end.',
    access: 'read',
    input: z.object({
      dir,
      executionId: executionId.optional(),
      buildRunId: text,
      step: z.union([z.string(), z.number()]).optional(),
      attempt: z.int().optional(),
      include: z.array(z.enum(DETAILS)).optional(),
      wait: z.boolean().optional(),
      maxWaitSeconds: z.number().optional(),
    }),
    run: async ({ dir, ...query }, { work }) =>
      (await import('../../sapiom/cloud/inspect.ts')).inspect(new Api(work.signal), dir, query, work),
  }),
  sapiom({
    name: 'sapiom_dev_agents_signal',
    description: 'Resume every run that is paused on this name and correlationId.',
    access: 'unguarded',
    annotations,
    input: z.object({ executionId, name: z.string(), correlationId: z.string(), payload: json }),
    run: async ({ executionId, ...signal }, { work }) =>
      (await runs()).sendSignal(new Api(work.signal), executionId, signal),
  }),
  sapiom({
    name: 'sapiom_dev_agents_emit_event',
    description: 'Start a run for each trigger of this event type. A repeated eventId (or id) starts none.',
    access: 'unguarded',
    annotations,
    input: z.object({ type: z.string(), payload: json, eventId: text, id: text }),
    async run({ type, payload, id, eventId = id }, { work }) {
      const api = new Api(work.signal);
      if (id !== undefined && id !== eventId) throw new SapiomError('BAD_INPUT', 'Give eventId or id, not both.');
      return (await runs()).emitEvent(api, type, payload, eventId);
    },
  }),
];
