import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startSapiom, writeFiles } from '../../support/sapiom-cloud/index.ts';
import { A, AGENT, API, configOf } from './support.ts';

const LINK = `${A}link`;

test("links by the agent's own name, creates only when told, and keeps the rest of sapiom.json", async () => {
  const { ok, error, cloud, folder } = await startSapiom();
  writeFiles(folder, { 'index.ts': AGENT, 'sapiom.json': '{"starterId":"default","mine":{"a":1}}' });
  expect(await error(LINK)).toMatchObject({ code: 'NOT_FOUND', message: expect.stringContaining('"invoices"') });
  expect(cloud.take()).toEqual([`GET ${API}/definitions`]);

  const linked = { definitionId: '101', name: 'invoices' };
  expect(await ok(LINK, { create: true })).toEqual(linked);
  expect(await ok(LINK, { name: 'invoices', create: true })).toEqual(linked);
  expect(cloud.take()).toEqual([
    `GET ${API}/definitions`,
    [`POST ${API}/definitions`, { name: 'invoices' }],
    `GET ${API}/definitions`,
  ]);
  const stored = { starterId: 'default', mine: { a: 1 }, ...linked };
  expect(readFileSync(join(folder, 'sapiom.json'), 'utf8')).toBe(`${JSON.stringify(stored, null, 2)}\n`);

  cloud.definitions.add('Month End', 'month-end');
  writeFiles(folder, { 'second project/notes.md': '' });
  expect(await ok(LINK, { dir: 'second project', name: 'month-end' })).toEqual({
    definitionId: '102',
    name: 'Month End',
  });
  expect(configOf(join(folder, 'second project')).definitionId).toBe('102');
});

test('creates nothing that it could not note down', async () => {
  const { error, cloud, folder } = await startSapiom();
  expect(await error(LINK, { create: true })).toMatchObject({
    code: 'NAME_REQUIRED',
    message: expect.stringContaining('index.ts'),
  });
  expect((await error(LINK, { dir: 'absent', name: 'a', create: true })).code).toBe('NOT_FOUND');
  writeFiles(folder, { 'sapiom.json': '{"name": ' });
  expect((await error(LINK, { name: 'a', create: true })).code).toBe('BAD_CONFIG');
  expect(readFileSync(join(folder, 'sapiom.json'), 'utf8')).toBe('{"name": ');
  expect(cloud.take()).toEqual([]);
});
