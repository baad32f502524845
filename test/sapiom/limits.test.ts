// Past each limit of the Sapiom pages, a server with little memory refuses and goes on.
import { chmodSync, truncateSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentSource, ending } from '../support/agents.ts';
import { serverClock } from '../support/clock.ts';
import { ANSWERED, commitAll, reply, writeFiles } from '../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../support/server.ts';
import { app, startApps } from './apps/support.ts';
import { A, AGENT, API } from './cloud/support.ts';

const [PREVIEW, PUBLISH, MAP] = ['sandbox_preview', 'app_publish', 'map'].map((name) => `sapiom_dev_${name}`);
const SHOP = { slug: 'shop', name: 'Shop' };
const MIB = 2 ** 20;
const never = () => ANSWERED;
const saying = (code: string, words: string) => ({ code, message: expect.stringContaining(words) });
const project = (files: Record<string, string | object>) => writeFiles(scratchFolder(), files);
const agentOf = (body: string, before = '') => project({ 'index.ts': agentSource({ a: ending(body) }, before) });
const linked = () => commitAll(project({ 'index.ts': AGENT, 'sapiom.json': { definitionId: '101' } }));

async function start(env = {}) {
  const clock = serverClock();
  const NODE_OPTIONS = `--max-old-space-size=192 ${clock.env.NODE_OPTIONS}`;
  const server = await startApps({ era: 'modern', env: { NODE_OPTIONS, ...env } });
  return { ...server, clock, run: (dir: string, more = {}) => server.ok(`${A}run_local`, { dir, ...more }) };
}

