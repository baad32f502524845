import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compact, DETAILS } from '../../../src/sapiom/cloud/compact.ts';
import { EXECUTION } from '../../../src/sapiom/cloud/execution.ts';
import { refusal, startSapiom } from '../../support/sapiom-cloud/index.ts';
import { A, API, WAIT } from './support.ts';

const INSPECT = `${A}inspect`;
const READ = `GET ${API}/executions/9001`;
const executionId = '9001';

test('lists runs, and fills in what a run leaves out', async () => {
  const { ok, error, cloud } = await startSapiom();
  cloud.executions.add({ name: 'a', parentExecutionId: '5', children: [{ id: 9002, rootExecutionId: '9001' }] });
  cloud.executions.add({ name: 'b', status: 'failed', rootExecutionId: '9001' });
  expect(await ok(INSPECT)).toEqual([
    { executionId: '9001', traceRoot: '9001', name: 'a', status: 'running' },
    { executionId: '9002', traceRoot: '9001', name: 'b', status: 'failed' },
  ]);
  const nulls =
    'organizationId tenantId currentStep definitionId buildRunId idempotencyKey pausedSignalName pausedSignalCorrelationId pausedUntil finishedAt traceId cost input output error errorMessage pausedStepInputSchema pausedStepInputExample';
  expect(await ok(INSPECT, { executionId })).toEqual({
    execution: {
      ...Object.fromEntries(nulls.split(' ').map((key) => [key, null])),
      id: '9001',
      name: 'a',
      status: 'running',
      currentStepAttempt: 0,
      version: 0,
      startedAt: '',
      traceRoot: '9001',
      rootExecutionId: '9001',
      traceParent: '5',
      parentExecutionId: '5',
      children: [{ executionId: '9002', traceRoot: '9001', name: '', status: '' }],
      sharedState: { chars: 2, preview: {} },
      steps: [],
    },
    webappUrl: `${cloud.url}/agents/runs/9001`,
    hint: expect.stringContaining('wait: true'),
  });
  expect(cloud.take()).toEqual([`GET ${API}/executions`, READ]);
  expect((await error(INSPECT, { executionId: '1' })).code).toBe('HTTP_404');
  expect((await error(INSPECT, { buildRunId: '1' })).code).toBe('NOT_LINKED');
});

