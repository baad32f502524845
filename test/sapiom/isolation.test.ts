import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { agentSource, ending, startAuthoring } from '../support/agents.ts';

const PATIENT = { timeout: 30_000 };
/** Starts a process of its own, says who they both are, and never yields again. */
const SPINNER = agentSource(
  {
    a: ending(`const { pid } = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 90_000)']);
      writeFileSync('pids.json', JSON.stringify([process.pid, pid]));
      for (const end = Date.now() + 90_000; Date.now() < end; );`),
  },
  "import { spawn } from 'node:child_process'; import { writeFileSync } from 'node:fs';",
);

function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays listed until init collects it.
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

const pidsIn = (dir: string): Promise<number[]> =>
  vi.waitFor(() => JSON.parse(readFileSync(join(dir, 'pids.json'), 'utf8')), PATIENT);
const allEnded = (pids: number[]) => vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), PATIENT);

test('what a step does to its process ends that run alone', async () => {
  const { run } = await startAuthoring();
  const cases = [
    ['process.exit(3);', 'ProcessExitError', 'code 3'],
    ["Promise.reject(new Error('stray')); return terminate();", 'UncaughtError', 'stray'],
    ["setTimeout(() => { throw 'late'; }); await new Promise(() => {});", 'UncaughtError', 'late'],
  ];
  for (const [body, name, says] of cases) {
    const { outcome, error, steps } = await run(agentSource({ a: ending(`ctx.logger.warn('before'); ${body}`) }));
    expect({ outcome, error }).toMatchObject({
      outcome: 'failed',
      error: { name, stepName: 'a', message: expect.stringContaining(says) },
    });
    expect(steps).toMatchObject([{ status: 'threw', logs: [{ msg: 'before' }] }]);
  }
});

test('console output goes to the trace, up to a limit', async () => {
  const { run } = await startAuthoring();
  const noisy = ending(`console.log('out'); console.error('err'); require('node:fs').writeSync(1, '{"jsonrpc"');
    const loop = {}; loop.loop = loop; ctx.logger.info('odd', loop);
    for (let n = 0; n < input.lines; n++) console.log('x'.repeat(100));
    return terminate();`);
  const { steps } = await run(agentSource({ a: noisy }, "console.log('loading');"));
  expect(steps).toMatchObject([
    { status: 'succeeded', console: 'out\nerr\n', logs: [{ meta: expect.stringContaining('Circular') }] },
  ]);
  const [flood] = (await run(undefined, { input: { lines: 50_000 } })).steps;
  expect(flood.console.length).toBeLessThan(100_000);
  expect(flood.logs.at(-1).msg).toContain('left out');
});

test('runs share nothing with each other, nor the SAP password with the server', async () => {
  const { run, write } = await startAuthoring({ SAP_PASSWORD: 'secret', AGENT_SETTING: 'kept' });
  const a = ending(`globalThis.count = (globalThis.count ?? 0) + 1;
    const { SAP_PASSWORD, AGENT_SETTING } = process.env;
    return terminate({ count, input, SAP_PASSWORD, AGENT_SETTING });`);
  write({ 'index.ts': agentSource({ a }) });
  const runs = [
    await run(undefined, { input: 0 }),
    ...(await Promise.all([1, 2, 3].map((input) => run(undefined, { input })))),
  ];
  expect(runs.map(({ output }) => output)).toEqual(
    [0, 1, 2, 3].map((input) => ({ count: 1, input, AGENT_SETTING: 'kept' })),
  );
});

test('a timeout costs an attempt, even in an endless loop', async () => {
  const { run } = await startAuthoring();
  const source = agentSource({
    a: "next: ['b'], async run(input, ctx) { ctx.shared.set('kept', 1); return goto('b'); }",
    b: `timeoutMs: 1500, ${ending("while (ctx.attempts === 0); return terminate(ctx.shared.get('kept'));")}`,
  });
  const { outcome, output, steps } = await run(source);
  expect([outcome, output]).toEqual(['completed', 1]);
  expect(steps[1]).toMatchObject({ status: 'threw', error: { name: 'StepTimeoutError' } });
  const { error } = await run(agentSource({ a: `timeoutMs: 20, ${ending('await new Promise(() => {});')}` }));
  expect(error).toMatchObject({
    name: 'RetryLimitExceededError',
    attempts: 3,
    message: expect.stringContaining('timed out after 20 ms'),
  });
});

test('cancelling a run ends its processes', async () => {
  const { call, run, write, dir } = await startAuthoring();
  const cancel = new AbortController();
  write({ 'index.ts': SPINNER });
  const running = call('sapiom_dev_agents_run_local', { dir }, { signal: cancel.signal }).catch(() => {});
  const pids = await pidsIn(dir);
  expect(pids.filter(isRunning)).toHaveLength(2);
  cancel.abort();
  await running;
  await allEnded(pids);
  expect((await run(agentSource({ a: ending('return terminate();') }))).outcome).toBe('completed');
});

test('no process outlives a server that is killed', async () => {
  const { run, dir, pid } = await startAuthoring();
  const running = run(SPINNER).catch(() => {});
  const pids = await pidsIn(dir);
  process.kill(pid as number, 'SIGKILL');
  await running;
  await allEnded(pids);
});

test.skipIf(process.platform === 'win32')('a bundler that has died is started again', async () => {
  const { run, pid } = await startAuthoring();
  const returning = (value: number) => run(agentSource({ a: ending(`return terminate(${value});`) }));
  await returning(1);
  const bundler = Number(execFileSync('pgrep', ['-P', String(pid), '-x', 'esbuild']));
  process.kill(bundler, 'SIGKILL');
  await allEnded([bundler]);
  await returning(2);
  expect((await returning(3)).output).toBe(3);
});
