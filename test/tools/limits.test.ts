// Past a limit, a server with little memory refuses and goes on.
import { setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startHttpDemo } from '../support/http.ts';
import { startDemo } from '../support/server.ts';
import { openMaterial } from '../support/steps.ts';

const env = { NODE_OPTIONS: '--max-old-space-size=192' };
const GRID = 'wnd[0]/usr/cntlGRID1/shellcont/shell/shellcont[1]/shell';
const REPORT = [{ transaction: 'FBL1N' }, { set: { 'KD_BUKRS-LOW': '1000' } }, { key: 'F8' }];
const READ = { read: 'Material' };

const many = (length: number, item: (index: number) => unknown) => Array.from({ length }, (_, index) => item(index));
const keyed = (count: number, value: unknown) => Object.fromEntries(many(count, (index) => [`F${index}`, value]));
const text = (length: number) => 'x'.repeat(length);
const nested = (depth: number) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);
const act = (...steps: unknown[]) => ['sap_act', { steps }];

const PAST_A_LIMIT = [
  ['more than 100000 values', 'sap_act', { steps: many(1_000_000, () => []) }],
  ['more than 10000 keys', ...act({ set: keyed(10_001, 'x') })],
  ['more than 1000000 characters', 'sap_set_field', { field_id: 'wnd[0]/usr/txtA', value: text(1_000_001) }],
  ['more than 40 levels', ...act(nested(1000))],
  ['<=500 items', ...act(...many(501, () => READ))],
  ['<=500 items', ...act({ if: { popup: true }, else: many(501, () => READ) })],
  ['2000 steps', ...act(...many(5, () => ({ if: { popup: true }, else: many(400, () => READ) })))],
  ['<=5000 items', ...act({ append: { rows: many(5001, () => ({ A: 1 })) } })],
  ['<=5000 items', ...act({ set: { A: many(5001, String) } })],
  ['<=200000 characters', ...act({ set: { A: text(200_001) } })],
  ['<=100 characters', ...act({ set: { A: { decimal: '1'.repeat(101) } } })],
  ['<=1000 characters', ...act({ click: text(1001) })],
  ['<=200 characters', ...act({ transaction: text(201) })],
  ['1000 characters at most', 'sap_snapshot', { scope: text(1001) }],
  ['2000 characters a value', 'sap_table', { where: { A: [{ from: text(2001) }] } }],
  ['<=500 items', 'sap_table', { columns: many(501, String) }],
  ['<=50', 'sap_tree', { depth: 51 }],
  ['<=200 items', 'sap_screenshot', { mask: many(201, String) }],
  ['each name in it 255', 'sap_screenshot', { save_path: `${text(256)}.png` }],
  ['1000 characters at most', 'sap_screenshot', { save_path: `${'a/'.repeat(500)}a.png` }],
  ['1000 fields at most', 'sap_set_batch_fields', { fields: keyed(1001, 'x') }],
  ['10000 rows at most', 'sap_select_multiple_rows', { table_id: GRID, rows: many(10_001, Number) }],
  ['<=1000', 'sapiom_dev_agents_cron_preview', { cron: '* * * * *', count: 1001 }],
  ['<=2000 items', 'sapiom_dev_map', { agents: many(2001, (index) => ({ slug: `a${index}` })) }],
  // Just within the limits, and all of it wrong: the most that a schema has to complain of.
  ['Invalid input', ...act(...many(10, () => ({ set: keyed(9990, null) })))],
  ['Too big', ...act({ set: { A: many(99_000, () => null) } })],
  ['Too big', ...act(...many(99_000, () => ({})))],
  ['is not a key', ...act({ key: text(1_000_000) })],
] as [string, string, object][];

test('arguments past a limit are refused in few words, and nothing is done', { timeout: 180_000 }, async () => {
  const sap = await startDemo({ env, flags: ['--audit-log', 'audit.jsonl'] });
  for (const [cause, name, args] of PAST_A_LIMIT) {
    const { text, isError } = await sap.call(name, args);
    expect
      .soft({ name, isError, text: text.slice(-400) })
      .toEqual({ name, isError: true, text: expect.stringContaining(cause) });
    expect(text.length).toBeLessThan(8100);
  }
  expect(sap.log().actions).toEqual([]);
  expect(existsSync(join(sap.folder, 'a'))).toBe(false);
  expect(await sap.snapshot()).toContain('SAP Easy Access');
});

