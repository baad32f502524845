import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { approves, ERAS, startDemo } from '../support/server.ts';
import { openMaterial, SAVE } from '../support/steps.ts';

async function startCodeMode({ flags = [], ...options }: Parameters<typeof startDemo>[0] = {}) {
  const sap = await startDemo({ ...options, flags: ['--code-mode', ...flags] });
  const execute = (code: string, more = {}, request = {}) => sap.call('execute', { code, ...more }, request);
  const failure = async (code: string, more = {}) => {
    const { text, isError } = await execute(code, more);
    expect(isError, text).toBe(true);
    return text;
  };
  return { ...sap, execute, failure };
}

const act = (...steps: object[]) => `call_tool('sap_act', ${JSON.stringify({ steps })})`;
const CHANGE = [...openMaterial('MM02'), { set: { Description: 'Steel Plate 12mm' } }];
const POST_TWO = `
  await ${act({ transaction: 'MIGO' })};
  const documents = [];
  for (const Material of ['MAT-001', 'MAT-002']) {
    const steps = [{ set: { Material, Quantity: 5, Plant: '1000' } }, { click: 'Post' }];
    documents.push((await call_tool('sap_act', { steps })).match(/5\\d{9}/)[0]);
  }
  return documents;`;

test('only the flag offers code mode, and it lists four tools in place of the others', async () => {
  const [plain, sap] = await Promise.all([startDemo(), startCodeMode()]);
  expect((await plain.client.listTools()).tools.map(({ name }) => name)).not.toContain('execute');
  expect(await plain.call('execute', { code: 'return 1' })).toMatchObject({ isError: true });
  const { tools } = await sap.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['tags', 'search', 'get_schema', 'execute']);
  expect(tools.at(-1)?.annotations?.readOnlyHint).toBe(false);
  expect(sap.client.getInstructions()).toContain('execute');
  expect(await sap.snapshot()).toContain('SAP Easy Access');
});

test('tools are found by words, tags and name', async () => {
  const sap = await startCodeMode({ flags: ['--tools', 'core'] });
  const text = async (name: string, args = {}) => (await sap.call(name, args)).text;
  expect(await text('tags')).toMatch(/^- core \(\d+ tools\)\n- read \(\d+ tools\)\n- write/m);
  expect(await text('tags', { detail: 'full' })).toMatch(/- write .*sap_act/);
  expect(await text('search', { query: 'screenshots', limit: 1, tags: null })).toMatch(
    /^1 of \d+ matching tools:\n\n### sap_screenshot\n[^]*- inline: boolean \(default true\)/,
  );
  expect(await text('search', { query: 'sap_table', detail: 'brief' })).toMatch(/:\n\n- sap_table: /);
  const findsAct = async (tag: string) =>
    (await text('search', { query: 'steps', tags: [tag], detail: 'brief' })).includes('- sap_act:');
  expect([await findsAct('write'), await findsAct('read')]).toEqual([true, false]);
  expect(await text('search', { query: 'xylophone' })).toContain('No tool matches');
  expect(await text('get_schema', { tools: ['sap_job', 'sap_nothing'] })).toMatch(
    /- action: "status" \| "wait" \| "cancel" \(default "status"\)\n\nNot found: sap_nothing$/,
  );
  expect(await sap.json('get_schema', { tools: ['sap_act'], detail: 'full' })).toMatchObject([
    { name: 'sap_act', inputSchema: { required: ['steps'] } },
  ]);
});

test('a script gets text or objects from tools, and returns any value', async () => {
  const sap = await startCodeMode();
  const lookUp = act(...openMaterial('MM03'), { read: ['Description'] });
  expect((await sap.execute(`return (await ${lookUp}).match(/Description = "(.*)"/)[1] // done`)).text).toBe(
    'High-Grade Steel Plate 10mm',
  );
  const both = "Promise.all([call_tool('sap_list_connections'), call_tool('sap_snapshot', { scope: undefined })])";
  expect((await sap.execute(`return (await ${both}).map((result) => typeof result)`)).text).toBe('["object","string"]');
  expect((await sap.execute("return { sums: new Map([['€😀', 2n]]), keys: new Set([1]) }")).text).toBe(
    '{"sums":{"€😀":"2"},"keys":[1]}',
  );
  expect((await sap.execute("console.log('hello'); globalThis.kept = 1")).text).toContain('returned nothing');
  const reach = 'return [typeof kept, typeof process, typeof require, typeof fetch, typeof setTimeout].join()';
  expect((await sap.execute(reach)).text).toBe(Array(5).fill('undefined').join());
});

test('a slip in a script is named, and nothing runs on a false belief', async () => {
  const sap = await startCodeMode({ person: approves });
  const open = act({ transaction: 'MM03' });
  expect(await sap.failure('const a = 1;\nreturn a.b.c')).toMatch(/^Line 2: TypeError[^]*No tool was called/);
  expect(await sap.failure('for row in rows:\n  pass')).toMatch(/SyntaxError[^]*JavaScript/);
  expect(await sap.failure('await new Promise(() => {})')).toContain('nothing will settle');
  expect(await sap.failure(`[1, 2].forEach(async () => await ${open})`)).toContain('without awaiting sap_act');
  expect(await sap.failure("await call_tool('sap_act', { steps: [{ set: { Material: {}.typo } }] })")).toContain(
    '"Material" is undefined',
  );
  expect(await sap.failure("await call_tool('execute', { code: '' })")).toContain('cannot start another');
  expect(sap.log().actions).toEqual([]);

  const forgotAwait = `await ${act(...CHANGE)}; ${act({ set: { Nonsense: 'x' } })}; await ${act(SAVE)}`;
  expect(await sap.failure(forgotAwait)).toMatch(/sap_act was not run, because[^]*Nonsense[^]*Calls made: 2/);
  expect(sap.questions).toEqual([]);
  expect((await sap.execute("return call_tool('sap_nothing').catch((error) => error.message)")).text).toContain(
    'There is no tool sap_nothing',
  );
});

