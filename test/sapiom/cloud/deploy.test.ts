import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { API_KEY, git, refusal, reply, startSapiom, writeFiles } from '../../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../../support/server.ts';
import { PRIVATE_KEY } from '../apps/support.ts';
import { A, AGENT, API, cancelAt, startLinked, WAIT } from './support.ts';

const DEPLOY = `${A}deploy`;
const CREDENTIALS = `POST ${API}/definitions/101/push-credentials`;
const BUILDS = `POST ${API}/definitions/101/builds`;
const withoutGit = (requests: unknown[]) => requests.filter((request) => !String(request).includes(' /git/'));

test('pushes the source as it is on disk, bundled and pinned, and waits for the build', async () => {
  const temporary = scratchFolder();
  const env = { TMPDIR: temporary, TEMP: temporary, GIT_DIR: 'elsewhere' };
  const { call, ok, cloud, folder, home } = await startLinked({ env });
  writeFiles(home, { '.gitconfig': '[commit]\ngpgSign = true\n[core]\nexcludesFile = ~/ignored\n', ignored: '*' });
  writeFiles(folder, {
    'index.ts': `import 'node:fs'; import 'left-pad/lib'; export { rate } from './lib/rate.ts';\n${AGENT}`,
    'lib/rate.ts': 'export const rate: number = 0.19;',
    '.env': 'SAP_PASSWORD=hunter2',
    'node_modules/@sapiom/agent/package.json': '{"version":"0.14.2"}',
  });
  cloud.definitions.buildStatuses = ['building', 'ready'];
  const messages: string[] = [];
  const { text } = await call(DEPLOY, {}, { onprogress: ({ message }: { message: string }) => messages.push(message) });
  expect(JSON.parse(text)).toEqual({ definitionId: '101', buildRunId: '501', status: 'ready' });
  expect(messages[0]).toContain('seconds waited for the push and the build');
  const poll = `GET ${API}/definitions/101/builds/501`;
  expect(withoutGit(cloud.take())).toEqual([[CREDENTIALS, {}], [BUILDS, {}], poll, poll]);

  const files = cloud.repositories.files('agent-101');
  expect(Object.keys(files)).toEqual(['index.ts', 'package.json']);
  expect(files['index.ts']).toContain('rate = 0.19');
  expect(JSON.parse(files['package.json'])).toEqual({
    name: 'agent-definition',
    private: true,
    type: 'module',
    dependencies: { '@sapiom/agent': '0.14.2', 'left-pad': 'latest' },
  });

  cloud.definitions.buildStatuses = ['ready'];
  writeFiles(folder, { 'lib/rate.ts': 'export const rate = 0.07;' });
  await ok(DEPLOY);
  await ok(DEPLOY, { branch: 'try/next' });
  for (const branch of ['main', 'try/next']) {
    expect(cloud.repositories.files('agent-101', branch)['index.ts']).toContain('rate = 0.07');
    expect(git(cloud.repositories.pathOf('agent-101'), 'log', '--format=%an <%ae> %s', branch)).toBe(
      'Sapiom Deploy <deploy@sapiom.ai> deploy',
    );
  }
  expect(git(folder, 'log', '--format=%s')).toBe('Start');
  expect(readdirSync(temporary)).toEqual([]);
  expect(await ok(`${A}inspect`, { buildRunId: '501', executionId: '1' })).toEqual({
    build: { id: '501', status: 'ready' },
  });
});

test('ships no key that an imported file holds', async () => {
  const { error, cloud, folder } = await startLinked();
  for (const key of [API_KEY, PRIVATE_KEY]) {
    writeFiles(folder, {
      'index.ts': `export { default as settings } from './local.json';\n${AGENT}`,
      'local.json': JSON.stringify({ key }),
    });
    expect((await error(DEPLOY)).code).toBe('BUNDLE_SECRET');
  }
  expect(cloud.take()).toEqual([]);
});

test("the user's own git hooks do not judge the throwaway commit", async () => {
  const { ok, home } = await startLinked();
  writeFiles(home, { '.gitconfig': '[core]\nhooksPath = ~/hooks\n', 'hooks/commit-msg': '#!/bin/sh\nexit 1\n' });
  chmodSync(join(home, 'hooks', 'commit-msg'), 0o755);
  expect((await ok(DEPLOY)).status).toBe('ready');
});