test('an error that quotes a huge input stays short, and keeps its cause and the steps that ran', async () => {
  const sap = await startDemo({ env, flags: ['--code-mode'] });
  const huge = '"😀\n'.repeat(45_000);
  await sap.act(...REPORT);
  const calls = [
    [/"error":.*is not a valid element ID.*"shortened":true/, 'sap_read_field', { field_id: huge }],
    [/"error":"No such columns/, 'sap_read_table', { table_id: GRID, columns: many(9000, (n) => `no${n}`).join() }],
    [
      /"failed":1000.*not a valid/,
      'sap_set_batch_fields',
      { fields: Object.fromEntries(many(1000, (n) => [text(3000 + n), ''])) },
    ],
    [/"code":"NO_ENTRY"/, 'sapiom_dev_agents_check', { dir: text(900_000) }],
    [/^There is no job[^]*There are no jobs/, 'sap_job', { id: huge }],
    [/^Line 1: xx[^]*No tool was called/, 'execute', { code: 'throw new Error("x".repeat(1e6))' }],
    [
      /^1\. transaction MM03\n.*\nThe expectation does not hold.*cut from/,
      ...act({ transaction: 'MM03' }, { expect: { values: { Material: huge } } }),
    ],
  ] as [RegExp, string, object][];
  for (const [cause, name, args] of calls) {
    const { text } = await sap.call(name, args);
    expect(text.length, name).toBeLessThanOrEqual(50_000);
    expect(text).toMatch(cause);
    expect(text).not.toMatch(/\p{Cs}/u);
    if (text.startsWith('{')) expect(JSON.parse(text).shortened).toBe(true);
  }
});

test('a result that would end the connection is an error that tells what ran', async () => {
  const sap = await startDemo();
  const opened = await sap.act(...openMaterial('MM02'), { click: 'Purchase order text' });
  const [, editor] = /(e\d+) .*\(editor\)/.exec(opened.text);
  await sap.act({ set: { [editor]: '東'.repeat(200_000) } });
  const { text, isError } = await sap.act(...many(20, () => ({ read: [editor] })));
  expect([isError, text.length <= 50_000]).toEqual([true, true]);
  expect(text).toMatch(/^The call was carried out.*10 MB.*\n1\. read[^]*\n20\. read/);
  expect((await sap.call('sap_snapshot')).isError).toBe(false);
});

test('the longest list in a where finds its rows, as text, numbers or dates', async () => {
  const sap = await startDemo({ env, switches: { items: 2000 } });
  await sap.act(...REPORT);
  const rows = async (where: object) =>
    (await sap.call('sap_table', { where, columns: ['BELNR', 'WRSHB'] })).text.split('\n\n')[1];
  const [, first = ''] = (await rows({})).split('\n');
  const others = (item: (index: number) => unknown) => many(4999, item);
  const lists = [
    { BELNR: [...others((index) => `X${index}`), first.split('\t')[0]] },
    { WRSHB: [...others((index) => 1e9 + index), -1234.56] },
    { WRSHB: [...others((index) => `${1e9 + index}.50`), '-1234.5600'] },
    { WRSHB: -1234.56, BLDAT: { exclude: others((index) => `${3000 + index}-01-01`) } },
  ];
  for (const where of lists) expect((await rows(where)).split('\n').slice(1)).toEqual([first]);
});

test('a client has 100 unfinished calls at most, and can still look at its jobs', async () => {
  const sap = await startDemo({ env, switches: { slow: 'GetObjectTree', 'slow-ms': 600_000 } });
  const giveUp = new AbortController();
  setMaxListeners(0, giveUp.signal);
  const waiting = many(100, () => sap.call('sap_get_screen_info', {}, { signal: giveUp.signal }).catch(() => {}));
  expect(await sap.snapshot()).toContain('100 calls and jobs that have not ended');
  expect((await sap.call('sap_job')).text).toBe('There are no jobs.');
  giveUp.abort();
  await Promise.all(waiting);
  await expect.poll(async () => (await sap.call('sap_get_workflow_guide')).text).toContain('takes: workflow');
});

test('a message of more than 10 MB on stdio ends the server, which says why', async () => {
  const sap = await startDemo({ env });
  await expect(sap.snapshot(text(10 * 2 ** 20))).rejects.toThrow(/closed/);
  expect(sap.stderr()).toContain('maximum size of 10485760 bytes');
});

test.each(['legacy', 'modern'] as const)('the largest HTTP bodies do not end the server (%s)', async (era) => {
  const sap = await (await startHttpDemo({ env })).connect({ era });
  await expect(sap.snapshot(text(8 * 2 ** 20))).rejects.toThrow('8 MB');
  expect((await sap.call('sap_act', { steps: many(1_000_000, () => ({ a: 1 })) })).text).toContain('100000 values');
  expect(await sap.snapshot()).toContain('SAP Easy Access');
});
