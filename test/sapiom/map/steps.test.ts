import { chmodSync, existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { commitAll, git } from '../../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../../support/server.ts';
import { agent, arrows, plain, project, startMapper } from './support.ts';

const FLOW = `import { defineAgent, defineStep } from '@sapiom/agent';
import { finish } from './finish.js';
const wait = defineStep({ name: 'wait', next: ['wait', 'finish'], pause: { signal: 's', resumeStep: 'finish' }, async run() {} });
export const agent = defineAgent({ name: 'flow', entry: 'wait', steps: { wait, finish } });`;
const FINISH = `import { defineStep } from '@sapiom/agent';
export const finish = defineStep({ name: 'finish', terminal: true, canFail: true, async run() {} });`;
const launch = (slug: string) => `await ctx.sapiom.agents.run({ definition: '${slug}' });`;

test('steps come from loading each agent, and one that fails spoils no other', async () => {
  const { map } = await startMapper();
  const root = project({
    'flow/index.ts': FLOW,
    'flow/finish.ts': FINISH,
    'exits/index.ts': agent('exits', launch('flow'), 'process.exit(3);'),
    'web/sapiom.json': {},
  });
  const found = await map({ root });
  const [exits, flow, web] = found.agents;
  expect(flow).not.toHaveProperty('stepsUnavailable');
  expect(flow.steps).toEqual({
    entry: 'wait',
    steps: [
      { id: 'finish', file: 'flow/finish.ts', line: 2 },
      { id: 'wait', file: 'flow/index.ts', line: 3 },
    ],
    transitions: [
      { from: 'wait', to: 'wait', kind: 'continue' },
      { from: 'wait', to: 'finish', kind: 'continue' },
      { from: 'wait', to: 'finish', kind: 'pause' },
    ],
  });
  expect(exits.stepsUnavailable).toContain('did not load');
  expect(web.stepsUnavailable).toContain('NO_ENTRY');
  expect(arrows(found)).toEqual(['exits launch flow']);
});

/** A repository in which the agent's code, a filter, a hook and the file monitor would each leave a file. */
function telltale() {
  const marks = scratchFolder();
  const leave = (name: string) => `echo > '${join(marks, name).replaceAll('\\', '/')}'`;
  const top = `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(join(marks, 'code'))}, '');`;
  const root = commitAll(project({ 'a/index.ts': agent('a', '', top, 'Does a'), '.gitattributes': '* filter=mark' }));
  for (const way of ['clean', 'smudge']) git(root, 'config', `filter.mark.${way}`, `${leave('filter')}; cat`);
  git(root, 'config', 'filter.mark.required', 'true');
  git(root, 'config', 'core.fsmonitor', `${leave('monitor')}; false`);
  project({ '.git/hooks/post-index-change': `#!/bin/sh\n${leave('hook')}` }, root);
  chmodSync(join(root, '.git/hooks/post-index-change'), 0o755);
  utimesSync(join(root, 'a/index.ts'), 1, 1);
  return { root, ran: () => readdirSync(marks) };
}

test.each([['--read-only'], ['--profile', 'exploration'], ['--profile', 'analyst']])(
  "%s %s maps without running or writing anything of the project's",
  async (...flags) => {
    const { map, failure } = await startMapper({ flags, signedIn: true });
    const { root, ran } = telltale();
    for (const ref of [undefined, 'main']) {
      expect((await map({ root, ref })).agents).toMatchObject([
        { slug: 'a', role: { value: 'intake' }, stepsUnavailable: expect.stringContaining('read-only') },
      ]);
    }
    expect((await failure({ root, steps: true })).code).toBe('NOT_PERMITTED');
    expect(ran()).toEqual([]);
    expect(existsSync(join(root, '.sapiom'))).toBe(false);
  },
);

test('otherwise the code runs only when steps are wanted', async () => {
  const { map, call } = await startMapper();
  const { root, ran } = telltale();
  await map({ root, steps: false });
  expect((await call('sapiom_dev_map', { root, format: 'mermaid' })).text).toBe('flowchart LR\n  a0["a"]');
  expect(ran()).toEqual(['filter']);
  await map({ root });
  expect(ran()).toEqual(['code', 'filter']);
});

test('a ref is mapped as it was, with the working packages, and leaves no trace', async () => {
  const temporary = scratchFolder();
  const { map } = await startMapper({ env: { TMPDIR: temporary, TEMP: temporary } });
  const packaged = (name: string, folder: string) => ({ [`${folder}node_modules/${name}/index.js`]: 'exports.a = 1;' });
  const top = commitAll(
    project({
      '.gitignore': 'node_modules\n.sapiom',
      'fleet/ä/index.ts': agent('a', launch('b'), `import 'near'; import 'hoisted';`),
      'fleet/b/index.ts': agent('b'),
      'fleet/b2/index.ts': agent('b2'),
      'fleet/c/index.ts': agent('c'),
      ...packaged('near', 'fleet/ä/'),
      ...packaged('hoisted', ''),
    }),
  );
  git(top, 'tag', 'v1');
  project({ 'fleet/ä/index.ts': agent('a', launch('c')), 'late/notes.txt': '' }, top);
  commitAll(top);
  const root = project(
    { 'b2/new.txt': '', '.sapiom/map.json': { systems: [{ agent: 'a', name: 'Ours' }] } },
    join(top, 'fleet'),
  );
  const status = git(top, 'status', '--porcelain');
  const changed = ({ agents }: Awaited<ReturnType<typeof map>>) =>
    agents.filter(({ changedSinceRef }) => changedSinceRef).map(({ slug }) => slug);

  const now = await map({ root, steps: false });
  expect([now.ref, arrows(now), changed(now)]).toEqual(['working', ['a launch c'], ['b2']]);
  const then = await map({ root, ref: 'v1' });
  expect([then.root, then.ref, arrows(then), changed(then)]).toEqual([root, 'v1', ['a launch b'], ['a', 'b2']]);
  expect(then.agents[0]).toMatchObject({ path: 'ä', steps: { entry: 'start' } });
  expect(then.systems[0].name).toBe('Ours');

  expect(git(top, 'status', '--porcelain')).toBe(status);
  expect(readdirSync(temporary)).toEqual([]);
  expect(existsSync(join(root, 'ä/node_modules/near/index.js'))).toBe(true);
  await expect(map({ root: join(top, 'late'), ref: 'v1' })).rejects.toThrow('NOT_A_DIRECTORY');
});

test('agents in a repository of their own count as changed, and are named as missing from a ref', async () => {
  const { map } = await startMapper();
  const top = commitAll(project({ 'fleet/a/index.ts': agent('a') }));
  const root = join(top, 'fleet');
  commitAll(project(plain('b'), join(root, 'inner')));
  const changes = async () => (await map({ root, steps: false })).agents.map((each) => each.changedSinceRef);
  expect(await changes()).toEqual([false, true]);
  commitAll(top);
  expect(await changes()).toEqual([false, false]);
  expect(await map({ root, ref: 'main', steps: false })).toMatchObject({
    agents: [{ slug: 'a' }],
    warnings: ['inner was not read: at that ref it is a submodule'],
  });
});

test('cancelling ends the agent that is loading, and removes the copy of a ref', async () => {
  const [temporary, marks] = [scratchFolder(), scratchFolder()];
  const { call } = await startMapper({ env: { TMPDIR: temporary, TEMP: temporary } });
  const mark = join(marks, 'pid');
  const top = `import { writeFileSync } from 'node:fs';
    writeFileSync(${JSON.stringify(mark)}, String(process.pid));
    await new Promise((resolve) => setTimeout(resolve, 60_000));`;
  const root = commitAll(project({ 'a/index.ts': agent('a', '', top) }));
  const cancel = new AbortController();
  const mapping = call('sapiom_dev_map', { root, ref: 'main' }, { signal: cancel.signal });
  const patience = { timeout: 20_000 };
  const pid = await vi.waitUntil(() => existsSync(mark) && Number(readFileSync(mark, 'utf8')), patience);
  cancel.abort();
  await expect(mapping).rejects.toThrow();
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), patience);
  await vi.waitFor(() => expect(readdirSync(temporary)).toEqual([]), patience);
});

test('without a repository, a commit or such a ref', async () => {
  const { map, failure } = await startMapper();
  const root = project(plain('a'));
  expect(await map({ root, steps: false })).not.toHaveProperty('ref');
  expect((await failure({ root, ref: 'main' })).code).toBe('NOT_A_GIT_REPO');
  git(root, 'init');
  expect(await map({ root, steps: false })).toMatchObject({ ref: 'working', agents: [{ changedSinceRef: true }] });
  commitAll(root);
  for (const ref of ['none', '--all', '-h', '', '^HEAD', 'HEAD:a', 'HEAD..HEAD']) {
    expect((await failure({ root, ref })).code, ref).toBe('UNKNOWN_REF');
  }
});
