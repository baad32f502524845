import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agent, arrows, plain, project, startMapper } from './support.ts';

const launch = (target: string) => `await ctx.sapiom.agents.run({ definition: ${target} });`;
const DYNAMIC = 'launch ?';

interface Case {
  top?: string;
  run: string;
  files?: Record<string, string | object>;
  finds: string[];
}

/** Each case is an agent of its own, beside the agents x, y and z, and one whose folder is `keyed`. */
const CASES: Record<string, Case> = {
  literal: { run: launch(`'x'`), finds: ['launch x'] },
  template: { run: launch('`x`'), finds: ['launch x'] },
  'template with a hole': { run: launch('`x${input.n}`'), finds: [DYNAMIC] },
  'choice or fallback': { run: launch(`input.a ? 'x' : 'y'`) + launch(`input.b ?? 'z'`), finds: [DYNAMIC] },
  casts: { run: launch(`(<string>('x' as const satisfies string))!`), finds: ['launch x'] },
  'optional chain': { run: `ctx?.sapiom?.agents.launch?.({ 'definition': 'x' });`, finds: ['launch x'] },
  'unknown slug': { run: launch(`'nobody'`), finds: ['launch nobody?'] },
  'folder key': { run: launch(`'keyed'`), finds: ['launch by-another-name'] },
  'fleet key': { run: launch(`'short'`) + launch(`'listed'`), finds: ['launch in-the-fleet', 'launch listed?'] },
  'slug before key': { run: launch(`'in-the-fleet'`), finds: ['launch in-the-fleet'] },
  constant: { top: `const A = 'x'; const B = A;`, run: launch('B'), finds: ['launch x'] },
  'six constants': {
    top: `const A = 'x', B = A, C = B, D = C, E = D, F = E;`,
    run: launch('F'),
    finds: ['launch x'],
  },
  'seven constants': {
    top: `const A = 'x', B = A, C = B, D = C, E = D, F = E, G = F;`,
    run: launch('G'),
    finds: [DYNAMIC],
  },
  'circular constants': { top: 'const A = B, B = A;', run: launch('A'), finds: [DYNAMIC] },
  'shadowed constant': {
    top: `const A = 'x';`,
    run: `for (const A of input.list) ${launch('A')}`,
    finds: [DYNAMIC],
  },
  'reassigned variable': { run: `let a = 'x'; if (input.b) a = input.b; ${launch('a')}`, finds: [DYNAMIC] },
  'changed object': {
    run: `const spec = { definition: 'x' }; spec.definition = input.b; ctx.sapiom.agents.run(spec);`,
    finds: [DYNAMIC],
  },
  'object changed elsewhere': {
    run: `const spec = { definition: 'x' }; spec.input = input; ctx.sapiom.agents.run(spec);`,
    finds: ['launch x'],
  },
  'imported constant': {
    top: `import { A as B } from './names.js'; import * as all from './more';`,
    run: launch('B') + launch('all.C'),
    files: {
      'names.ts': `export const A = 'x';`,
      'more/index.ts': `export * from './c.ts';`,
      'more/c.ts': `const hidden = 'y'; export { hidden as C };`,
    },
    finds: ['launch x', 'launch y'],
  },
  'constant from a package': { top: `import { A } from 'names';`, run: launch('A'), finds: [DYNAMIC] },
  'fixed member': {
    top: `const T = Object.freeze({ a: { b: 'x' }, c: 'y', d: 'z' }); const K = 'c'; const { d } = T;`,
    run: launch('T.a.b') + launch('T[K]'),
    finds: ['launch x', 'launch y'],
  },
  'missing member': { top: `const T = { a: 'x' };`, run: launch('T.b'), finds: [DYNAMIC] },
  'imported collection': {
    top: `import { T } from './names.js';`,
    run: launch('T[input.kind]'),
    files: { 'names.ts': `const Y = 'y'; export const T = { a: 'x', b: Y, c: 'nobody' } as const;` },
    finds: ['launch x', 'launch y', 'launch nobody?'],
  },
  'enum member': { top: `enum T { A = 'x', B = 'y' }`, run: launch('T.B'), finds: ['launch y'] },
  'indexed object': {
    top: `const MORE = { c: 'z' }; const T = { a: 'x', ...MORE } as const;`,
    run: launch('T[input.kind]'),
    finds: ['launch x', 'launch z'],
  },
  'indexed array': {
    top: `const T = [{ slug: 'x' }, { slug: 'y' }];`,
    run: launch('T[input.n].slug'),
    finds: ['launch x', 'launch y'],
  },
  'array element': { top: `const T = ['x', 'y'];`, run: launch('T[1]'), finds: ['launch y'] },
  'partly known': { top: `const T = ['x', other()];`, run: launch('T[input.n]'), finds: ['launch x', DYNAMIC] },
  environment: {
    run: launch('process.env.NEXT') + launch(`process.env['UNSET']`),
    files: { 'sapiom.json': { resources: { web: { env: { NEXT: 'x' } } } } },
    finds: ['launch x', DYNAMIC],
  },
  'environment alone': {
    run: '',
    files: { 'sapiom.json': { resources: { web: { env: { a_Slug: 'x', B_AGENT: 'nobody', C: 'y' } } } } },
    finds: ['launch x'],
  },
  'schema default': {
    top: `const schema = z.object({ child: z.string().default('x').describe('who'), other: z.string() });`,
    run: launch('input.child') + launch('input.other'),
    finds: ['launch x', DYNAMIC],
  },
  'two schema defaults': {
    top: `const a = z.object({ child: z.string().default('x') }), b = z.object({ child: z.string().default('y') });
      defineStep({ name: 'other', inputSchema: b, run: ({ child }, ctx) => ctx.sapiom.agents.run({ definition: child }) });`,
    run: launch('input.child'),
    finds: ['launch y', DYNAMIC],
  },
  'call with a literal': { run: launch(`slugFor('x')`) + launch(`setting('CHILD')`), finds: ['launch x', DYNAMIC] },
  'local argument': { run: `const spec = { definition: 'x' }; ctx.sapiom.agents.launch(spec);`, finds: ['launch x'] },
  parameter: {
    top: `function begin(ctx, spec) { return ctx.sapiom.agents.run(spec); }
      const named = (ctx, definition = 'z') => ctx.sapiom.agents.run({ definition });`,
    run: `begin(ctx, { definition: 'x' }); named(ctx, 'y'); named(ctx);`,
    finds: ['launch x', 'launch y', 'launch z'],
  },
  'parameter of a parameter': {
    top: `const inner = (ctx, spec) => ctx.sapiom.agents.run(spec); const outer = (ctx, spec) => inner(ctx, spec);`,
    run: `outer(ctx, { definition: 'x' });`,
    finds: [DYNAMIC],
  },
  'tools import': {
    top: `import { agents as others } from '@sapiom/tools';`,
    run: `others.run({ definition: 'x' });`,
    finds: ['launch x'],
  },
  'shadowed tools import': {
    top: `import { agents } from '@sapiom/tools'; const f = (agents) => agents.run({ definition: 'x' });`,
    run: '',
    finds: [],
  },
  'another agents': { top: `import { agents } from 'other';`, run: `agents.run({ definition: 'x' });`, finds: [] },
  destructured: { run: `const { agents } = ctx.sapiom; agents.run({ definition: 'x' });`, finds: ['launch x'] },
  'comment and string': { run: `// ${launch(`'x'`)}\nconst text = "${launch(`'x'`)}";`, finds: [] },
  timers: {
    run: `ctx.sapiom.schedules.create({ definition: 'x' });
      api.create({ kind: 'schedule_once', definition: 'y' });
      api.create({ kind: 'other', definition: 'z' });
      schedules.create({ definition: input.who });`,
    finds: ['timer x', 'timer y', 'timer ?'],
  },
  events: {
    top: `const TYPE = 'heard.by_x'; async function publish(ctx, type) { await ctx.sapiom.events.emit({ type }); }`,
    run: `ctx.sapiom.events.emit({ type: TYPE }); publish(ctx, 'heard.by_y'); events.emit('heard.by_z');`,
    finds: ['event x', 'event y'],
  },
  'unknown event': { run: 'ctx.sapiom.events.emit({ type: input.type });', finds: ['event ?'] },
  'other files': {
    run: '',
    files: {
      'steps/more.mts': launch(`'x'`),
      'view.tsx': `const view = <a href="b" />; ${launch(`'y'`)}`,
      'index.test.ts': launch(`'z'`),
      'tests/a.ts': launch(`'z'`),
      'node_modules/a/index.ts': launch(`'z'`),
      'script.js': launch(`'z'`),
    },
    finds: ['launch x', 'launch y'],
  },
  'shared code that is reached': {
    top: `import { used, idle, publish } from '../lib/shared.js';`,
    run: `used(ctx); publish(ctx, 'heard.by_z'); input.idle;`,
    finds: ['event z', 'launch x'],
  },
  'shared code by namespace': {
    top: `import * as shared from '../lib/shared.js';`,
    run: 'shared.idle(ctx);',
    finds: ['launch y'],
  },
  'three imports away': { top: `import { one } from '../lib/1.js';`, run: 'one(ctx);', finds: ['launch x'] },
  "another agent's name": {
    top: `import { agent as other } from '../literal/index.js';`,
    run: launch('other.name'),
    finds: ['launch literal'],
  },
};