test('gives sizes and previews, and the values of the step that is asked for', async () => {
  const { ok, cloud } = await startSapiom();
  const cost = { authorizedUsd: '0.50', capturedUsd: '0.10', settleState: 'final' };
  const dispatch = { targetType: 'agent', correlationId: 'c', status: 'done' };
  cloud.executions.add({
    definitionId: '101',
    status: 'failed',
    input: { a: 1 },
    output: 'o'.repeat(2998),
    error: { message: 'Out of attempts' },
    pausedStepInputSchema: { type: 'object' },
    steps: [
      {
        stepName: 'read',
        stepOrder: 0,
        status: 'succeeded',
        output: 'x'.repeat(39_998),
        cost,
        dispatch: { ...dispatch, targetId: '9' },
      },
      { stepName: 'post', stepOrder: 1, attempt: 0, input: { n: 0 }, error: { message: 'Locked', stack: 'at post' } },
      { stepName: 'post', stepOrder: 1, attempt: 1, input: { n: 1 }, sharedStateAfter: { s: 1 } },
    ],
  });
  const url = `${cloud.url}/agents/101/runs/9001`;
  const { execution, ...rest } = await ok(INSPECT, { executionId });
  expect(rest).toEqual({ webappUrl: url });
  expect(execution).toMatchObject({
    input: { chars: 7, preview: { a: 1 } },
    output: { chars: 3000, preview: `"${'o'.repeat(1999)}… [cut: 1000 more characters at ${url}]` },
    errorMessage: 'Out of attempts',
    pausedStepInputSchema: { type: 'object' },
  });
  expect(execution.steps[0]).toEqual({
    stepName: 'read',
    stepOrder: 0,
    attempt: 0,
    status: 'succeeded',
    startedAt: null,
    finishedAt: null,
    errorMessage: null,
    has: { input: false, output: true, logs: false, events: true, sharedState: false, error: false, dispatch: true },
    sizes: { input: 0, output: 40_000, logs: 0, events: 2, sharedState: 0, error: 0 },
    dispatch: { ...dispatch, childExecutionId: '9' },
    cost,
  });

  const values = async (query: object, field: string) =>
    (await ok(INSPECT, { executionId, include: [field], ...query })).execution.steps.map((step: never) => step[field]);
  expect(await values({ step: 'post' }, 'input')).toEqual([undefined, { n: 0 }, { n: 1 }]);
  expect(await values({ step: '1', attempt: 1 }, 'sharedState')).toEqual([undefined, undefined, { s: 1 }]);
  expect((await values({ step: 0 }, 'output'))[0]).toMatch(/^"x{31999}… \[cut: 8000 more/);
  expect((await values({ step: 1 }, 'error'))[1]).toEqual({
    message: 'Locked',
    trace: { frames: [], sourceMapped: false, raw: 'at post' },
    traceUnavailableReason: null,
  });
  expect((await ok(INSPECT, { executionId, step: 'pots', include: ['input'] })).hint).toContain('No step');
  expect((await ok(INSPECT, { executionId, step: 'post' })).hint).toContain('both step and include');
});

test('any object can be read as a run', () => {
  const fields = (keys: string, more = {}) =>
    fc.record(
      { ...Object.fromEntries(keys.split(' ').map((key) => [key, fc.jsonValue({ maxDepth: 2 })])), ...more },
      { requiredKeys: [] },
    );
  const step = fields('stepName stepOrder input logs events error dispatch cost sharedStateAfter');
  const run = fields('id status children cost input sharedState error traceRoot', {
    steps: fc.oneof(fc.jsonValue(), fc.array(step)),
  });
  const property = fc.property(run, (raw) => {
    expect(compact(EXECUTION.parse(raw), { step: 0, include: [...DETAILS] }, 'url')).toMatchObject({
      status: expect.any(String),
      steps: expect.any(Array),
    });
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

describe('wait', () => {
  test('follows the stream, through a pause that ends by itself, and closes it', async () => {
    const { ok, cloud } = await startSapiom();
    const run = cloud.executions.add();
    const result = ok(INSPECT, { executionId, wait: true });
    await expect.poll(() => cloud.requests.length, WAIT).toBe(3);
    run.update({}, 'heartbeat');
    void run.pause('models.coding.result');
    await expect.poll(() => cloud.requests.length, WAIT).toBe(4);
    run.update({ status: 'completed' }, 'run.terminal');
    expect(await result).toMatchObject({ execution: { status: 'completed' }, done: true, waiting: false });
    expect(cloud.take()).toEqual([READ, `${READ}/stream`, READ, READ, READ]);
    await expect.poll(() => run.streams.size, WAIT).toBe(0);

    await ok(INSPECT, { executionId, wait: true });
    expect(cloud.take()).toEqual([READ]);
  });

  test('polls without a stream, and stops at a pause that needs a signal', async () => {
    const { ok, cloud } = await startSapiom();
    const run = cloud.executions.add();
    cloud.intercept(`${READ}/stream`, () => (void run.pause('approval', 'po-1'), refusal(503, 'Down')));
    expect(await ok(INSPECT, { executionId, wait: true })).toMatchObject({
      done: false,
      waiting: true,
      hint: expect.stringContaining('{"name":"approval","correlationId":"po-1"}'),
    });
    expect(cloud.take()).toEqual([READ, `${READ}/stream`, READ]);
  });

  test('ends when the time is up or the call is cancelled', async () => {
    const { ok, call, cloud } = await startSapiom();
    const run = cloud.executions.add();
    expect(await ok(INSPECT, { executionId, wait: true, maxWaitSeconds: -5 })).toMatchObject({
      done: false,
      waiting: true,
    });
    await expect.poll(() => run.streams.size, WAIT).toBe(0);

    const [cancel, totals] = [new AbortController(), [] as number[]];
    const request = { signal: cancel.signal, onprogress: ({ total }: { total: number }) => totals.push(total) };
    const result = call(INSPECT, { executionId, wait: true, maxWaitSeconds: 900 }, request);
    await expect.poll(() => [run.streams.size, totals[0]], WAIT).toEqual([1, 55]);
    cancel.abort();
    await expect(result).rejects.toThrow();
    await expect.poll(() => run.streams.size, WAIT).toBe(0);
  });
});
