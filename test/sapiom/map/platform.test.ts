import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serverClock } from '../../support/clock.ts';
import { ANSWERED, type Cloud, refusal, reply } from '../../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../../support/server.ts';
import { agent, arrows, plain, project, startMapper } from './support.ts';

const DEFINITIONS = 'GET /v1/workflows/definitions';
const EVALUATE = 'POST /v1/capabilities/decisions.evaluate';
const signedIn = true;

describe('platform facts', () => {
  const FILES = {
    'a/index.ts': agent('a', `ctx.sapiom.events.emit({ type: 'order.made' });`),
    'b/sapiom.json': { name: 'Big Worker' },
    'c/sapiom.json': { definitionId: '9' },
  };

  test('deployment and active triggers, kept for 30 s', async () => {
    const clock = serverClock();
    const { map, cloud } = await startMapper({ signedIn, env: clock.env });
    cloud.definitions.add('Big Worker', 'big-worker');
    cloud.triggers.add('big-worker', { kind: 'event', eventType: 'order.made' });
    cloud.triggers.add('big-worker', { kind: 'schedule_cron', cron: '0 6 * * *' });
    cloud.triggers.add('big-worker', { kind: 'webhook' });
    cloud.triggers.add('big-worker', { kind: 'event', eventType: 'old' }).summary.status = 'disabled';
    const root = project(FILES);
    const found = await map({ root, steps: false });
    expect(found.platform).toBe('signed-in');
    expect(found.agents.map(({ deployed }) => deployed)).toEqual([true, false, false]);
    expect(found.agents[0].triggers).toEqual([
      { kind: 'event', eventType: 'order.made', source: 'platform' },
      { kind: 'schedule', cron: '0 6 * * *', source: 'platform' },
    ]);
    expect(arrows(found)).toEqual(['a event Big Worker']);
    const lines = cloud.take().map((request) => [request].flat()[0]);
    expect(lines).toEqual([DEFINITIONS, `${DEFINITIONS}/big-worker/triggers?status=active`, EVALUATE]);
    expect(await map({ root, steps: false })).toEqual(found);
    expect(cloud.take()).toEqual([]);
    cloud.definitions.add('c');
    clock.advance(30_000);
    expect((await map({ root, steps: false })).agents.map(({ deployed }) => deployed)).toEqual([true, false, true]);
  });

  test('skipped or failing, the map is still made', async () => {
    const { map, cloud } = await startMapper({ signedIn });
    const root = project(FILES);
    const summary = async (platform: boolean) => {
      const found = await map({ root, steps: false, platform });
      return [found.platform, ...found.agents.map(({ deployed }) => deployed)];
    };
    expect(await summary(false)).toEqual(['skipped', null, null, true]);
    expect(cloud.take()).toEqual([]);
    for (const answer of [refusal(500, 'Down'), reply(200, { items: [] })]) {
      cloud.intercept(DEFINITIONS, answer);
      expect(await summary(true)).toEqual(['unavailable', null, null, true]);
    }
    cloud.definitions.add('a');
    cloud.intercept(`${DEFINITIONS}/a/triggers`, refusal(500, 'Down'));
    expect(await summary(true)).toEqual(['unavailable', false, true, false]);
    expect(await summary(true)).toEqual(['signed-in', false, true, false]);
  });
});

