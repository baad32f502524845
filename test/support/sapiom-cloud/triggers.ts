import { createHmac, randomUUID } from 'node:crypto';
import { Cron } from 'croner';
import { z } from 'zod';
import type { Definitions } from './definitions.ts';
import { type Executions, OBJECT } from './executions.ts';
import { found, type Router, refusal, reply } from './router.ts';

const time = z.iso.datetime({ offset: true });
const EVENT_TYPE = z.string().regex(/^(?!sapiom\.)[a-z0-9_]+(\.[a-z0-9_]+)*$/, 'is malformed or reserved');
const TRIGGER = z.strictObject({
  kind: z.enum(['schedule_cron', 'schedule_once', 'event', 'webhook']),
  cron: z.string().optional(),
  timezone: z.string().optional(),
  at: time.optional(),
  eventType: EVENT_TYPE.optional(),
  input: OBJECT.optional(),
  startAt: time.optional(),
  endAt: time.optional(),
  policy: z
    .object({ catchupPolicy: z.enum(['skip', 'all']), overlapPolicy: z.literal('allow'), jitterMs: z.int() })
    .partial()
    .optional(),
});
const NEEDS = { schedule_cron: 'cron', schedule_once: 'at', event: 'eventType', webhook: 'kind' } as const;

function occurrences(cron: string, timezone = 'UTC', count = 5) {
  try {
    return new Cron(cron, { timezone }).nextRuns(count).map((date) => date.toISOString());
  } catch {
    throw refusal(400, 'Invalid cron expression or timezone');
  }
}

function triggerOf(id: string, definitionSlug: string, settings: z.output<typeof TRIGGER>) {
  const { kind, cron = null, timezone = 'UTC', at = null, eventType = null, input = {} } = settings;
  if (!settings[NEEDS[kind]]) throw refusal(400, `${kind} needs ${NEEDS[kind]}`);
  const isHook = kind === 'webhook';
  return {
    summary: {
      id,
      kind,
      status: 'active',
      definitionSlug,
      createdAt: new Date().toISOString(),
      cron,
      timezone: cron && timezone,
      eventType,
      publicId: isHook ? `hook-${id}` : null,
      secretVersion: isHook ? 1 : null,
      graceUntil: null as string | null,
      revokedAt: null as string | null,
      nextFireAt: cron ? occurrences(cron, timezone)[0] : at,
    },
    rest: { input, startAt: settings.startAt ?? null, endAt: settings.endAt ?? null, policy: settings.policy ?? {} },
    recentFires: [] as object[],
    /** Newest first. */
    secrets: isHook ? [randomUUID()] : [],
  };
}

type Trigger = ReturnType<typeof triggerOf>;

