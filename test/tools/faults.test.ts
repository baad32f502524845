import { expect, test, vi } from 'vitest';
import { MATERIAL_LOOKUP } from '../../scripts/client.ts';
import { approves, readLog, SERVER, scratchFolder, startDemo, startServer } from '../support/server.ts';
import { VENDOR_ITEMS } from '../support/steps.ts';

const POSTING = [
  { transaction: 'MIGO' },
  { set: { Material: 'MAT-001', Quantity: 5, Plant: '1000' } },
  { click: 'Post' },
];
const SHORT_DEADLINE = ['--bridge-timeout', '0.5'];

test.each(['crash', 'drop', 'close', 'hang'])(
  'a posting followed by a %s is one document, with its outcome unknown',
  async (fault) => {
    const sap = await startDemo({ person: approves, switches: { [fault]: 'btn[23].Press' }, flags: SHORT_DEADLINE });
    expect(await sap.act(...POSTING, ...POSTING)).toMatchObject({
      isError: true,
      text: expect.stringMatching(/step 3.*\nOutcome unknown/),
    });
    expect(sap.log().commits).toHaveLength(1);
  },
);

test('a hung session names the likely cause and is set aside alone, until it is attached again', async () => {
  const sap = await startDemo({ switches: { hang: 'StartTransaction', host: 'both' }, flags: SHORT_DEADLINE });
  await sap.call('sap_connect_existing', { system: 'DEV' });
  expect((await sap.act({ transaction: 'MM03' })).text).toContain('Windows dialog');
  expect(await sap.snapshot()).toContain('still not answered');
  expect((await sap.json('sap_list_connections')).connections).toHaveLength(2);
  for (const system of ['PRD', 'DEV']) {
    await sap.call('sap_connect_existing', { system });
    expect((await sap.act(...MATERIAL_LOOKUP)).isError).toBe(false);
  }
});

test('a session that is busy past the deadline is waited for', async () => {
  const sap = await startDemo({
    person: approves,
    switches: { slow: 'btn[23].Press', 'slow-ms': 1800 },
    flags: SHORT_DEADLINE,
  });
  expect(await sap.act(...POSTING)).toMatchObject({ isError: false, text: expect.stringContaining('5000000001') });
});

test.each(['busy', 'reject'])('a %s press posts once, and its message is in the result', async (fault) => {
  const sap = await startDemo({ person: approves, switches: { [fault]: 'btn[23].Press' } });
  expect((await sap.act(...POSTING)).text).toMatch(/3\. click Post → S .*5000000001/);
  expect(sap.log().commits).toHaveLength(1);
});

test('after a crash inside GetObjectTree, screens are read element by element', async () => {
  const sap = await startDemo({ switches: { crash: 'GetObjectTree' } });
  expect((await sap.act(...MATERIAL_LOOKUP)).text).toContain('High-Grade Steel Plate 10mm');
  expect(sap.log().calls.at(-2)).toBeGreaterThan(500);
});

test('calls made at once take turns', async () => {
  const sap = await startDemo({ switches: { 'round-trip-ms': 20 } });
  const lookUp = (material) =>
    sap.act(MATERIAL_LOOKUP[0], { set: { Material: material } }, ...MATERIAL_LOOKUP.slice(2, 4), {
      read: ['Material'],
    });
  const materials = ['MAT-001', 'MAT-002', 'MAT-003'];
  const replies = await Promise.all(materials.map(lookUp));
  expect(replies.map(({ text }) => /read Material = "(.*)"/.exec(text)?.[1])).toEqual(materials);
});

test('a cancelled call runs no further step', async () => {
  const sap = await startDemo({ switches: { slow: 'StartTransaction', 'slow-ms': 700 } });
  const cancellation = new AbortController();
  const call = sap.call('sap_act', { steps: MATERIAL_LOOKUP }, { signal: cancellation.signal }).catch(() => {});
  await vi.waitFor(() => expect(sap.log().actions).toHaveLength(1), { timeout: 10_000, interval: 10 });
  cancellation.abort();
  await call;
  expect(await sap.snapshot()).toContain('Material = ""');
});

test.each(['SIGTERM', 'SIGKILL'])('the sidecar does not outlive a server ended by %s', async (signal) => {
  const folder = scratchFolder();
  const announce = `data:text/javascript,import{writeFileSync}from'fs';writeFileSync('sap.jsonl',JSON.stringify({event:'action',pid:process.pid}))`;
  const sap = await startServer(
    ['--bridge-command', `"${process.execPath}" --import "${announce}" "${SERVER}" simulate`],
    { folder },
  );
  expect(await sap.snapshot()).toContain('SAP Easy Access');
  const { pid } = readLog(`${folder}/sap.jsonl`).actions[0];
  expect(process.kill(pid, 0)).toBe(true);
  process.kill(sap.pid, signal);
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), { timeout: 20_000 });
});

test('with a question that cannot be read, Yes and No both ask, and Cancel does not', async () => {
  const sap = await startDemo({ person: () => sap.questions.length === 1 });
  await sap.act({ transaction: 'ZPOST' }, { click: 'Edit > Reverse' });
  for (const click of ['Yes', 'No']) {
    expect((await sap.act({ click })).text).toContain('declined by user');
    expect(sap.questions.at(-1)).toContain('cannot be read');
  }
  expect((await sap.act({ key: 'Cancel' })).isError).toBe(false);
  expect(sap.questions).toHaveLength(3);
  expect(sap.log().commits).toEqual([]);
});

test('after a dropped link, the session information that SAP GUI still has is not shown', async () => {
  const sap = await startDemo({ switches: { drop: 'StartTransaction', host: 'both' } });
  await sap.call('sap_connect_existing', { system: 'DEV' });
  await sap.act({ transaction: 'MM03' });
  expect((await sap.call('sap_snapshot')).isError).toBe(true);
  expect((await sap.call('sap_connect_existing', { system: 'DEV' })).isError).toBe(true);
});

test('a page of a grid that takes longer than the deadline on a slow desktop is no hang', async () => {
  const sap = await startDemo({ switches: { items: 160, 'call-ms': 3 }, flags: ['--bridge-timeout', '6'] });
  await sap.act(...VENDOR_ITEMS);
  expect((await sap.call('sap_table', { file: `${sap.folder}/items.csv` })).text).toContain('160 read of 160');
});