describe('labels', () => {
  const starter = (description: string) => agent('a', `ctx.sapiom.agents.run({ definition: 'b' });`, '', description);
  const asked = (cloud: Cloud) =>
    cloud.requests.splice(0).flatMap(({ path, body }) => (path.endsWith('.evaluate') ? [body] : []));
  const shown = ({ agents, edges }: Record<string, object[]>) =>
    [...agents.map(({ role }) => role), ...edges.map(({ label }) => label)].map((label) => label?.value);

  test('are asked once, kept in a file, and outlast an unsure answer', async () => {
    const { map, cloud } = await startMapper({ signedIn });
    const root = project({
      'a/index.ts': starter('Takes orders'),
      'b/index.ts': agent('b', '', '', 'b'),
      ...plain('c'),
    });
    const file = join(root, '.sapiom/cache/map-labels.json');
    const found = await map({ root, steps: false });
    const labels = { 'role:a': { value: 'intake', p: 0.92 }, 'edge:a>b:launch:': { value: 'hands work to', p: 0.92 } };
    expect(found.labels).toBe('ok');
    expect([found.agents[0].role, found.edges[0].label]).toEqual(Object.values(labels));

    const [{ model, state, questions }] = asked(cloud);
    const [role, relation, ...more] = Object.values<Record<string, object>>(questions);
    expect(more).toEqual([]);
    expect(role.instructions.agent).toEqual({ name: 'a', description: 'Takes orders', starts_agents: ['b'] });
    expect(Object.keys(role.criteria)).toEqual(['intake', 'worker', 'orchestrator', 'reporter', 'monitor', 'utility']);
    expect(Object.keys(relation.criteria)).toEqual(['hands_work_to', 'feeds_data_to', 'monitors']);
    expect(relation.instructions).toMatchObject({
      A: { name: 'a', description: 'Takes orders' },
      B: { name: 'b' },
      code_evidence: [`ctx.sapiom.agents.run({ definition: 'b' });`],
    });
    const hashed = JSON.stringify([state, role.instructions, Object.entries(role.criteria), model]);
    const cache = JSON.parse(readFileSync(file, 'utf8'));
    expect(cache).toMatchObject({ version: 1, shown: labels });
    expect(cache.answers[createHash('sha256').update(hashed).digest('hex')]).toEqual({ value: 'intake', p: 0.916 });
    expect(readFileSync(join(root, '.sapiom/cache/.gitignore'), 'utf8')).toBe('*\n');

    utimesSync(file, 1, 1);
    const restarted = await startMapper({ signedIn, cloud });
    expect(await restarted.map({ root, steps: false })).toEqual(found);
    expect([asked(cloud), statSync(file).mtimeMs]).toEqual([[], 1000]);

    Object.assign(cloud.decisions, { position: 1, p: 0.799 });
    project({ '.sapiom/cache/.gitignore': '*\n!mine\n' }, root);
    project({ 'a/index.ts': starter('Takes returns'), 'c/index.ts': agent('c', '', '', 'Is new') }, root);
    expect(shown(await map({ root, steps: false }))).toEqual(['intake', undefined, undefined, 'hands work to']);
    cloud.decisions.p = 0.8;
    project({ 'a/index.ts': starter('Works') }, root);
    expect(shown(await map({ root, steps: false }))).toEqual(['worker', undefined, undefined, 'feeds data to']);
    expect(readFileSync(join(root, '.sapiom/cache/.gitignore'), 'utf8')).toBe('*\n!mine\n');
  });

  test('go 64 to a request, all or none are shown, and described agents are remembered', async () => {
    const { map, cloud, folder } = await startMapper({ signedIn });
    const agents = Array.from({ length: 128 }, (_, index) => ({ slug: `a${index}`, description: 'Works' }));
    const sizes = () => asked(cloud).map(({ questions }) => Object.keys(questions).length);
    cloud.intercept(EVALUATE, refusal(500, 'Down'));
    const failed = await map({ agents });
    expect([failed.labels, shown(failed).filter(Boolean), sizes()]).toEqual(['unavailable', [], [64, 64]]);
    const whole = await map({ agents });
    expect([whole.labels, shown(whole).filter(Boolean).length, sizes()]).toEqual(['ok', 128, [64]]);
    expect([(await map({ agents })).labels, sizes()]).toEqual(['ok', []]);
    expect(shown(await map({ agents, platform: false })).filter(Boolean)).toEqual([]);
    expect(existsSync(join(folder, '.sapiom'))).toBe(false);
  });

  test('a malformed answer, or none in time, gives no labels', async () => {
    const { map, cloud } = await startMapper({ signedIn });
    const answering =
      (answer: unknown) =>
      ({ body }: { body?: { questions: object } }) => ({
        answers: { [Object.keys(body?.questions ?? {})[0]]: answer },
      });
    for (const handler of [
      answering({ choice: 'king', probabilities: { king: 1 } }),
      answering({ choice: 'worker', probabilities: {} }),
      answering(null),
      () => ANSWERED,
    ]) {
      cloud.intercept(EVALUATE, handler);
      const found = await map({ agents: [{ slug: 'a', description: 'Works' }] });
      expect([found.labels, shown(found)]).toEqual(['unavailable', [undefined]]);
    }
  });

  test('a picture shows them, and what could not be read', async () => {
    const { call } = await startMapper({ signedIn, era: 'modern' });
    const root = project({ 'a/index.ts': starter('Takes orders'), 'b/sapiom.json': '{' });
    expect((await call('sapiom_dev_map', { root, format: 'mermaid' })).text).toBe(`flowchart LR
  subgraph s0["a"]
    a0["a<br>intake"]
    a1["b"]
  end
  a0 -->|"launch<br>hands work to"| a1
  warnings>"b/sapiom.json was not read#58; it is not valid JSON"]`);
  });

  test('a damaged cache is replaced, and a linked one is not followed', async () => {
    const { map } = await startMapper({ signedIn });
    const files = { 'a/index.ts': agent('a', '', '', 'Works') };
    const damaged = project({ ...files, '.sapiom/cache/map-labels.json': '{"version":1,"answers":[' });
    const [linked, elsewhere] = [project(files), scratchFolder()];
    symlinkSync(elsewhere, join(linked, '.sapiom'), 'junction');
    for (const root of [damaged, linked]) expect(shown(await map({ root, steps: false }))).toEqual(['intake']);
    expect(readFileSync(join(damaged, '.sapiom/cache/map-labels.json'), 'utf8')).toContain('role:a');
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});
