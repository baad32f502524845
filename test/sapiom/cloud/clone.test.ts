import { readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOKEN_EXPIRY } from '../../support/sapiom-cloud/definitions.ts';
import { commitAll, git, reply, startSapiom, writeFiles } from '../../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../../support/server.ts';
import { A, AGENT, API, cancelAt, configOf, WAIT } from './support.ts';

const CLONE = `${A}clone`;

test("forks a template and checks it out, with no token on disk and no link to its author's agent", async () => {
  const { ok, cloud, folder } = await startSapiom();
  cloud.definitions.templates.set('team/starter', {
    'index.ts': AGENT,
    'sapiom.json': '{"definitionId":"7","version":1}',
  });
  const targetDir = join(realpathSync(folder), 'new', 'my agent');
  const source = { forkId: 'fork-1', templateId: 'team/starter', repoFullName: 'acme/fork-1', defaultBranch: 'main' };
  expect(await ok(CLONE, { dir: 'new/my agent', templateId: 'team/starter' })).toEqual({
    ...source,
    targetDir,
    tokenExpiresAt: TOKEN_EXPIRY,
    hint: expect.stringContaining('Link it'),
  });
  expect(cloud.take().slice(0, 2)).toEqual([
    [`POST ${API}/templates/team%2Fstarter/fork`, {}],
    [`POST ${API}/forks/fork-1/clone-token`, {}],
  ]);
  expect(configOf(targetDir)).toEqual({ version: 1, ...source });
  expect(readFileSync(join(targetDir, 'index.ts'), 'utf8')).toBe(AGENT);
  expect(git(targetDir, 'status', '--short', '--branch')).toBe('## main...origin/main\n M sapiom.json');
  expect(git(targetDir, 'remote', 'get-url', 'origin')).toBe('https://github.com/acme/fork-1.git');
  expect(git(targetDir, 'rev-parse', '--is-shallow-repository')).toBe('true');
  expect(readdirSync(join(folder, 'new'))).toEqual(['my agent']);
  const files = readdirSync(targetDir, { recursive: true }).map((name) => join(targetDir, String(name)));
  expect(files.filter((file) => statSync(file).isFile() && readFileSync(file).includes('tok-'))).toEqual([]);

  writeFiles(folder, { 'studio/.sapiom/state': 'kept' });
  await ok(CLONE, { dir: 'studio', forkId: 'fork-1' });
  expect(readdirSync(join(folder, 'studio')).sort()).toEqual(['.git', '.sapiom', 'index.ts', 'sapiom.json']);
});

test('waits for a repository that is still empty, and a cloned agent is linked', async () => {
  const { ok, cloud, folder } = await startSapiom();
  cloud.definitions.add('invoices');
  const cloned = ok(CLONE, { dir: 'copy', definitionId: 101 });
  const fetches = () =>
    cloud.requests.filter(({ path, headers }) => path.includes('info/refs') && headers.authorization);
  await expect.poll(() => fetches().length, WAIT).toBeGreaterThan(0);
  cloud.repositories.seed('agent-101', { 'index.ts': AGENT });
  expect(await cloned).toMatchObject({ definitionId: '101', hint: expect.stringContaining('linked already') });
  expect(configOf(join(folder, 'copy'))).toEqual({
    repoFullName: 'acme/agent-101',
    defaultBranch: 'main',
    definitionId: '101',
  });
});

test('a failure leaves no folder, and names the fork that was made', async () => {
  const { error, cloud, folder } = await startSapiom();
  const failure = (args: object) => error(CLONE, { dir: 'copy', ...args });
  expect((await failure({})).code).toBe('BAD_INPUT');
  expect((await failure({ forkId: 'a', templateId: 'b' })).code).toBe('BAD_INPUT');
  writeFiles(folder, { 'full/notes.md': '' });
  for (const dir of ['full', 'full/notes.md'])
    expect((await failure({ dir, templateId: 't' })).code).toBe('DIR_NOT_EMPTY');
  expect(cloud.take()).toEqual([]);

  expect((await failure({ templateId: 't' })).code).toBe('HTTP_404');
  cloud.definitions.templates.set('t', { '.sapiom/state': '' });
  expect(await failure({ templateId: 't' })).toMatchObject({
    code: 'STUDIO_STATE_CONFLICT',
    hint: expect.stringContaining('forkId "fork-1"'),
  });
  cloud.definitions.staleTokens = 1;
  const refused = await failure({ forkId: 'fork-1' });
  expect(refused.code).toBe('GIT_CLONE');
  expect(JSON.stringify(refused)).not.toContain('tok-');
  cloud.intercept(
    `POST ${API}/forks/:id/clone-token`,
    reply(201, { repoFullName: 'a/b', defaultBranch: 'main', cloneUrl: cloud.repositories.pathOf('fork-1') }),
  );
  expect((await failure({ forkId: 'fork-1' })).code).toBe('BAD_CLONE_URL');
  expect(readdirSync(folder)).toEqual(['full']);
});

test('a cancelled clone ends its fetch and leaves no folder', async () => {
  const { call, cloud, folder } = await startSapiom();
  cloud.definitions.add('invoices');
  const { signal, hungUp } = cancelAt(cloud, 'GET /git/*rest');
  await expect(call(CLONE, { dir: 'copy', definitionId: '101' }, { signal })).rejects.toThrow();
  await expect.poll(() => [hungUp(), readdirSync(folder)], WAIT).toEqual([true, []]);
});

test.skipIf(process.platform === 'win32')('does not write through a sapiom.json that is a link', async () => {
  const { ok, cloud, folder } = await startSapiom();
  const outside = join(writeFiles(scratchFolder(), { 'other.json': '{"private":1}' }), 'other.json');
  const source = scratchFolder();
  symlinkSync(outside, join(source, 'sapiom.json'));
  cloud.definitions.add('invoices');
  git(commitAll(source), 'push', cloud.repositories.pathOf('agent-101'), 'main');
  await ok(CLONE, { dir: 'copy', definitionId: '101' });
  expect(readFileSync(outside, 'utf8')).toBe('{"private":1}');
  expect(configOf(join(folder, 'copy'))).not.toHaveProperty('private');
});
