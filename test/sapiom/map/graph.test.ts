import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildGraph } from '../../../src/sapiom/map/graph.ts';
import { mermaidOf } from '../../../src/sapiom/map/mermaid.ts';
import { describedAgent } from '../../../src/sapiom/map/model.ts';
import { arrows, startMapper } from './support.ts';

const at = (line: number, step?: string) => ({ file: 'a.ts', line, text: `line ${line}`, step });
const AGENTS = [
  {
    slug: 'b',
    calls: [
      { to: 'c', kind: 'launch', evidence: [at(10, 'one'), at(9, 'one')] },
      { to: 'c', kind: 'launch', evidence: [at(9, 'one')] },
      { to: 'a', kind: 'signal', evidence: [at(1, 'one'), at(2, 'two')] },
      { to: 'b', kind: 'timer' },
      { to: 'ghost', kind: 'launch' },
    ],
    resources: ['db:own', 'db:own', 'db:both'],
  },
  { slug: 'end', triggers: [{ kind: 'schedule', cron: '*/5 * * * *' }], resources: ['db:both'], deployed: false },
  { slug: 'a', emits: [{ eventType: 'e.f' }], triggers: [{ kind: 'event', eventType: 'e.f' }] },
  { slug: 'c', triggers: [{ kind: 'event', eventType: 'e.f', source: 'platform' }] },
  { slug: 'y', calls: [{ to: 'x', kind: 'timer' }] },
  { slug: 'x' },
];

test('described agents become systems, edges and unresolved calls', async () => {
  const { map } = await startMapper();
  const found = await map({ agents: AGENTS });
  expect(found).toMatchObject({ root: null, platform: 'skipped', labels: 'unavailable' });
  expect(found).not.toHaveProperty('ref');
  expect(arrows(found)).toEqual(['a event c', 'b signal a', 'b launch c', 'y timer x']);
  expect(found.edges[1]).not.toHaveProperty('fromStep');
  expect(found.edges[2]).toMatchObject({ fromStep: 'one', evidence: [at(9, 'one'), at(10, 'one')] });
  expect(found.unresolved).toEqual([
    { from: 'b', kind: 'launch', reason: 'unknown-target', to: 'ghost', evidence: [] },
  ]);
  expect(found.systems).toEqual([
    { id: 'sys-ea7fb08b7a2d', name: 'a', nameSource: 'default', agents: ['a', 'b', 'c'] },
    { id: 'sys-9ab9de25768a', name: 'x', nameSource: 'default', agents: ['x', 'y'] },
  ]);
  expect(found.agents[3]).toEqual({
    slug: 'end',
    path: '',
    description: '',
    deployed: false,
    changedSinceRef: false,
    shared: ['db:both'],
    triggers: [{ kind: 'schedule', cron: '*/5 * * * *', source: 'code' }],
  });
  expect(found.agents[1]?.shared).toEqual(['db:both']);

  const star = ['a', 'b'].map((slug) => ({ slug, calls: [{ to: 'hub', kind: 'launch' }] }));
  expect((await map({ agents: [...star, { slug: 'hub' }] })).systems[0]?.name).toBe('hub');
});

test('bad descriptions are refused', async () => {
  const { failure } = await startMapper();
  expect(await failure({ agents: [], root: '.' })).toMatchObject({ code: 'INVALID_INPUT' });
  expect(await failure({ agents: [], ref: 'main' })).toMatchObject({ code: 'INVALID_INPUT' });
  expect(await failure({ agents: [{ slug: 'a', colour: 'red' }] })).toMatchObject({
    code: 'INVALID_INPUT',
    message: expect.stringContaining('colour'),
  });
  expect(await failure({ agents: [{ slug: 'a' }, { slug: 'a' }] })).toMatchObject({ code: 'UNEXPECTED' });
});

test('a picture', async () => {
  const { call } = await startMapper();
  expect((await call('sapiom_dev_map', { agents: AGENTS, format: 'mermaid' })).text).toBe(`flowchart LR
  subgraph s0["a"]
    a0["a"]
    a1["b"]
    a2["c"]
  end
  subgraph s1["x"]
    a4["x"]
    a5["y"]
  end
  a3["end<br>#42;/5 #42; #42; #42; #42;"]
  a0 -.->|"event e.f"| a2
  a1 -.->|"signal"| a0
  a1 -->|"launch"| a2
  a5 -->|"timer"| a4
  a1 -->|"launch"| u0{{"ghost<br>not found"}}`);
});

test('any name stays text in a picture', () => {
  const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), fc.string(), (odd, ascii) => {
    const slug = odd + ascii;
    const graph = buildGraph([describedAgent.parse({ slug })]);
    const picture = mermaidOf({ ...graph, root: null, platform: 'skipped', labels: 'unavailable' });
    const text = /^flowchart LR\n {2}a0\["([^"<>`&%\n]+)"\]$/.exec(picture)?.[1];
    expect(text).not.toMatch(/direction\s/);
    expect(text?.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)))).toBe(slug);
  });
  fc.assert(property, { seed: 1, examples: [['direction ', 'TB']] });
});

test('the order of the agents does not matter, and each edge lies within one system', () => {
  const slug = fc.constantFrom(...'abcdefgh'.split(''));
  const calls = fc.array(fc.record({ to: slug, kind: fc.constantFrom('launch', 'timer') }), { maxLength: 2 });
  const agents = fc.uniqueArray(fc.record({ slug, calls }), { selector: ({ slug }) => slug });
  const property = fc.property(agents, (described) => {
    const facts = described.map((agent) => describedAgent.parse(agent));
    const graph = buildGraph(facts);
    expect(buildGraph(facts.toReversed())).toEqual(graph);
    for (const { from, to } of graph.edges) {
      expect(graph.systems.filter(({ agents }) => agents.includes(from) || agents.includes(to))).toHaveLength(1);
    }
  });
  fc.assert(property, { seed: 1 });
});
