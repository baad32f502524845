import pLimit from 'p-limit';
import { z } from 'zod';
import type { Account } from '../account/environment.ts';
import { Api, workflows } from '../api.ts';
import { withDeadline } from '../deadline.ts';
import type { Facts, PlatformState, Trigger } from './model.ts';

const FRESH_MS = 30_000;
const DEADLINE_MS = 15_000;
const AT_ONCE = 8;

const text = z.string().nullish();
const definitions = z.array(z.object({ name: text, slug: text }));
const summaries = z.array(z.object({ kind: z.string(), eventType: text, cron: text }));

const answers = new Map<string, { body: unknown; until: number }>();

/** Adds to each agent whether it is deployed, and its active triggers. What arrived before a failure is kept. */
export async function addPlatformFacts(agents: Facts[], account: Account, signal: AbortSignal): Promise<PlatformState> {
  const api = new Api(withDeadline(signal, DEADLINE_MS), account);
  const known = await read(api, workflows`/definitions`, definitions);
  if (!known) return 'unavailable';
  const complete = await pLimit(AT_ONCE).map(agents, async (agent) => {
    const definition = known.find(({ slug }) => slug === agent.slug) ?? known.find(({ name }) => name === agent.slug);
    agent.deployed = definition !== undefined;
    if (!definition) return true;
    const active = await read(
      api,
      workflows`/definitions/${definition.slug || agent.slug}/triggers?status=active`,
      summaries,
    );
    agent.triggers.push(...(active ?? []).flatMap(triggerOf));
    return active !== undefined;
  });
  return complete.every(Boolean) ? 'signed-in' : 'unavailable';
}

function triggerOf({ kind, eventType, cron }: z.output<typeof summaries>[number]): Trigger[] {
  if (kind === 'event' && eventType) return [{ kind, eventType, source: 'platform' }];
  return kind === 'schedule_cron' ? [{ kind: 'schedule', cron: cron ?? undefined, source: 'platform' }] : [];
}

/** Nothing if the request fails. */
async function read<T>(api: Api, path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const key = JSON.stringify([api.account.apiURL, api.account.credentials.apiKey, path]);
  const cached = answers.get(key);
  if (cached && cached.until > Date.now()) return schema.parse(cached.body);
  const { data } = schema.safeParse(await api.request('GET', path).catch(() => undefined));
  if (data) answers.set(key, { body: data, until: Date.now() + FRESH_MS });
  return data;
}
