import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { startSapiom } from '../support/sapiom-cloud/index.ts';
import { A, configOf } from './cloud/support.ts';
import CONTRACT from './contract.json' with { type: 'json' };

/** Optional parameters that @sapiom/mcp does not list. */
const ADDED = { [`${A}run_local`]: ['signals'], [`${A}emit_event`]: ['id'], sapiom_dev_map: ['format', 'steps'] };

const CLOUD_WRITES = {
  sapiom_send_feedback: { message: 'a' },
  [`${A}link`]: {},
  [`${A}clone`]: { dir: 'a' },
  [`${A}deploy`]: {},
  [`${A}run`]: { input: 3 },
  [`${A}signal`]: { executionId: '1', name: 'a', correlationId: 'b' },
  [`${A}emit_event`]: { type: 'a', payload: 3 },
  [`${A}schedule`]: { definition: 'a', kind: 'webhook' },
  [`${A}schedule_cancel`]: { scheduleId: '' },
  [`${A}schedule_secret`]: { scheduleId: '1', action: 'rotate' },
  sapiom_dev_sandbox_preview: {},
  sapiom_dev_app_publish: { slug: 'a', name: 'a' },
  sapiom_dev_app_settings: {},
  sapiom_dev_app_delete: { confirm: false },
};
const CLOUD_READS = { [`${A}inspect`]: { buildRunId: '1' }, [`${A}schedule_inspect`]: {}, sapiom_dev_app_list: {} };
/** What a client that may only look can still call. The map then loads no project code. */
const OPEN = [
  ...Object.keys(CLOUD_READS),
  'sapiom_authenticate',
  'sapiom_status',
  'sapiom_logout',
  `${A}cron_preview`,
  'sapiom_dev_sandbox_check',
  'sapiom_dev_map',
];

interface Schema {
  type?: string | string[];
  enum?: string[];
  items?: Schema;
  anyOf?: Schema[];
}

function typeOf({ type = 'any', anyOf, items, enum: values = items?.enum }: Schema): string {
  if (anyOf) return anyOf.map(typeOf).join('|');
  return (items ? `${String(items.type)}[]` : [type].flat().join('|')) + (values ? `(${values.join('|')})` : '');
}

test('lists the 27 tools of @sapiom/mcp with their parameters, in under 3,000 tokens', async () => {
  const { tools } = await (await startSapiom()).client.listTools();
  const listed = tools.map(({ name, inputSchema: { properties = {}, required = [] } }) => {
    const parameters = Object.entries(properties)
      .filter(([key]) => required.includes(key) || !ADDED[name]?.includes(key))
      .map(([key, schema]) => `${key}${required.includes(key) ? '' : '?'}:${typeOf(schema as Schema)}`);
    return [name, parameters.sort()];
  });
  const expected = Object.entries(CONTRACT).map(([name, text]) => [name, text.split(' ').filter(Boolean).sort()]);
  expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(expected));
  expect(tools).toHaveLength(27);
  expect(encode(JSON.stringify(tools)).length).toBeLessThan(3000);
});

test('signed out is the first thing that a networked tool says, and the key is read anew each call', async () => {
  const { call, ok, error, cloud, credentialsFile } = await startSapiom();
  const signedIn = readFileSync(credentialsFile);
  await call('sapiom_logout');
  for (const [name, args] of Object.entries({ ...CLOUD_WRITES, ...CLOUD_READS })) {
    expect([name, (await error(name, args)).code]).toEqual([name, 'NOT_AUTHENTICATED']);
  }
  writeFileSync(credentialsFile, '{');
  expect((await error(`${A}inspect`)).code).toBe('NOT_AUTHENTICATED');
  expect(cloud.take()).toEqual([]);
  writeFileSync(credentialsFile, signedIn);
  expect(await ok(`${A}inspect`)).toEqual([]);
});

test('a misspelt argument is refused, where dropping it would act on the working directory', async () => {
  const { call, cloud } = await startSapiom();
  for (const name of Object.keys(CONTRACT).filter((name) => CONTRACT[name] !== '')) {
    const { text } = await call(name, { ...CLOUD_WRITES[name], directory: 'site' });
    expect([name, text]).toEqual([name, expect.stringContaining('Unrecognized key: "directory"')]);
  }
  expect(cloud.take()).toEqual([]);
});

test('~ in dir is the home folder', async () => {
  const { ok, home, folder } = await startSapiom();
  expect((await ok(`${A}scaffold`, { dir: '~/greeter' })).targetDir).toBe(join(home, 'greeter'));
  await ok(`${A}link`, { dir: '~/greeter', name: 'greeter', create: true });
  expect(configOf(join(home, 'greeter')).definitionId).toBe('101');
  expect(existsSync(join(folder, '~'))).toBe(false);
});

test.each([
  ['--read-only', OPEN],
  ['--profile=exploration', OPEN],
  ['--profile=analyst', [...OPEN, 'sapiom_dev_sandbox_configure']],
])('%s refuses what runs project code or changes the cloud', async (flag, open) => {
  const { call, ok, cloud } = await startSapiom({ flags: [flag] });
  expect(await ok(`${A}inspect`)).toEqual([]);
  const allowed = [];
  const others = Object.keys(CONTRACT).filter((name) => name !== 'sapiom_logout');
  for (const name of [...others, 'sapiom_logout']) {
    const { isError, text } = await call(name, CLOUD_WRITES[name]);
    if (!isError || !/read-only|profile/.test(text)) allowed.push(name);
  }
  expect(allowed.sort()).toEqual(open.toSorted());
  expect(cloud.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});
