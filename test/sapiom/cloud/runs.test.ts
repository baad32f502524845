import { expect, test } from 'vitest';
import { reply } from '../../support/sapiom-cloud/index.ts';
import { A, API, startDeployed } from './support.ts';

test('run starts the linked agent with an object, or nothing', async () => {
  const { ok, error, call, cloud } = await startDeployed();
  expect(await ok(`${A}run`)).toEqual({
    executionId: '9001',
    raw: { executionId: '9001', status: 'enqueued' },
    webappUrl: `${cloud.url}/agents/101/runs/9001`,
  });
  await ok(`${A}run`, { input: '{"vendor":"0000100234"}' });
  for (const input of ['text', [1], 5]) expect((await error(`${A}run`, { input })).code).toBe('BAD_INPUT');
  for (const input of ['{"amount":1e999}', '{"unit":340123450000000017}']) {
    expect((await error(`${A}run`, { input })).code).toBe('BAD_PAYLOAD');
  }
  expect((await error(`${A}run`, { dir: 'elsewhere' })).code).toBe('NOT_LINKED');
  expect((await call(`${A}run`, { inputs: { vendor: '1' } })).text).toContain('Nothing was done');
  expect(cloud.take()).toEqual([
    [`POST ${API}/executions`, { definitionId: '101', input: {} }],
    [`POST ${API}/executions`, { definitionId: '101', input: { vendor: '0000100234' } }],
  ]);

  cloud.intercept(`POST ${API}/executions`, reply(200, { id: 77 }));
  expect((await ok(`${A}run`)).executionId).toBe('77');
  cloud.intercept(`POST ${API}/executions`, reply(201));
  expect((await error(`${A}run`)).code).toBe('RUN_NO_ID');
});

test('signal resumes every run that waits for it', async () => {
  const { ok, error, call, cloud } = await startDeployed();
  const payloads = [1, 2].map(() => cloud.executions.add().pause('approval', 'po-1'));
  const signal = { name: 'approval', correlationId: 'po-1' };
  expect(await ok(`${A}signal`, { executionId: '9001', ...signal, payload: '{"ok":true}' })).toEqual({ matched: 2 });
  expect(await Promise.all(payloads)).toEqual([{ ok: true }, { ok: true }]);
  expect(await ok(`${A}signal`, { executionId: '9001', ...signal })).toEqual({
    matched: 0,
    message: 'No run waits for this signal',
  });
  expect((await call(`${A}signal`, { executionId: '../1', ...signal })).isError).toBe(true);
  expect(cloud.take()).toEqual([
    [`POST ${API}/executions/9001/signals`, { ...signal, payload: { ok: true } }],
    [`POST ${API}/executions/9001/signals`, signal],
  ]);
  expect((await error(`${A}signal`, { executionId: '1', ...signal })).code).toBe('HTTP_404');
  expect((await error(`${A}signal`, { executionId: '9001', ...signal, payload: [1] })).code).toBe('HTTP_400');
  cloud.intercept(`POST ${API}/executions/9001/signals`, reply(200));
  expect(await ok(`${A}signal`, { executionId: '9001', ...signal })).toEqual({ matched: 0 });
});

test('emit_event starts a run for each trigger, once for each id', async () => {
  const { ok, error, cloud } = await startDeployed();
  const emit = (args: object) => ok(`${A}emit_event`, { type: 'invoice.posted', ...args });
  expect(await emit({})).toEqual({ receiptId: 'receipt-1', outcome: 'unmatched', duplicate: false, fireIds: [] });
  cloud.triggers.add('invoices', { kind: 'event', eventType: 'invoice.posted', input: { a: 1, b: 1 } });
  const receipt = { receiptId: 'receipt-2', outcome: 'matched' };
  expect(await emit({ payload: '{"b":2}', eventId: 'e1' })).toEqual({
    ...receipt,
    duplicate: false,
    fireIds: ['fire-701-1'],
  });
  expect(await emit({ id: 'e1' })).toEqual({ ...receipt, duplicate: true, fireIds: [] });
  expect(cloud.executions.runs.map(({ wire }) => wire.input)).toEqual([{ a: 1, b: 2 }]);

  for (const payload of [null, [], 3, 'text', '{"a":[{"b":-1e999}]}']) {
    expect((await error(`${A}emit_event`, { type: 'a', payload })).code).toBe('BAD_PAYLOAD');
  }
  expect((await error(`${A}emit_event`, { type: 'a', id: '1', eventId: '2' })).code).toBe('BAD_INPUT');
  expect(cloud.take()).toEqual([
    [`POST ${API}/events`, { type: 'invoice.posted', payload: {} }],
    [`POST ${API}/events`, { type: 'invoice.posted', payload: { b: 2 }, id: 'e1' }],
    [`POST ${API}/events`, { type: 'invoice.posted', payload: {}, id: 'e1' }],
  ]);
  expect(await error(`${A}emit_event`, { type: 'sapiom.run' })).toEqual({
    code: 'HTTP_400',
    message: 'type: is malformed or reserved',
  });
});
