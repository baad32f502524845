import { createHmac, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { startSapiom } from '../../support/sapiom-cloud/index.ts';
import { A, API, startDeployed, startLinked } from './support.ts';

const TRIGGERS = `${API}/definitions/invoices/triggers`;
const definition = 'invoices';

test('creates, lists, shows and cancels triggers', async () => {
  const { ok, error, cloud } = await startLinked();
  const cron = { kind: 'schedule_cron', cron: '0 6 1 1 *', timezone: 'Europe/Berlin', endAt: '2099-01-01T00:00:00Z' };
  const created = await ok(`${A}schedule`, { definition, ...cron, input: '{"a":1}', policy: '{"jitterMs":5}' });
  expect(created).toEqual({
    schedule: expect.objectContaining({ id: '701', ...cron, input: { a: 1 }, status: 'active' }),
    hint: expect.stringMatching(/^It fires next at \d{4}-01-01T05:00/),
  });
  const once = { kind: 'schedule_once', at: '2098-05-01T00:00:00Z' };
  const event = { kind: 'event', eventType: 'invoice.posted' };
  expect((await ok(`${A}schedule`, { definition, ...once })).hint).toContain(once.at);
  expect((await ok(`${A}schedule`, { definition, ...event })).hint).toContain('each invoice.posted event');
  expect(await ok(`${A}schedule_cancel`, { scheduleId: '702' })).toEqual({ id: '702', status: 'disabled' });

  const ids = async (query: object) => (await ok(`${A}schedule_inspect`, query)).map(({ id }: never) => id);
  expect(await ids({ definition })).toEqual(['703', '702', '701']);
  expect(await ids({ definition, status: 'active' })).toEqual(['703', '701']);
  expect(await ok(`${A}schedule_inspect`, { scheduleId: '701', definition })).toEqual(created);
  expect((await error(`${A}schedule_inspect`)).code).toBe('BAD_INPUT');
  for (const scheduleId of ['', '..'])
    expect((await error(`${A}schedule_cancel`, { scheduleId })).code).toBe('BAD_INPUT');
  expect((await error(`${A}schedule_cancel`, { scheduleId: '701/secret?' })).code).toBe('HTTP_404');
  expect(cloud.take()).toEqual([
    [`POST ${TRIGGERS}`, { ...cron, input: { a: 1 }, policy: { jitterMs: 5 } }],
    [`POST ${TRIGGERS}`, once],
    [`POST ${TRIGGERS}`, event],
    `DELETE ${API}/triggers/702`,
    `GET ${TRIGGERS}`,
    `GET ${TRIGGERS}?status=active`,
    `GET ${API}/triggers/701`,
    `DELETE ${API}/triggers/701%2Fsecret%3F`,
  ]);

  expect((await ok(`${A}schedule_inspect`, { scheduleId: '702' })).hint).toContain('disabled');
  await ok(`${A}emit_event`, { type: event.eventType });
  expect((await ok(`${A}schedule_inspect`, { scheduleId: '703' })).hint).toContain('1 of the recent fires failed');
  expect(await error(`${A}schedule`, { definition, kind: 'schedule_cron' })).toEqual({
    code: 'HTTP_400',
    message: 'schedule_cron needs cron',
  });
  expect((await error(`${A}schedule`, { definition: '101', ...once })).code).toBe('HTTP_404');
});

test("a webhook's secret signs requests until it is rotated out or revoked", async () => {
  const { ok, error, cloud } = await startDeployed();
  const { schedule, webhook } = await ok(`${A}schedule`, { definition, kind: 'webhook' });
  expect(JSON.stringify(schedule)).not.toMatch(/"(secret|url)"/);
  expect(webhook).toMatchObject({ url: `${cloud.url}/hooks/hook-701`, secretVersion: 1 });
  expect(Object.keys(webhook.signing).join()).toBe(
    'algorithm,signedString,headers,body,response,example,thirdPartySenders',
  );
  const post = async (secret: string) => {
    const [timestamp, eventId, body] = [String(Date.now()), randomUUID(), '{"a":1}'];
    const values = [
      timestamp,
      eventId,
      createHmac('sha256', secret).update([timestamp, eventId, body].join('.')).digest('hex'),
    ];
    const signed = Object.keys(webhook.signing.headers).map((name, index) => [name, values[index]]);
    const headers = { 'content-type': 'application/json', ...Object.fromEntries(signed) };
    return (await fetch(webhook.url, { method: 'POST', headers, body })).status;
  };
  const secret = (action: string) => ok(`${A}schedule_secret`, { scheduleId: '701', action });

  const rotated = await secret('rotate');
  expect(rotated).toMatchObject({
    replayed: false,
    webhook: { secretVersion: 2 },
    hint: expect.stringContaining(rotated.schedule.graceUntil),
  });
  expect(await secret('rotate')).toMatchObject({ replayed: true, webhook: rotated.webhook });
  const both = () => Promise.all([post(webhook.secret), post(rotated.webhook.secret)]);
  expect(await both()).toEqual([202, 202]);
  expect(await secret('complete_rotation')).toEqual({
    schedule: expect.objectContaining({ graceUntil: null }),
    hint: expect.any(String),
  });
  expect(await both()).toEqual([401, 202]);
  expect((await secret('revoke')).schedule).toMatchObject({ status: 'disabled', revokedAt: expect.any(String) });
  expect(await both()).toEqual([401, 401]);

  const rotation = [`GET ${API}/triggers/701`, `POST ${API}/triggers/701/secret/rotate`];
  expect(cloud.take().filter((request) => typeof request === 'string')).toEqual([
    ...rotation,
    ...rotation,
    `DELETE ${API}/triggers/701/secret/previous`,
    `POST ${API}/triggers/701/secret/revoke`,
  ]);
  expect((await error(`${A}schedule_secret`, { scheduleId: '701', action: 'rotate' })).code).toBe('HTTP_400');
});

test('cron_preview asks Sapiom when signed in, and works alone when not', async () => {
  const { ok, error, call, cloud } = await startSapiom({ env: { TZ: 'Asia/Tokyo' } });
  const PREVIEW = `${A}cron_preview`;
  const query = { cron: '30 9 1 1,7 *', timezone: 'America/New_York', count: 2 };
  const served = await ok(PREVIEW, query);
  expect(served.occurrences.map((time: string) => time.slice(5)).sort()).toEqual([
    '01-01T14:30:00.000Z',
    '07-01T13:30:00.000Z',
  ]);
  expect(cloud.take()).toEqual([[`POST ${API}/triggers/preview-cron`, query]]);
  expect((await error(PREVIEW, { cron: 'often' })).code).toBe('HTTP_400');

  await call('sapiom_logout');
  cloud.take();
  expect(await ok(PREVIEW, query)).toEqual(served);
  expect(await ok(PREVIEW, { cron: '0 3 * * *' })).toEqual({
    cron: '0 3 * * *',
    timezone: 'UTC',
    occurrences: Array(5).fill(expect.stringMatching(/T03:00:00.000Z$/)),
  });
  expect((await ok(PREVIEW, { cron: '0 0 31 2 *' })).occurrences).toEqual([]);
  for (const bad of [
    { cron: '61 * * * *' },
    { cron: '' },
    { cron: '2099-01-01T00:00:00' },
    { ...query, timezone: 'Mars/Base' },
  ]) {
    expect((await error(PREVIEW, bad)).code).toBe('BAD_INPUT');
  }
  for (const count of [0, 1.5, 1e9]) expect((await call(PREVIEW, { ...query, count })).text).toContain('count');
  expect(cloud.take()).toEqual([]);
});

test("an empty timezone is UTC, not this computer's", async () => {
  const { ok } = await startSapiom({ signedIn: false, env: { TZ: 'Asia/Tokyo' } });
  expect(await ok(`${A}cron_preview`, { cron: '0 9 * * *', timezone: '', count: 1 })).toMatchObject({
    timezone: 'UTC',
    occurrences: [expect.stringContaining('T09:00:00')],
  });
});