const LIBRARY = {
  'lib/shared.ts': `
    const inner = (ctx) => ctx.sapiom.agents.run({ definition: 'x' });
    export function used(ctx) { return inner(ctx); }
    export function idle(ctx) { return ctx.sapiom.agents.run({ definition: 'y' }); }
    export const publish = (ctx, type) => ctx.sapiom.events.emit({ type });`,
  'lib/1.ts': `import { two } from './2.js'; export const one = (ctx) => two(ctx);`,
  'lib/2.ts': `import { three } from './3.js'; export const two = (ctx) => three(ctx);`,
  'lib/3.ts': `import { four } from './4.js'; export async function three(ctx) { four(ctx); ${launch(`'x'`)} }`,
  'lib/4.ts': `export async function four(ctx) { ${launch(`'y'`)} }`,
};

test('every way of naming a target', async () => {
  const { scan } = await startMapper();
  const slugOf = (title: string) => title.replace(/\W+/g, '-');
  const files = Object.entries(CASES).flatMap(([title, { top, run, files }]) =>
    Object.entries({ 'index.ts': agent(slugOf(title), run, top), ...files }).map(([path, text]) => [
      `${slugOf(title)}/${path}`,
      text,
    ]),
  );
  const map = await scan({
    ...plain('x', 'y', 'z'),
    'keyed/index.ts': agent('by-another-name'),
    'listed/index.ts': agent('in-the-fleet'),
    'fleet.json': {
      projects: [
        { key: 'short', path: 'listed' },
        { key: 'in-the-fleet', path: 'literal' },
      ],
      triggers: ['x', 'y', 'z'].map((project) => ({ project, eventType: `heard.by_${project}` })),
    },
    ...LIBRARY,
    ...Object.fromEntries(files),
  });
  expect(map.warnings).toBeUndefined();
  for (const [title, { finds }] of Object.entries(CASES)) {
    const mine = ({ from }: { from: string }) => from === slugOf(title);
    const found = [
      ...map.edges.filter(mine).map(({ kind, to }) => `${kind} ${to}`),
      ...map.unresolved.filter(mine).map(({ kind, to = '' }) => `${kind} ${to}?`),
    ];
    expect.soft(found.sort(), title).toEqual(finds.toSorted());
  }
});