describe('sizes', () => {
  test('of what Sapiom sends', async () => {
    const { ok, error, cloud } = await start();
    const flood = 'x'.repeat(128 * MIB + 1);
    cloud.intercept(`GET ${API}/executions`, reply(200, flood));
    expect(await error(`${A}inspect`)).toMatchObject(saying('NETWORK', '128 MB'));

    const run = cloud.executions.add({ output: flood.slice(0, 20 * MIB) });
    cloud.intercept(`GET ${API}/executions/9001/stream`, ({ response }) => {
      response.on('close', () => run.update({ status: 'completed' }));
      for (const text of ['data: ', flood, flood]) response.write(text);
      return ANSWERED;
    });
    const { done, execution } = await ok(`${A}inspect`, { executionId: '9001', wait: true });
    expect([done, execution.output.chars]).toEqual([true, 20 * MIB + 2]);
    expect(execution.output.preview.length).toBeLessThan(2200);

    run.update({ output: null, steps: Array(400).fill({ stepName: 'a', output: flood.slice(0, 32_000) }) });
    const everything = { executionId: '9001', step: 'a', include: ['output'] };
    expect(await error(`${A}inspect`, everything)).toMatchObject(saying('RESULT_TOO_LARGE', '10 MB'));
  });

  test('of an upload', async () => {
    const { error, cloud } = await start();
    const ofSize = (count: number, bytes: number, resource = {}) => {
      const dir = app({}, resource);
      for (let name = 0; name < count; name++) {
        writeFileSync(join(dir, String(name)), '');
        if (bytes > 0) truncateSync(join(dir, String(name)), bytes);
      }
      return dir;
    };
    const crowded = ofSize(20_001, 0);
    const cases = [
      [PREVIEW, { dir: ofSize(257, MIB) }, `${256 * MIB} bytes`],
      [PREVIEW, { dir: ofSize(1, 257 * MIB, { source: { kind: 'git', slug: 'a' } }) }, `${256 * MIB} bytes`],
      [PREVIEW, { dir: crowded }, '20000 files'],
      [PUBLISH, { dir: crowded, ...SHOP }, '20000 files'],
      [PUBLISH, { dir: ofSize(11, MIB), ...SHOP }, `${10 * MIB} bytes`],
      // JSON spells each of these bytes with six.
      [PUBLISH, { dir: ofSize(10, MIB), ...SHOP }, 'as JSON'],
    ] as const;
    for (const [name, args, limit] of cases) {
      expect(await error(name, args)).toMatchObject(saying('BUNDLE_TOO_LARGE', limit));
    }
    expect(cloud.take()).toEqual([]);
  });

  test('of what a step stores, returns, prints and throws', async () => {
    const { run } = await start();
    const once = (body: string) => run(agentOf(body, "const huge = 'x'.repeat(50e6);"), { maxAttemptsPerStep: 1 });
    expect((await once("ctx.shared.set('k', huge);")).error.code).toBe('CTX_SHARED_SIZE_LIMIT_EXCEEDED');
    expect((await once('return terminate(huge);')).error.message).toContain('takes 2000000');
    const noisy = await once('ctx.logger.info(huge); console.log(huge); return terminate();');
    expect(noisy.steps[0].logs).toEqual([{ level: 'warn', msg: expect.stringContaining('100000 characters') }]);
    expect((await once('throw new Error(huge);')).error.message).toMatch(/x{9000}… \[cut\]$/);
  });

  test('of a trace', async () => {
    const { run } = await start();
    const upload = (count: number, bytes: number) =>
      run(
        agentOf(`for (let n = 0; n < ${count}; n++) await ctx.sapiom.fileStorage.upload({ body: Buffer.alloc(${bytes}) });
          return terminate('sent');`),
      );
    expect((await upload(1, 100e6)).steps[0].calls[0].args).toEqual([expect.stringContaining('99999950 more bytes')]);
    const { output, steps, warnings } = await upload(100, 500_000);
    expect([output, steps[0].truncated, warnings.at(-1)]).toEqual(['sent', true, expect.stringContaining('no values')]);

    // Within the limit, and more than a client takes when it is indented.
    const table = await run(agentOf('return terminate({ rows: Array(240_000).fill([1, 2, 3]) });'));
    expect(table.output.rows).toHaveLength(240_000);

    const a = "next: ['a'], run: async () => goto('a', 'x'.repeat(5000))";
    const cycle = await run(project({ 'index.ts': agentSource({ a }) }));
    expect(cycle).toMatchObject({ outcome: 'running', steps: { length: 1000, 999: { truncated: true } } });
    expect(cycle.steps[1].input).toHaveLength(5000);
    expect(cycle.warnings.slice(1).join()).toMatch(/1000 attempts.*no values/);
  });

  test('of a map', async () => {
    const { ok, error } = await start();
    const parts = Array.from({ length: 200 }, (_, index) => [`many/part${index}.ts`, 'export {};']);
    const root = project({
      ...Object.fromEntries(parts),
      'many/index.ts': AGENT,
      'large/sapiom.json': {},
      'large/index.ts': '',
      'a/b/c/d/deep/sapiom.json': {},
    });
    truncateSync(join(root, 'large', 'index.ts'), 300 * MIB);
    expect(await ok(MAP, { root, steps: false, platform: false })).toMatchObject({
      agents: [{ slug: 'invoices' }, { slug: 'large' }],
      warnings: [expect.stringContaining('512 KiB'), expect.stringContaining('200 source files')],
    });

    const code = '{ const step = (input: string) => input.concat(" has been handled as it should be").trim(); }\n';
    const large = Array.from({ length: 40 }, (_, index) => [`one/part${index}.ts`, code.repeat(5000)]);
    const heavy = project({ ...Object.fromEntries(large), 'one/index.ts': AGENT });
    const { agents, warnings } = await ok(MAP, { root: heavy, steps: false, platform: false });
    expect([agents.length, warnings.length, warnings[0]]).toEqual([1, 35, expect.stringContaining('2 MB of source')]);

    const everyone = { emits: [{ eventType: 'all' }], triggers: [{ kind: 'event', eventType: 'all' }] };
    const described = Array.from({ length: 2000 }, (_, index) => ({ slug: `a${index}`, ...everyone }));
    expect(await error(MAP, { agents: described, platform: false })).toMatchObject(saying('MAP_TOO_LARGE', '50000'));
  });
});