test("a classic write's soft failure stops the calls queued behind it, and a read's does not", async () => {
  const sap = await startCodeMode({ person: approves });
  await sap.act(...CHANGE);
  const read = "call_tool('sap_read_field', { field_id: 'wnd[0]/usr/txtNONE' })";
  const write = "call_tool('sap_set_field', { field_id: 'wnd[0]/usr/txtNONE', value: 'x' })";
  expect(JSON.parse((await sap.execute(`return Promise.all([${read}, ${read}, ${write}])`)).text)).toMatchObject(
    Array(3).fill({ error: expect.stringContaining('not found') }),
  );
  expect(await sap.failure(`await Promise.all([${write}, call_tool('sap_send_key', { key: 'Save' })])`)).toMatch(
    /sap_send_key was not run[^]*sap_set_field \(failed\)/,
  );
  expect(sap.questions).toEqual([]);
});

test('the limits hold, even against a script that catches errors, and the server goes on', async () => {
  const sap = await startCodeMode({ env: { NODE_OPTIONS: '--max-old-space-size=192' } });
  for (const endless of ['for (;;) try { for (;;); } catch {}', 'for (;;) await 0', "/(a+)+b/.test('a'.repeat(60))"])
    expect(await sap.failure(endless, { seconds: 0.2 })).toContain('after running for 0.2 s');
  for (const item of ['new Uint8Array(1e7)', "{ text: 'x'.repeat(1000) + all.length }"])
    expect(await sap.failure(`const all = []; for (;;) all.push(${item})`)).toContain('100 MB of memory');
  expect(await sap.failure('const dive = () => dive() + 1; dive()')).toContain('stack overflow');
  expect(await sap.failure("return 'x'.repeat(200000)")).toContain('the limit is 100000');
  expect(await sap.failure("await call_tool('tags', { detail: 'x'.repeat(2e6) })")).toContain('arguments are limited');
  expect(await sap.failure("for (;;) await call_tool('tags').catch(() => {})")).toMatch(
    /limit of 200 calls[^]*Calls made: 200\./,
  );
  expect((await sap.execute('return 6 * 7')).text).toBe('42');
});

test('a profile applies to inner calls and to what is found', async () => {
  const sap = await startCodeMode({ flags: ['--profile', 'exploration'] });
  expect(await sap.failure(`await ${act({ transaction: 'MM03' })}`)).toContain('exploration profile');
  expect((await sap.call('get_schema', { tools: ['sap_act'] })).text).toBe('Not found: sap_act');
  expect(sap.log().actions).toEqual([]);
});

test('each inner call has its own line in the audit log', async () => {
  const sap = await startCodeMode({ flags: ['--audit-log', 'audit.jsonl'] });
  await sap.failure(`await ${act({ transaction: 'MM03' })}; await ${act({ transaction: 'SU01' })}`);
  const lines = readFileSync(join(sap.folder, 'audit.jsonl'), 'utf8').trim().split('\n');
  const calls = lines.map((line) => JSON.parse(line)).filter(({ event }) => event === 'tool_call');
  expect(calls.map(({ tool, status }) => `${tool} ${status}`)).toEqual([
    'sap_act ok',
    'sap_act error',
    'execute error',
  ]);
});

test("waiting for SAP or for the person is not the script's time", async () => {
  const sap = await startCodeMode({ person: approves, thinkMs: 2100, switches: { 'round-trip-ms': 550 } });
  expect((await sap.execute(`return ${act(...CHANGE, SAVE)}`, { seconds: 2 })).text).toContain('MAT-001 changed');
});

test('a cancelled script makes no further call', async () => {
  const cancellation = new AbortController();
  const sap = await startCodeMode({ person: () => (cancellation.abort(), true), flags: ['--debug'] });
  const script = `await ${act(...CHANGE, SAVE)}.catch(() => {}); await call_tool('tags'); for (;;);`;
  await expect(sap.execute(script, {}, { signal: cancellation.signal })).rejects.toThrow();
  await vi.waitFor(() => expect(sap.stderr()).toMatch(/"tool":"execute"/), 30_000);
  expect(sap.stderr()).not.toContain('"tool":"tags"');
  expect(sap.log().commits).toEqual([]);
});

describe.each(ERAS)('with a %s client', (era) => {
  test('a script parks at each question and goes on where it was', async () => {
    const sap = await startCodeMode({ era, person: approves });
    expect((await sap.execute(POST_TWO)).text).toBe('["5000000001","5000000002"]');
    expect(sap.questions).toHaveLength(2);
    expect(sap.log().commits).toHaveLength(2);
    expect(sap.log().actions.filter(({ member }) => member === 'StartTransaction')).toHaveLength(1);
  });

  test('a no ends the script, which reports what was posted before', async () => {
    const sap = await startCodeMode({ era, person: (question) => question.includes('MAT-001') });
    expect(await sap.failure(POST_TWO)).toMatch(/declined by user[^]*not undone[^]*Call 2, sap_act: .*5000000001/);
    expect(sap.log().commits).toHaveLength(1);
  });
});