test('asks once for a new token, and never shows one', async () => {
  const { ok, error, cloud } = await startLinked();
  const tokensAsked = () => cloud.take().filter(([line]) => line === CREDENTIALS).length;
  cloud.definitions.staleTokens = 1;
  await ok(DEPLOY);
  expect(tokensAsked()).toBe(2);

  cloud.definitions.staleTokens = 9;
  const failure = await error(DEPLOY);
  expect(failure).toMatchObject({ code: 'GIT', hint: expect.stringContaining('Authentication failed') });
  expect(JSON.stringify(failure)).not.toContain('tok-');
  expect(tokensAsked()).toBe(2);

  cloud.intercept('GET /git/*rest', reply(500));
  expect((await error(DEPLOY)).code).toBe('GIT');
  expect(tokensAsked()).toBe(1);
});

test('tells each ending of a build apart', async () => {
  const { error, cloud } = await startLinked();
  const ending = (status: string) => {
    cloud.definitions.buildStatuses = [status];
    return error(DEPLOY);
  };
  cloud.definitions.buildError = { message: 'No such package', stack: 'at install' };
  expect(await ending('failed')).toEqual({
    code: 'BUILD_FAILED',
    message: 'Build 501 ended as failed: No such package',
    step: 'build',
    hint: 'at install',
  });
  expect(await ending('cancelled')).toMatchObject({ code: 'BUILD_FAILED', step: 'build' });
  expect(await ending('superseded')).toMatchObject({ code: 'BUILD_SUPERSEDED', step: 'build' });
  cloud.intercept(`GET ${API}/definitions/101/builds/:id`, refusal(503, 'Down'));
  expect(await ending('ready')).toMatchObject({ code: 'HTTP_503', hint: expect.stringContaining('buildRunId "504"') });
  cloud.intercept(BUILDS, reply(201, { status: 'queued' }));
  expect((await error(DEPLOY)).code).toBe('BUILD_NO_ID');
});

test('sends nothing until the project is linked, committed and bundled', async () => {
  const { error, cloud, folder } = await startSapiom();
  const code = async (args = {}) => (await error(DEPLOY, args)).code;
  expect(await code()).toBe('NOT_LINKED');
  writeFiles(folder, { 'sapiom.json': '{"definitionId":101}' });
  expect(await code()).toBe('NOT_GIT');
  git(folder, 'init');
  expect(await code()).toBe('NO_COMMITS');
  git(folder, 'commit', '--allow-empty', '-m', 'Start');
  expect(await code()).toBe('NO_ENTRY');
  writeFiles(folder, { 'index.ts': "import './absent.ts';" });
  expect(await code()).toBe('BUNDLE_FAILED');
  writeFiles(folder, { 'index.ts': AGENT });
  expect(await code({ branch: 'a:b c' })).toBe('GIT');
  expect(cloud.take()).toEqual([]);

  const withoutProgram = await startLinked({ env: { PATH: scratchFolder() } });
  expect((await withoutProgram.error(DEPLOY)).code).toBe('GIT_NOT_INSTALLED');
});

test('a cancelled deploy ends its push, starts no build and leaves no files', async () => {
  const temporary = scratchFolder();
  const { call, cloud } = await startLinked({ env: { TMPDIR: temporary, TEMP: temporary } });
  const { signal, hungUp } = cancelAt(cloud, 'GET /git/*rest');
  await expect(call(DEPLOY, {}, { signal })).rejects.toThrow();
  await expect.poll(() => [hungUp(), readdirSync(temporary)], WAIT).toEqual([true, []]);
  expect(withoutGit(cloud.take())).toEqual([[CREDENTIALS, {}]]);
});

test('a deploy that is cancelled during its build stops waiting, and the build can still be inspected', async () => {
  const { call, ok, cloud } = await startLinked();
  const { signal, hungUp } = cancelAt(cloud, `GET ${API}/definitions/101/builds/:id`);
  await expect(call(DEPLOY, {}, { signal })).rejects.toThrow();
  await expect.poll(hungUp, WAIT).toBe(true);
  expect(await ok(`${A}inspect`, { buildRunId: '501' })).toEqual({ build: { id: '501', status: 'ready' } });
});
