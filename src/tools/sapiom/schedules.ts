import { z } from 'zod';
import { accountIfSignedIn } from '../../sapiom/account/environment.ts';
import { Api } from '../../sapiom/api.ts';
import {
  cancelSchedule,
  createSchedule,
  inspectSchedules,
  previewCronInCloud,
  SECRET_ACTIONS,
} from '../../sapiom/cloud/schedules.ts';
import { describedAs, type Tool } from '../tool.ts';
import { json, sapiom, text } from './define.ts';

const MOST_OCCURRENCES = 1000;

export const SCHEDULE_TOOLS: Tool[] = [
  sapiom({
    name: 'sapiom_dev_agents_schedule',
    description:
      'Add a trigger to a deployed agent (definition is its slug): schedule_cron needs cron, schedule_once at, event eventType. policy: {catchupPolicy: skip|all, jitterMs}.',
    access: 'unguarded',
    input: z.object({
      definition: z.string(),
      kind: z.enum(['schedule_cron', 'schedule_once', 'event', 'webhook']),
      cron: text,
      timezone: text,
      at: text,
      eventType: text,
      input: json,
      startAt: text,
      endAt: text,
      policy: json,
    }),
    run: async ({ definition, ...settings }, { work }) => createSchedule(new Api(work.signal), definition, settings),
  }),
  sapiom({
    name: 'sapiom_dev_agents_schedule_inspect',
    description: "Show a trigger and its recent fires, or list an agent's triggers.",
    access: 'read',
    input: z.object({
      scheduleId: text,
      definition: text,
      status: z.enum(['active', 'paused', 'completed', 'disabled']).optional(),
    }),
    run: async (query, { work }) => inspectSchedules(new Api(work.signal), query),
  }),
  sapiom({
    name: 'sapiom_dev_agents_schedule_cancel',
    description: 'Disable a trigger for good.',
    access: 'unguarded',
    annotations: { destructiveHint: true },
    input: z.object({ scheduleId: z.string() }),
    run: async ({ scheduleId }, { work }) => cancelSchedule(new Api(work.signal), scheduleId),
  }),
  sapiom({
    name: 'sapiom_dev_agents_schedule_secret',
    description: "Change a webhook's secret. After rotate the old one lasts 24 h; revoke is final.",
    access: 'unguarded',
    annotations: { destructiveHint: true },
    input: z.object({ scheduleId: z.string(), action: z.enum(['rotate', 'complete_rotation', 'revoke']) }),
    run: async ({ scheduleId, action }, { work }) => SECRET_ACTIONS[action](new Api(work.signal), scheduleId),
  }),
  sapiom({
    name: 'sapiom_dev_agents_cron_preview',
    description: 'The next times of a cron expression.',
    access: 'read',
    input: z.object({
      cron: z.string(),
      timezone: text,
      count: describedAs(z.number(), z.int().min(1).max(MOST_OCCURRENCES)).optional(),
    }),
    async run(query, { work }) {
      const account = accountIfSignedIn();
      if (account) return previewCronInCloud(new Api(work.signal, account), query);
      return (await import('../../sapiom/cloud/cron.ts')).previewCron(query);
    },
  }),
];