test('a whole map, with evidence, triggers, resources and a named system', async () => {
  const { scan } = await startMapper();
  const map = await scan({
    'agents/intake/index.ts': [
      `\uFEFFimport { defineAgent, defineStep } from '@sapiom/agent';`,
      `const hand = (ctx, definition) => ctx.sapiom.agents.launch({ definition });`,
      `const first = defineStep({ name: 'first', async run(input, ctx) {`,
      `  await hand(ctx, 'worker');`,
      `  await ctx.sapiom.vault.get('crm'); await ctx.sapiom.database.get('orders');`,
      `  await ctx.sapiom.events.emit({ type: 'order.made' }); // ${'long '.repeat(50)}`,
      `  await ctx.sapiom.agents.run({ definition: 'intake' });`,
      `} });`,
      `export const agent = defineAgent({ name: 'intake', description: 'Takes orders', steps: { first } });`,
    ].join('\r\n'),
    'agents/worker/index.ts': agent('worker', `ctx.sapiom.vault.getAll('crm'); ctx.sapiom.vault.get('own');`),
    'agents/worker/package.json': { name: 'ignored', description: 'Works' },
    'agents/audit/index.ts': agent('audit', `query({ dbHandle: 'orders' });`),
    'agents/audit/sapiom.json': {
      definitionId: '7',
      resources: { a: { env: { TOKEN: 'hush', NEXT_SLUG: 'worker' } } },
    },
    'fleet.json': {
      projects: [{ key: 'books', path: './agents/audit/' }],
      triggers: [{ project: 'books', kind: 'event', eventType: 'order.made' }],
      smokeTriggers: [{ project: 'intake', kind: 'schedule_cron', cron: '0 * * * *' }],
      connectors: [{ provider: 'slack', requiredBy: ['books', 'worker'] }],
    },
    '.sapiom/map.json': { systems: [{ agent: 'audit', name: 'Orders' }] },
  });
  const file = 'agents/intake/index.ts';
  const emit = `await ctx.sapiom.events.emit({ type: 'order.made' }); // ${'long '.repeat(50)}`.slice(0, 160);
  const common = { deployed: null, changedSinceRef: false, stepsUnavailable: expect.any(String) };
  expect(map).toEqual({
    root: expect.any(String),
    platform: 'signed-out',
    labels: 'unavailable',
    systems: [{ id: expect.any(String), name: 'Orders', nameSource: 'file', agents: ['audit', 'intake', 'worker'] }],
    agents: [
      {
        ...common,
        slug: 'audit',
        path: 'agents/audit',
        description: '',
        deployed: true,
        shared: ['connector:slack', 'db:orders'],
        triggers: [{ kind: 'event', eventType: 'order.made', source: 'code' }],
      },
      {
        ...common,
        slug: 'intake',
        path: 'agents/intake',
        description: 'Takes orders',
        shared: ['db:orders', 'vault:crm'],
        triggers: [{ kind: 'schedule', cron: '0 * * * *', source: 'code' }],
      },
      {
        ...common,
        slug: 'worker',
        path: 'agents/worker',
        description: 'Works',
        shared: ['connector:slack', 'vault:crm'],
        triggers: [],
      },
    ],
    edges: [
      {
        from: 'audit',
        to: 'worker',
        kind: 'launch',
        evidence: [{ file: 'agents/audit/sapiom.json', line: 1, text: '"NEXT_SLUG": "worker"' }],
      },
      {
        from: 'intake',
        to: 'audit',
        kind: 'event',
        eventType: 'order.made',
        fromStep: 'first',
        evidence: [{ file, line: 6, text: emit, step: 'first' }],
      },
      {
        from: 'intake',
        to: 'worker',
        kind: 'launch',
        fromStep: 'first',
        evidence: [{ file, line: 4, text: `await hand(ctx, 'worker');`, step: 'first' }],
      },
    ],
    unresolved: [],
  });
});