/** Schedules, events and webhooks. */
export function triggers(router: Router, definitions: Definitions, executions: Executions) {
  const all: Trigger[] = [];
  const receipts = new Map<string, { receiptId: string; outcome?: string }>();
  const add = (slug: string, settings: z.output<typeof TRIGGER>) => {
    const trigger = triggerOf(String(701 + all.length), definitions.bySlug(slug).slug, settings);
    all.unshift(trigger);
    return trigger;
  };
  const byId = (id: string) =>
    found(
      all.find(({ summary }) => summary.id === id),
      'Trigger',
    );
  const detail = ({ summary, rest, recentFires }: Trigger) => ({ ...summary, ...rest, recentFires });
  const withSecret = (trigger: Trigger) => ({
    ...detail(trigger),
    ...(trigger.secrets[0] && { secret: trigger.secrets[0], url: `${router.url}/hooks/${trigger.summary.publicId}` }),
  });
  const openHook = (id: string) => {
    if (byId(id).secrets.length === 0) throw refusal(400, 'Not an open webhook');
    return byId(id);
  };
  const fire = (trigger: Trigger, payload: object, receiptId: string) => {
    const definition = definitions.bySlug(trigger.summary.definitionSlug);
    const executionId = definition.deployed
      ? executions.start(definition, { ...trigger.rest.input, ...payload })
      : null;
    const outcome = executionId ? { state: 'fired' } : { state: 'failed', error: 'The agent has no ready build' };
    trigger.recentFires.unshift({
      scheduledFor: null,
      receiptId,
      firedAt: new Date().toISOString(),
      executionId,
      ...outcome,
    });
    return `fire-${trigger.summary.id}-${trigger.recentFires.length}`;
  };

  router.on('POST /v1/workflows/definitions/:slug/triggers', { body: TRIGGER }, ({ params, body }) =>
    reply(201, withSecret(add(params.slug, body))),
  );
  router.on('GET /v1/workflows/definitions/:slug/triggers', { query: ['status'] }, ({ params, query }) => {
    const { slug } = definitions.bySlug(params.slug);
    return all
      .map(({ summary }) => summary)
      .filter(({ definitionSlug, status }) => definitionSlug === slug && status === (query.status ?? status));
  });
  router.on('GET /v1/workflows/triggers/:id', {}, ({ params }) => detail(byId(params.id)));
  router.on('DELETE /v1/workflows/triggers/:id', {}, ({ params: { id } }) => {
    Object.assign(byId(id).summary, { status: 'disabled', nextFireAt: null });
    return { id, status: 'disabled' };
  });
  router.on('POST /v1/workflows/triggers/:id/secret/rotate', {}, ({ params }) => {
    const { summary, secrets } = openHook(params.id);
    if (!summary.graceUntil) {
      secrets.unshift(randomUUID());
      summary.secretVersion = Number(summary.secretVersion) + 1;
      summary.graceUntil = new Date(Date.now() + 24 * 3_600_000).toISOString();
    }
    return reply(201, withSecret(byId(params.id)));
  });
  router.on('DELETE /v1/workflows/triggers/:id/secret/previous', {}, ({ params }) => {
    const trigger = openHook(params.id);
    trigger.secrets.length = 1;
    trigger.summary.graceUntil = null;
    return detail(trigger);
  });
  router.on('POST /v1/workflows/triggers/:id/secret/revoke', {}, ({ params }) => {
    const trigger = openHook(params.id);
    trigger.secrets = [];
    Object.assign(trigger.summary, { status: 'disabled', revokedAt: new Date().toISOString() });
    return reply(201, detail(trigger));
  });
  const preview = z.strictObject({
    cron: z.string(),
    timezone: z.string().optional(),
    count: z.int().min(1).optional(),
  });
  router.on(
    'POST /v1/workflows/triggers/preview-cron',
    { body: preview },
    ({ body: { cron, timezone = 'UTC', count } }) =>
      reply(201, { cron, timezone, occurrences: occurrences(cron, timezone, count) }),
  );

  const event = z.strictObject({ type: EVENT_TYPE, payload: OBJECT, id: z.string().min(1).max(256).optional() });
  router.on('POST /v1/workflows/events', { body: event }, ({ body: { type, payload, id = randomUUID() } }) => {
    if (receipts.has(id)) return reply(202, { ...receipts.get(id), duplicate: true, fireIds: [] });
    const matched = all.filter(({ summary }) => summary.eventType === type && summary.status === 'active');
    const receipt = { receiptId: `receipt-${receipts.size + 1}`, outcome: matched.length ? 'matched' : 'unmatched' };
    receipts.set(id, receipt);
    return reply(202, {
      ...receipt,
      duplicate: false,
      fireIds: matched.map((each) => fire(each, payload, receipt.receiptId)),
    });
  });
  router.on('POST /hooks/:publicId', { key: 'none', body: OBJECT }, ({ params, headers, bytes, body }) => {
    const trigger = all.find(({ summary }) => summary.publicId === params.publicId && summary.status === 'active');
    const header = (name: string) => String(headers[`x-sapiom-${name}`]);
    const [timestamp, id, signature] = [header('timestamp'), header('event-id'), header('signature')];
    const signs = (secret: string) =>
      createHmac('sha256', secret).update(`${timestamp}.${id}.`).update(bytes).digest('hex') === signature;
    const isFresh = Math.abs(Date.now() - Number(timestamp)) <= 300_000;
    if (!trigger?.secrets.some(signs) || !isFresh) throw refusal(401, 'Bad signature');
    const duplicate = receipts.has(id);
    if (!duplicate) receipts.set(id, { receiptId: `receipt-${receipts.size + 1}` });
    const { receiptId } = found(receipts.get(id), 'Receipt');
    if (!duplicate) fire(trigger, body, receiptId);
    return reply(202, { receiptId, duplicate });
  });
  return { all, add };
}
