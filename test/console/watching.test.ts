import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHANGE, MIGO, receipt, soon, withConsole } from '../support/console.ts';
import { startHttpDemo } from '../support/http.ts';
import { auditLog, withPolicy } from '../support/policy.ts';
import { ERAS, scratchFolder } from '../support/server.ts';
import { startSharedDesktop } from '../support/shared-desktop.ts';
import { openMaterial } from '../support/steps.ts';

const STOPPED = { isError: true, text: expect.stringContaining('The user pressed Stop') };
const ITEMS = '*FBL1N KD_BUKRS-LOW=1000';

test('the screen is shown masked, follows the user, and is withheld in a blocked transaction', async () => {
  const sap = await withConsole({ flags: ['--console', ...withPolicy({ mask: ['MAKTX'] })] }, startSharedDesktop);
  const page = await sap.visit();
  await sap.act(...openMaterial('MM03'));
  const shown = await page.screen(/MAT-001/);
  expect(shown.place).toBe('DEV/100 · DEMO · MM03');
  expect(Buffer.from(shown.picture, 'base64')).toEqual((await sap.call('sap_screenshot')).image);
  expect(page.received.join()).not.toContain('Steel Plate');

  await sap.user.call(undefined, 'StartTransaction', 'SU01');
  expect(await page.screen(/blocked/)).toEqual({ client: 'test', problem: expect.any(String) });
});

test('an export that is watched sends SAP the same actions and writes the same file', async () => {
  const exported = async (flags: string[]) => {
    const switches = { items: 300, 'call-ms': 1, 'grid-memory': 'evicts', export: 'absent', start: ITEMS };
    const sap = await withConsole({ switches, flags: [...flags, '--output-dir', '.'] });
    const page = flags.length > 0 ? await sap.visit() : undefined;
    const exporting = sap.call('sap_table', { file: 'a.csv' });
    if (page) await soon(() => page.state.screens?.[0]?.picture && page.state.activities?.[0]?.state === 'running');
    await exporting;
    return [readFileSync(join(sap.folder, 'a.csv'), 'utf8'), sap.log().actions];
  };
  const [watched, alone] = await Promise.all([exported(['--console']), exported([])]);
  expect(watched).toEqual(alone);
});

test('a recording holds none of its reads', async () => {
  const sap = await withConsole({ flags: ['--console', '--record', join(scratchFolder(), 'r.jsonl')] });
  const page = await sap.visit();
  await sap.snapshot();
  expect((await page.screen(/recording/)).picture).toBeUndefined();
});

test('Stop ends a job and refuses every call, until a person resumes on a page', async () => {
  const audit = auditLog();
  const sap = await withConsole({
    switches: { items: 20_000, 'call-ms': 1, start: ITEMS },
    flags: ['--console', '--job-after', '1', '--output-dir', 'out', ...audit.flags],
  });
  const page = await sap.visit();
  await sap.call('sap_table', { file: 'a.csv' });
  await soon(() => page.state.activities?.some(({ job, progress }) => job && progress));
  expect(page.state.activities).toMatchObject([{ job: 'job-1', state: 'running', progress: { total: 20_014 } }]);

  page.send({ type: 'stop' });
  await soon(() => page.state.activities?.[0]?.state === 'cancelled');
  expect(await sap.call('sap_job', { action: 'wait' })).toMatchObject(STOPPED);
  expect(readdirSync(join(sap.folder, 'out'))).toEqual([]);
  const { actions } = sap.log();
  page.socket.close();
  await page.closed;
  expect(await sap.act(MIGO)).toMatchObject(STOPPED);
  expect(await sap.call('sap_execute_transaction', { tcode: 'MM03' })).toMatchObject(STOPPED);
  expect(await sap.call('sap_connect', { system_description: 'P01 - Production' })).toMatchObject(STOPPED);
  expect(sap.log().actions).toEqual(actions);

  const reopened = await sap.visit(2);
  await soon(() => reopened.state.isStopped);
  reopened.send({ type: 'resume' });
  await reopened.settled();
  expect((await sap.act(MIGO)).text).not.toContain('Stop');
  await soon(() => audit.entries('stop').length === 1 && audit.entries('resume').length === 1);
});

test('Stop ends a script that swallows its errors, and Resume does not revive it', async () => {
  const sap = await withConsole({ flags: ['--code-mode'] });
  const steps = JSON.stringify([MIGO, ...receipt('MAT-001')]);
  const running = sap.call('execute', {
    code: `for (;;) try { await call_tool('sap_act', { steps: ${steps} }); } catch {}`,
  });
  const page = await sap.visit();
  const { id } = await page.question();
  const { actions } = sap.log();
  for (const message of [{ type: 'stop' }, { type: 'resume' }, { type: 'answer', id, approved: true }])
    page.send(message);
  expect(await running).toMatchObject(STOPPED);
  expect(sap.log().actions).toEqual(actions);
});

test('HTTP clients share one page, each with its own screen and question', async () => {
  const server = await withConsole({ switches: { sessions: 2 } }, startHttpDemo);
  const clients = [];
  for (const [session_index, era] of ERAS.entries()) {
    clients.push(await server.connect({ era, name: 'editor' }));
    await clients[session_index].call('sap_connect_existing', { session_index });
  }
  const [saving, posting] = [clients[0].act(...CHANGE), clients[1].act(MIGO, ...receipt('MAT-002'))];
  const page = await server.visit();
  await soon(() => page.state.questions?.length === 2);
  await soon(() => /MM02.*MIGO/.test(page.state.screens?.map(({ place }) => place).join() ?? ''));
  expect(page.state.screens?.map(({ client }) => client)).toEqual(['editor', 'editor (2)']);
  for (const { id, client } of page.state.questions)
    page.send({ type: 'answer', id, approved: client === 'editor (2)' });
  expect([(await saving).isError, (await posting).isError]).toEqual([true, false]);
  expect([server.log().commits, server.links().length]).toMatchObject([[{ transaction: 'MIGO' }], 1]);

  await clients[0].transport.terminateSession();
  await soon(() => page.state.screens?.length === 1);
});
