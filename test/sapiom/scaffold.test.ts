import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startAuthoring } from '../support/agents.ts';
import { writeFiles } from '../support/files.ts';
import { scratchFolder } from '../support/server.ts';

/** A registry that knows one version of @sapiom/agent and has nothing to install. */
async function start(env: Record<string, string> = {}) {
  const server = createServer(({ url }, response) => {
    if (url === '/%40sapiom%2Fagent/latest') response.end('{"version":"9.8.7"}');
    else response.writeHead(404).end('{}');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const authoring = await startAuthoring({ npm_config_registry: `http://user:secret@${host}/`, ...env });
  const { json, dir } = authoring;
  const scaffold = (template?: string, target = dir) => json('sapiom_dev_agents_scaffold', { dir: target, template });
  return { ...authoring, host, scaffold, read: (file: string) => readFileSync(join(dir, file), 'utf8') };
}

test('the default template is committed, and checks and runs with nothing installed', async () => {
  const { scaffold, check, run, read, write, dir, host } = await start();
  write({ '.sapiom/state.json': {}, '.sapiom/map.json': {} });
  expect(await scaffold()).toEqual({
    targetDir: dir,
    template: 'default',
    projectName: 'my agent #1',
    gitInitialized: true,
    dependenciesInstalled: false,
  });
  const committed = execFileSync('git', ['ls-tree', '-r', '--name-only', 'HEAD'], { cwd: dir, encoding: 'utf8' });
  expect(committed.trim().split('\n')).toEqual([
    '.claude/skills/sapiom-agent-authoring/SKILL.md',
    '.gitignore',
    '.npmrc',
    '.sapiom-dev/stubs.json',
    '.sapiom/map.json',
    'AGENTS.md',
    'CLAUDE.md',
    'README.md',
    'index.ts',
    'package.json',
    'sapiom.json',
    'tsconfig.json',
  ]);
  expect(JSON.parse(read('package.json')).dependencies).toEqual({
    '@sapiom/agent': '9.8.7',
    '@sapiom/tools': '0.44.0',
    zod: '4.1.12',
  });
  expect(read('.npmrc')).toBe(`@sapiom:registry=http://${host}\n`);
  expect(JSON.parse(read('sapiom.json'))).toEqual({ starterId: 'default' });

  expect(await check()).toMatchObject({
    name: 'my agent #1',
    stepCount: 2,
    warnings: [expect.stringContaining('TypeScript'), expect.stringContaining('built-in')],
  });
  expect(await run()).toMatchObject({
    output: { done: true },
    steps: [{ input: { name: 'world' } }, { input: { greeting: 'Hello, world' } }],
  });
});

test('the coding-pause template pushes what succeeded and fails what did not', async () => {
  const { scaffold, check, run } = await start();
  await scaffold('coding-pause');
  expect(await check()).toMatchObject({ stepCount: 3 });
  const { output, steps } = await run();
  expect(output).toEqual({ runId: expect.any(String), pushed: true, sha: 'stub', summary: 'Stubbed run.' });
  expect(steps[0].calls[1]).toMatchObject({ capability: 'repositories.create', args: ['my-agent-1-work'] });

  const prepare = { 'repositories.list': [{ slug: 'my-agent-1-work', cloneUrl: 'known' }] };
  const kickoff = { 'models.coding.launch': { status: 'failed', error: { message: 'out of turns' } } };
  expect(await run(undefined, { stubs: { steps: { prepare, kickoff } } })).toMatchObject({
    outcome: 'failed',
    error: { stepName: 'finalize', reason: expect.stringContaining('out of turns') },
    steps: [{ sharedStateAfter: { cloneUrl: 'known' } }, {}, {}],
  });
});

test('refuses an unknown template and a target with anything in it', async () => {
  const { scaffold, write, read, dir } = await start();
  expect((await scaffold('constructor')).error).toMatchObject({
    code: 'UNKNOWN_TEMPLATE',
    hint: expect.stringContaining('coding-pause'),
  });
  expect(existsSync(dir)).toBe(false);
  write({ '.sapiom': 'a file' });
  expect((await scaffold()).error.code).toBe('DIR_NOT_EMPTY');
  expect((await scaffold('default', join(dir, '.sapiom'))).error.code).toBe('DIR_NOT_EMPTY');
  expect(read('.sapiom')).toBe('a file');
});

test('reports an install that worked, and goes on without git', async () => {
  const bin = writeFiles(scratchFolder(), { npm: '#!/bin/sh\necho "$1" > ran', 'npm.cmd': '@echo %1> ran' });
  chmodSync(join(bin, 'npm'), 0o755);
  const { scaffold, read } = await start({ PATH: bin });
  expect(await scaffold()).toMatchObject({ dependenciesInstalled: true, gitInitialized: false });
  expect(read('ran').trim()).toBe('install');
});

test("the registry in the user's .npmrc is asked, and is not copied into the project", async () => {
  const { host } = await start();
  const npmrc = join(writeFiles(scratchFolder(), { npmrc: `registry=http://${host}/` }), 'npmrc');
  const { scaffold, read, dir } = await start({ npm_config_registry: '', npm_config_userconfig: npmrc });
  await scaffold();
  expect([read('package.json').includes('9.8.7'), existsSync(join(dir, '.npmrc'))]).toEqual([true, false]);
});
