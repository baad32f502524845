import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder, startDemo, startServer } from '../support/server.ts';
import { startSharedDesktop } from '../support/shared-desktop.ts';

const ENTRY = { system_description: 'D01 - Development System' };
const env = { SAP_USER: 'DEMO', SAP_PASSWORD: 'demo-password', SAP_CLIENT: '100' };
const sessionCount = async (sap) =>
  (await sap.json('sap_list_connections')).connections.flatMap(({ sessions }) => sessions).length;
const passwordsTyped = (sap) => sap.log().actions.filter(({ id }) => id.includes('BCODE')).length;

test('with two engines open, nothing is attached until one is named', async () => {
  const sap = await startDemo({ switches: { host: 'both' } });
  expect((await sap.json('sap_list_connections')).connections).toMatchObject([
    { index: 0, host: 'saplogon', rot_entry: 'SAPGUI', sessions: [{ system: 'DEV', user: 'DEMO', client: '100' }] },
    { index: 1, host: 'sapguiserver', description: 'PRD (100)', sessions: [{ system: 'PRD' }] },
  ]);
  expect(await sap.snapshot()).toContain('Several SAP sessions are open');
  expect(await sap.json('sap_connect_existing', { system: 'prd/100' })).toMatchObject({
    system_name: 'PRD',
    chosen_by: 'named',
    sap_gui_version: '8.10 PL3',
  });
  expect(await sap.snapshot()).toMatch(/^PRD\/100/);
  expect(await sap.json('sap_connect_existing')).toMatchObject({ system_name: 'DEV', chosen_by: 'index' });
  expect((await sap.call('sap_connect_existing', { system: 'QAS' })).text).toMatch(/No session matches[^]*DEV[^]*PRD/);
  expect(await sap.json('sap_disconnect')).toEqual({ released: true, was_connected: true, action: 'detached' });
  expect(await sessionCount(sap)).toBe(2);
});

test('when the attached session closes, work does not move to the other system', async () => {
  const sap = await startSharedDesktop({ switches: { host: 'both' } });
  await sap.call('sap_connect_existing', { system: 'DEV' });
  await sap.user.call(undefined, 'SendCommand', '/nex').catch(() => {});
  for (const reply of [await sap.call('sap_snapshot'), await sap.act({ transaction: 'MM03' })]) {
    expect(reply).toMatchObject({ isError: true, text: expect.stringContaining('has been closed') });
  }
});

