import { afterEach, expect, test, vi } from 'vitest';
import { requireSafeTransport } from '../../src/sapiom/http.ts';
import { ANSWERED, API_KEY, Router, refusal, reply, startCloud, startSapiom } from '../support/sapiom-cloud/index.ts';

const LIST = 'GET /v1/workflows/executions';
const redirect = (status: number, location: string) => reply(status, '', { location });
afterEach(() => vi.unstubAllEnvs());

test('plain HTTP is for loopback only, unless it is switched on', () => {
  for (const url of [
    'https://a.example',
    'http://localhost:1',
    'http://api.localhost',
    'http://127.9.8.7',
    'http://[::1]:2',
  ]) {
    expect(() => requireSafeTransport(url)).not.toThrow();
  }
  for (const host of ['a.example', 'localhost.example', '127.0.0.1.example', 'notlocalhost']) {
    expect(() => requireSafeTransport(`http://user:secret@${host}/path?q`)).toThrow(
      `Refused to send to http://${host} without TLS.`,
    );
  }
  vi.stubEnv('SAPIOM_ALLOW_INSECURE_HTTP', 'yes');
  expect(() => requireSafeTransport('http://a.example')).toThrow('Refused');
  vi.stubEnv('SAPIOM_ALLOW_INSECURE_HTTP', ' True ');
  expect(() => requireSafeTransport('http://a.example')).not.toThrow();
  expect(() => requireSafeTransport('ftp://localhost')).toThrow('Refused');
});

test('the rule holds before the first request and at each redirect', async () => {
  const cloud = await startCloud();
  // The fake's own socket, under a name that the rule does not count as loopback.
  const unsafe = cloud.url.replace('127.0.0.1', '[::ffff:7f00:1]');
  const refused = { code: 'NETWORK', message: `Refused to send to ${unsafe} without TLS.` };
  const direct = await startSapiom({ cloud, entry: { apiURL: unsafe } });
  expect(await direct.error('sapiom_dev_agents_inspect')).toMatchObject(refused);
  await direct.call('sapiom_logout');
  expect((await direct.call('sapiom_authenticate')).text).toContain(refused.message);
  expect(cloud.take()).toEqual([]);

  cloud.intercept(LIST, redirect(307, `${unsafe}/elsewhere`));
  expect(await (await startSapiom({ cloud })).error('sapiom_dev_agents_inspect')).toMatchObject(refused);
  expect(cloud.take()).toEqual([LIST]);
});

test('a redirect keeps the key within its origin, and loses it for good on leaving', async () => {
  const [{ cloud, ok, error }, other] = await Promise.all([startSapiom(), Router.start()]);
  cloud.intercept('POST /v1/workflows/events', redirect(307, '/moved'));
  cloud.intercept('POST /moved', redirect(308, `${other.url}/away`));
  other.intercept('POST /away', redirect(303, `${cloud.url}/back`));
  cloud.intercept('GET /back', reply(200, { outcome: 'unmatched' }));
  expect(await ok('sapiom_dev_agents_emit_event', { type: 'a' })).toEqual({ outcome: 'unmatched' });
  const sent = { type: 'a', payload: {} };
  expect(
    [...cloud.requests, ...other.requests].map(({ path, headers, body }) => [path, headers['x-api-key'], body]),
  ).toEqual([
    ['/v1/workflows/events', API_KEY, sent],
    ['/moved', API_KEY, sent],
    ['/back', undefined, undefined],
    ['/away', undefined, sent],
  ]);

  cloud.take();
  cloud.intercept(LIST, redirect(302, '/v1/workflows/executions'), 21);
  expect(await error('sapiom_dev_agents_inspect')).toMatchObject({
    code: 'NETWORK',
    message: expect.stringContaining('20 times'),
  });
  expect(cloud.take()).toHaveLength(21);
});

test('failures keep their status and message, and are not retried', async () => {
  const { cloud, error } = await startSapiom();
  const failure = (answer: Parameters<Router['intercept']>[1]) => {
    cloud.intercept(LIST, answer);
    return error('sapiom_dev_agents_inspect');
  };
  expect(await failure(refusal(400, ['one', 'two']))).toEqual({ code: 'HTTP_400', message: 'one; two' });
  expect(await failure(reply(502, '<html>'))).toEqual({
    code: 'HTTP_502',
    message: 'Sapiom answered with status 502.',
  });
  expect(await failure(reply(200, '<html>'))).toMatchObject({ code: 'UNEXPECTED_RESPONSE' });
  cloud.intercept('POST /v1/workflows/events', ({ response }) => response.destroy() && ANSWERED);
  expect(await error('sapiom_dev_agents_emit_event', { type: 'a' })).toMatchObject({
    code: 'NETWORK',
    hint: expect.stringContaining('may have taken effect'),
  });
  cloud.apiKey = 'another';
  expect(await error('sapiom_dev_agents_inspect')).toEqual({
    code: 'HTTP_401',
    message: 'Invalid API key',
    hint: expect.stringContaining('sapiom_authenticate'),
  });
  expect(cloud.take()).toHaveLength(5);
});

test("a proxy's sign-in page is not taken for success", async () => {
  const { error, cloud } = await startSapiom();
  const calls = {
    'DELETE /v1/workflows/triggers/5': ['sapiom_dev_agents_schedule_cancel', { scheduleId: '5' }],
    'POST /v1/workflows/executions/5/signals': [
      'sapiom_dev_agents_signal',
      { executionId: '5', name: 'a', correlationId: 'b' },
    ],
    'POST /v1/studio-feedback': ['sapiom_send_feedback', { message: 'Hello' }],
  } as const;
  for (const [route, [name, args]] of Object.entries(calls)) {
    cloud.intercept(route, reply(200, '\n<!DOCTYPE html><title>Sign in</title>'));
    expect((await error(name, args)).code).toBe('UNEXPECTED_RESPONSE');
  }
});
