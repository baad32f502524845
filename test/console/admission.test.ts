import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Admission } from '../../src/console/admission.ts';
import { NOT_ADMITTED } from '../../src/console/messages.ts';
import { CHANGE, soon, visit, withConsole } from '../support/console.ts';
import { auditLog } from '../support/policy.ts';

test('only its own host and origin are served, and nothing but the page', async () => {
  const { origin, hostname, port } = new URL(await (await withConsole({ flags: ['--console'] })).link());
  const request = async (path: string, headers = {}) =>
    (await once(get({ hostname, port, path, headers }), 'response'))[0].resume();
  const refusal = async (headers: Record<string, string>) =>
    (await once(new WebSocket(`ws://${hostname}:${port}`, { headers }), 'error'))[0].message;

  expect(hostname).toBe('127.0.0.1');
  expect((await request('/')).headers['content-security-policy']).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect((await request('/', { host: `other.test:${port}` })).statusCode).toBe(421);
  expect((await request('/', { origin: 'http://other.test' })).statusCode).toBe(403);
  expect((await request('/../tools.json')).statusCode).toBe(404);
  for (const headers of [{}, { origin: 'null' }, { origin: 'http://127.0.0.1:1' }, { origin, host: 'other.test' }])
    expect(await refusal(headers)).toContain('401');
});

test('without the secret a socket learns and does nothing, and the secret is in no result or log', async () => {
  const audit = auditLog();
  const sap = await withConsole({ flags: ['--debug', ...audit.flags] });
  const saving = sap.act(...CHANGE);
  const [link, page] = [await sap.link(), await sap.visit()];
  const { id } = await page.question();
  for (const hello of [false, { ticket: '' }, { ticket: 'guessed', key: 'guessed' }, { ticket: 7 }] as const) {
    const stranger = await visit(link, hello);
    stranger.send({ type: 'answer', id, approved: true });
    stranger.send({ type: 'stop' });
    expect([await stranger.closed, stranger.received]).toEqual([NOT_ADMITTED, []]);
  }
  const oversized = await visit(link, { ticket: 'x'.repeat(5000) });
  expect(await oversized.closed).toBe(1009);
  expect([page.state.isStopped, sap.log().commits]).toEqual([false, []]);

  await page.answer(true);
  const written = [(await saving).text, sap.stderr(), audit.text()].join('\n');
  expect(written).toContain('MAT-001 changed');
  for (const secret of [new URL(link).hash.slice(1), page.state.key, id]) expect(written).not.toContain(secret);
});

test('a link works again in its own browser; from another, it shuts out both', async () => {
  const sap = await withConsole({ flags: ['--console'] });
  const first = await sap.visit();
  const key = await soon(() => first.state.key);
  const reloaded = await visit(await sap.link(), { key });
  await soon(() => reloaded.state.activities);
  const second = await sap.visit();
  expect(await Promise.all([first.closed, reloaded.closed, second.closed])).toEqual(Array(3).fill(NOT_ADMITTED));
  expect(second.received).toEqual([]);
});

test('a ticket expires, and its key does not', () => {
  vi.useFakeTimers();
  const admission = new Admission();
  const [used, unused] = [admission.issue(1000).ticket, admission.issue(1000).ticket];
  const key = admission.admit(used, '');
  vi.advanceTimersByTime(1000);
  vi.useRealTimers();
  expect([admission.admit(used, ''), admission.admit(unused, ''), admission.holds(key)]).toEqual([
    undefined,
    undefined,
    true,
  ]);
});