describe('sap_connect', () => {
  test('logs on, keeps the other logon, records no password, and closes only its own session', async () => {
    const folder = scratchFolder();
    const file = join(folder, 'recording.jsonl');
    writeFileSync(join(folder, '.env'), '\uFEFFSAP_USER=DEMO\r\nSAP_PASSWORD="demo-password"\r\n');
    const sap = await startDemo({ folder, flags: ['--record', file, '--debug'] });
    expect(await sap.json('sap_connect', ENTRY)).toMatchObject({ user: 'DEMO', transaction: 'SESSION_MANAGER' });
    expect(await sessionCount(sap)).toBe(2);
    expect(await sap.json('sap_disconnect')).toMatchObject({ action: 'closed', closed_sessions: 1 });
    expect(await sessionCount(sap)).toBe(1);
    expect(readFileSync(file, 'utf8')).toContain('RSYST-BCODE');
    expect(readFileSync(file, 'utf8') + sap.stderr()).not.toContain('demo-password');
  });

  test('never ends another logon', async () => {
    const sap = await startDemo({ env, switches: { 'multiple-logon': 'forbidden' } });
    expect((await sap.call('sap_connect', ENTRY)).text).toContain('logged on elsewhere');
    expect(await sessionCount(sap)).toBe(2);
  });

  test.each([
    ['demo-password # the one for tests', false],
    ['demo-password#2', true],
  ])('reads SAP_PASSWORD=%s in .env as a shell would', async (value, fails) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, '.env'), `SAP_USER=DEMO\nSAP_PASSWORD=${value}\n`);
    expect((await (await startDemo({ folder })).call('sap_connect', ENTRY)).isError).toBe(fails);
  });

  test('takes .env as it was at the start', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, '.env'), 'SAP_USER=DEMO\nSAP_PASSWORD=demo-password\n');
    const sap = await startServer(['--demo'], { folder });
    writeFileSync(join(folder, '.env'), 'SAP_USER=DDIC\nSAP_PASSWORD=other\n');
    expect(await sap.json('sap_connect', ENTRY)).toMatchObject({ user: 'DEMO' });
  });

  test('tries a wrong password once', async () => {
    const sap = await startDemo({ env: { ...env, SAP_PASSWORD: 'wrong' } });
    expect((await sap.call('sap_connect', ENTRY)).text).toContain('Logon failed');
    expect((await sap.call('sap_connect', ENTRY)).text).toContain('not tried again');
    expect(passwordsTyped(sap)).toBe(1);
  });

  test('a mistaken client or language does not use up the one try', async () => {
    const sap = await startDemo({ env });
    for (const mistake of [{ client: '1000' }, { language: 'English' }, { user: 'FIRST.LASTNAME' }])
      expect((await sap.call('sap_connect', { ...ENTRY, ...mistake })).text).toContain('Nothing was opened');
    expect(await sessionCount(sap)).toBe(1);
    expect((await sap.call('sap_connect', { ...ENTRY, client: '200' })).text).toContain('Logon failed');
    expect((await sap.call('sap_connect', { ...ENTRY, client: '200' })).text).toContain('failed on DEV/200');
    expect(await sap.json('sap_connect', { ...ENTRY, user: ' demo ' })).toMatchObject({ user: 'DEMO', client: '100' });
  });

  test("does not use the password for another user's name", async () => {
    const sap = await startDemo({ env });
    expect(await sap.json('sap_connect', { ...ENTRY, user: 'DDIC' })).toMatchObject({ program: 'SAPMSYST' });
    expect(passwordsTyped(sap)).toBe(0);
  });

  test.each([
    [[], 1],
    [['--detach-on-exit'], 2],
  ])('with the flags %j, the end of the server leaves %i sessions', async (flags, left) => {
    const sap = await startDemo({ env, flags });
    await sap.call('sap_connect', ENTRY);
    await sap.client.close();
    expect(2 - sap.log().actions.filter(({ member }) => member === 'CloseSession').length).toBe(left);
  });

  test('names an unknown entry', async () => {
    expect((await (await startDemo()).call('sap_connect', { system_description: 'D01' })).text).toContain(
      'no entry of that name',
    );
  });
});

describe('without SAP GUI, each tool says what is wrong and what to do', () => {
  const calls = {
    sap_snapshot: {},
    sap_screenshot: {},
    sap_act: { steps: [{ key: 'Enter' }] },
    sap_connect_existing: {},
    sap_connect: ENTRY,
  };
  const demo = (option: string) => ['--demo-option', option];
  const cases = [
    ['SAP Logon is closed', demo('host=none'), /not running.*start SAP Logon/],
    ['scripting is off in the client', demo('scripting=client-off'), /Accessibility & Scripting/],
    ['scripting is off on the server', demo('scripting=off'), /sapgui\/user_scripting/],
    ['the system refuses the sidecar at once', ['--bridge-command', 'package.json/x'], /could not be started/],
    ['the sidecar cannot start', ['--bridge-command', 'no-such-program'], /could not be started.*--bridge-command/],
    ...(process.platform === 'win32' ? [] : [['this is not Windows', [], /needs Windows.*--demo/]]),
  ];
  test.each(cases)('%s', async (_, flags, advice) => {
    const sap = await startServer(flags);
    for (const [name, args] of Object.entries(calls)) {
      expect(await sap.call(name, args), name).toMatchObject({ isError: true, text: expect.stringMatching(advice) });
    }
    expect((await sap.call('sap_list_connections')).text).toMatch(advice);
  });
});