describe('discovery', () => {
  test('which folders are agents, and what they are called', async () => {
    const { scan } = await startMapper();
    const map = await scan({
      'index.ts': agent('root'),
      'a/b/c/d/index.ts': agent('four-deep'),
      'e/b/c/d/e/index.ts': agent('five-deep'),
      'linked/sapiom.json': { name: 'from-settings' },
      'linked/index.ts': agent('declared'),
      'linked/inner/index.ts': agent('nested'),
      'packaged/sapiom.json': {},
      'packaged/package.json': { name: 'from-package' },
      'bare/sapiom.json': '{ not json',
      'build/listed/main.ts': '',
      'fleet.json': { projects: [{ key: 'k', path: 'build\\listed' }] },
      'renamed/index.ts': `import { defineAgent as make } from '@sapiom/agent'; const name = 'aliased'; make({ name });`,
      'talk/index.ts': '// defineAgent({})',
      ...plain('.hidden', 'node_modules', 'dist', 'test', 'tests', '__tests__', 'fixtures', '__fixtures__'),
    });
    expect(map.agents.map(({ slug, path }) => `${slug} ${path}`)).toEqual([
      'aliased renamed',
      'bare bare',
      'four-deep a/b/c/d',
      'from-package packaged',
      'from-settings linked',
      'listed build/listed',
    ]);
    expect(map.warnings).toEqual(['bare/sapiom.json was not read: it is not valid JSON']);
    expect((await scan({ 'index.ts': agent('alone') })).agents).toMatchObject([{ slug: 'alone', path: '.' }]);
    expect((await scan({ 'notes.txt': '' })).agents).toEqual([]);
  });

  test('nothing outside the root is read', async () => {
    const { map } = await startMapper();
    const outer = project({
      'outside/index.ts': agent('outside', launch(`'b'`)),
      'names.ts': `export const NAME = 'b';`,
      'root/a/index.ts': agent('a', launch('NAME'), `import { NAME } from '../../names.js';`),
      'root/b/index.ts': agent('b'),
      'root/fleet.json': { projects: [{ key: 'out', path: '../outside' }] },
    });
    symlinkSync(join(outer, 'outside'), join(outer, 'root/link'), 'junction');
    symlinkSync(join(outer, 'outside'), join(outer, 'root/a/link'), 'junction');
    const found = await map({ root: join(outer, 'root'), steps: false });
    expect(found.agents.map(({ slug }) => slug)).toEqual(['a', 'b']);
    expect(found.edges).toEqual([]);
    expect(found.warnings).toEqual(['fleet.json lists ../outside, which is no folder under the root']);
  });

  test('what could not be read is named', async () => {
    const { scan } = await startMapper();
    const map = await scan({
      'broken/index.ts': 'export const agent = defineAgent({ name: ',
      'deep/index.ts': agent('deep', launch(`'large'`)),
      'deep/nested.ts': `const a = ${'['.repeat(50_000)}${']'.repeat(50_000)};`,
      'large/index.ts': agent('large'),
      'large/data.ts': `// ${'x'.repeat(512 * 1024)}`,
      'many/index.ts': agent('many', launch(`'large'`)),
      ...Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`many/a${index}.ts`, ''])),
    });
    expect(arrows(map)).toEqual(['deep launch large', 'many launch large']);
    expect(map.agents[0]?.slug).toBe('broken');
    expect(map.warnings).toEqual([
      expect.stringMatching(/^broken\/index.ts was not read: Unexpected token/),
      expect.stringMatching(/^deep\/nested.ts was not read/),
      'large/data.ts was not read: it is larger than 512 KiB',
      'many has more than 200 source files: not all of them were read',
    ]);
  });

  test('a root may be relative, under ~ or a link, and must be a folder of distinct agents', async () => {
    const { map, failure, home, folder } = await startMapper();
    const root = project(plain('a'));
    symlinkSync(root, join(home, 'work'), 'junction');
    symlinkSync(root, join(folder, 'near'), 'junction');
    for (const given of ['~/work', 'near']) expect((await map({ root: given, steps: false })).root).toBe(root);
    expect(await failure({ root: join(root, 'none') })).toMatchObject({ code: 'NOT_A_DIRECTORY' });
    expect(await failure({ root: join(root, 'a/index.ts') })).toMatchObject({ code: 'NOT_A_DIRECTORY' });
    expect(await failure({ root: project({ ...plain('a'), 'b/index.ts': agent('a') }) })).toMatchObject({
      code: 'UNEXPECTED',
      message: '2 agents have the slug "a" (a, b).',
    });
  });
});