describe('deadlines', () => {
  test('of requests', async () => {
    const { ok, error, call, cloud, clock } = await start();
    clock.hurry(60_000);
    cloud.intercept(`GET ${API}/executions`, ({ response }) => (response.write('['), ANSWERED));
    expect(await error(`${A}inspect`)).toMatchObject(saying('NETWORK', 'within 60 s'));

    clock.hurry(55_000);
    const executionId = cloud.executions.add().wire.id;
    expect((await ok(`${A}inspect`, { executionId, wait: true, maxWaitSeconds: 900 })).done).toBe(false);

    clock.hurry(300_000);
    cloud.intercept('POST /blaxel/v1/sandboxes/web/preview/deploy', never);
    expect(await error(PREVIEW, { dir: app() })).toMatchObject(saying('NETWORK', 'within 300 s'));
    cloud.intercept('PUT /v1/app-links/:id/bundle', never);
    expect(await error(PUBLISH, { dir: app(), ...SHOP })).toMatchObject(saying('NETWORK', 'within 300 s'));
    await call('sapiom_logout');
    expect((await call('sapiom_authenticate')).text).toContain(`Nobody signed in at ${cloud.url}/auth/cli?`);
  });

  test('of a push, a build and a sandbox', async () => {
    const { error, cloud, clock } = await start();
    const dir = linked();
    cloud.definitions.add('invoices');
    const poll = `GET ${API}/definitions/101/builds/:id`;
    cloud.intercept(poll, () => (clock.advance(300_000), { status: 'building' }));
    expect(await error(`${A}deploy`, { dir })).toMatchObject({
      code: 'BUILD_TIMEOUT',
      step: 'build',
      hint: expect.stringContaining('buildRunId "501"'),
    });

    cloud.intercept(`POST ${API}/definitions/101/push-credentials`, () => {
      clock.hurry(300_000);
      return { pushUrl: `${cloud.url}/git/silent` };
    });
    cloud.intercept('GET /git/*rest', never);
    expect(await error(`${A}deploy`, { dir })).toMatchObject({
      code: 'GIT',
      hint: expect.stringContaining('5 minutes'),
    });

    cloud.intercept('GET /blaxel/v1/sandboxes/web', () => (clock.advance(120_000), { status: 'starting' }), 2);
    expect(await error(PREVIEW, { dir: app() })).toMatchObject(saying('SANDBOX_NOT_READY', '120 s'));
  });

  test("of a project's code and tools", async () => {
    const bin = project({ npm: '#!/bin/sh\nsleep 900', 'npm.cmd': '@ping -n 900 127.0.0.1' });
    chmodSync(join(bin, 'npm'), 0o755);
    const { ok, error, run, clock } = await start({ PATH: bin + delimiter + process.env.PATH });
    clock.hurry(45_000);
    expect((await run(agentOf('for (;;);'))).error).toMatchObject({
      name: 'StepTimeoutError',
      message: expect.stringContaining('45000 ms'),
    });

    clock.hurry(30_000);
    const dir = agentOf('', 'for (;;);');
    expect(await error(`${A}check`, { dir })).toMatchObject(saying('UNEXPECTED', '30000 ms'));
    expect((await ok(MAP, { root: dir, platform: false })).agents[0].stepsUnavailable).toContain('30000 ms');

    clock.hurry(120_000);
    expect((await ok(`${A}scaffold`, { dir: 'new' })).dependenciesInstalled).toBe(false);
    writeFiles(dir, {
      'tsconfig.json': {},
      'node_modules/typescript/package.json': { version: '5.9.3' },
      'node_modules/typescript/lib/typescript.js': 'for (;;);',
    });
    expect(await error(`${A}check`, { dir })).toMatchObject(saying('UNEXPECTED', '120000 ms'));
  });

  test("of a map's platform facts and labels", async () => {
    const { ok, cloud, clock } = await start();
    clock.hurry(15_000, 5000);
    cloud.intercept(`GET ${API}/definitions`, never);
    cloud.intercept('POST /v1/capabilities/decisions.evaluate', never);
    const root = project({ 'sapiom.json': {}, 'package.json': { description: 'Takes orders' } });
    expect(await ok(MAP, { root, steps: false })).toMatchObject({ platform: 'unavailable', labels: 'unavailable' });
  });
});
