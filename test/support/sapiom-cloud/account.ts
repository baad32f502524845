import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { API_KEY, type Router, refusal, reply } from './router.ts';

export const CREDENTIALS = { apiKey: API_KEY, tenantId: 'tenant-1', organizationName: 'Acme', apiKeyId: 'key-1' };

const text = z.string().min(1);
const FEEDBACK = z.strictObject({
  message: text,
  context: z.string().optional(),
  clientMeta: z.strictObject({
    client: z.literal('sapiom-mcp'),
    clientVersion: text,
    harnessVersion: text.optional(),
    platform: text,
    arch: text,
    nodeVersion: text,
    environment: text,
    sentAt: z.iso.datetime(),
  }),
});
const EVENT = z.strictObject({
  event_id: z.uuid(),
  anonymous_id: z.uuid().nullable(),
  session_id: z.uuid(),
  event_timestamp: z.iso.datetime(),
  source: z.literal('mcp'),
  event_type: z.literal('tool.call'),
  sdk_name: text,
  sdk_version: text,
  schema_version: z.literal('1'),
  data: z.looseObject({ tool: text, duration_ms: z.number(), ok: z.boolean() }),
});

/** Browser login, the served guide, feedback and the analytics collector. */
export function account(router: Router) {
  const grants = new Map<string, string>();
  const state = { guide: '# Guide\n\nBuild small agents.', events: [] as z.output<typeof EVENT>[] };
  const open = { key: 'none', json: 'with a body' } as const;

  router.on('GET /auth/cli', { ...open, query: ['redirect_uri', 'state'] }, ({ query }) => {
    if (!/^http:\/\/localhost:\d+\/callback$/.test(query.redirect_uri)) throw refusal(400, 'Bad redirect_uri');
    if (!/^[0-9a-f]{64}$/.test(query.state)) throw refusal(400, 'Bad state');
    const code = randomUUID();
    grants.set(code, query.redirect_uri);
    return reply(302, '', { location: `${query.redirect_uri}?code=${code}&state=${query.state}` });
  });
  router.on(
    'POST /v1/auth/cli/token',
    { ...open, body: z.strictObject({ code: text, redirectUri: text }) },
    ({ body }) => {
      if (grants.get(body.code) !== body.redirectUri) throw refusal(401, 'Invalid or expired code');
      grants.delete(body.code);
      return reply(201, CREDENTIALS);
    },
  );

  router.on('GET /v1/mcp/instructions', open, () =>
    reply(200, `${state.guide}\n\n_Sapiom teaching content · release 7._\n`, {
      'content-type': 'text/markdown',
      'x-sapiom-content-release': '7',
      'x-sapiom-content-digest': createHash('sha256').update(state.guide).digest('hex').slice(0, 12),
    }),
  );
  router.on('POST /v1/studio-feedback', { body: FEEDBACK }, () => reply(201, { id: 'fb-1' }));
  const batch = z.strictObject({ events: z.array(EVENT).max(500) });
  router.on('POST /v1/analytics/collector', { key: 'x-sapiom-api-key', body: batch }, ({ body }) => {
    state.events.push(...body.events);
    return reply(202, { accepted: body.events.length, dropped: 0 });
  });
  return state;
}
