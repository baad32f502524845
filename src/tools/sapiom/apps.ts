import { z } from 'zod';
import { describedAs, type Tool } from '../tool.ts';
import { dir, sapiom } from './define.ts';

const text = (checked: z.ZodType<string>): z.ZodType<string> => describedAs(z.string(), checked);
const slug = text(z.string().regex(/^[a-z0-9][a-z0-9-]{0,62}$/, 'Up to 63 lower-case letters, digits and hyphens'));
const dollars = text(z.string().regex(/^\d{1,10}(\.\d{1,2})?$/, 'An amount such as "5" or "2.50"'));
const target = { slug: slug.optional(), appLinkId: text(z.guid()).optional() };
const exposure = { visibility: z.enum(['organization', 'public']).optional(), confirmPublic: z.boolean().optional() };

const publish = sapiom({
  name: 'sapiom_dev_app_publish',
  description:
    "Publish a configured web app (text files only) at a lasting App Link, replacing that slug's app. public needs a spend cap and the user's yes as confirmPublic.",
  access: 'unguarded',
  annotations: { destructiveHint: true },
  input: z.object({
    dir,
    slug,
    name: text(z.string().min(1).max(255)),
    resource: z.string().optional(),
    description: text(z.string().max(2000)).optional(),
    ...exposure,
    dailySpendCapUsd: dollars.optional(),
  }),
  async run({ dir, ...publication }, { work }) {
    const { publishApp } = await import('../../sapiom/apps/publish.ts');
    return publishApp(dir, publication, work);
  },
});

const list = sapiom({
  name: 'sapiom_dev_app_list',
  description: 'List the App Links with their settings.',
  access: 'read',
  input: z.object({}),
  run: async (_, { work }) => (await import('../../sapiom/apps/links.ts')).listLinks(work.signal),
});

const settings = sapiom({
  name: 'sapiom_dev_app_settings',
  description: 'Change an App Link, named by slug or appLinkId. A null cap clears it.',
  access: 'unguarded',
  input: z.object({
    ...target,
    webhooksEnabled: z.boolean().optional(),
    ...exposure,
    dailySpendCapUsd: dollars.nullable().optional(),
    wakeRateLimitPerHour: z.int().min(1).optional(),
  }),
  run: async (request, { work }) => (await import('../../sapiom/apps/links.ts')).changeLink(request, work.signal),
});

const remove = sapiom({
  name: 'sapiom_dev_app_delete',
  description: 'Delete an App Link for good. Ask the user first.',
  access: 'unguarded',
  annotations: { destructiveHint: true },
  input: z.object({ ...target, confirm: z.boolean() }),
  run: async (request, { work }) => (await import('../../sapiom/apps/links.ts')).deleteLink(request, work.signal),
});

export const APP_TOOLS: Tool[] = [publish, list, settings, remove];
