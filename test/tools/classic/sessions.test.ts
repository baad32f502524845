import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { startClassic, withClassic } from '../../support/classic.ts';
import { line, mainWindow, part, popup, startScene } from '../../support/scenes.ts';
import { approves } from '../../support/server.ts';
import { startSharedDesktop } from '../../support/shared-desktop.ts';

const ENTRY = { system_description: 'D01 - Development System' };
const env = { SAP_USER: 'DEMO', SAP_PASSWORD: 'demo-password', SAP_CLIENT: '100' };
const POST = { button_id: 'wnd[0]/tbar[1]/btn[23]' };
const SHORT_DEADLINE = ['--bridge-timeout', '0.5'];
const transactions = async (sap) =>
  (await sap.json('sap_list_connections')).connections.map(({ sessions }) =>
    sessions.map(({ transaction }) => transaction),
  );
const failure = (text: string) => ({ isError: true, text: expect.stringContaining(text) });

describe('/o', () => {
  test('finds a window that is late and unfocused, and disconnecting closes only what we opened', async () => {
    const sap = await startClassic('8.10', {
      env,
      switches: { 'window-ms': 5000, 'active-session': 'oldest', start: 'VA03' },
    });
    await sap.call('sap_connect', ENTRY);
    const result = await sap.start('/oMM03');
    expect(result).toMatchObject({ transaction: 'MM03', new_session_bound: true, screen: { transaction: 'MM03' } });
    expect(result.screen.new_sessions).toBeUndefined();
    expect(await sap.json('sap_get_session_info')).toMatchObject({ transaction: 'MM03', session_number: 2 });
    expect(await transactions(sap)).toEqual([['VA03'], ['SESSION_MANAGER', 'MM03']]);
    expect(await sap.json('sap_disconnect')).toMatchObject({ action: 'closed', closed_sessions: 2 });
    expect(await transactions(sap)).toEqual([['VA03']]);
    expect(await sap.call('sap_get_screen_info')).toMatchObject(failure('Not connected'));
  });

  test("does not take the user's new window for its own, and leaves an attached logon's windows open", async () => {
    const sap = withClassic(await startSharedDesktop({ switches: { 'window-ms': '500' } }));
    await sap.call('sap_connect_existing');
    await sap.user.call(undefined, 'CreateSession');
    expect((await sap.start('/oMM03')).screen.transaction).toBe('MM03');
    expect(await sap.json('sap_disconnect')).toMatchObject({ action: 'detached' });
    expect(await transactions(sap)).toEqual([['SESSION_MANAGER', 'SESSION_MANAGER', 'MM03']]);
  });

  test('does not take a window that the user opens in another transaction', async () => {
    const sap = withClassic(await startSharedDesktop({ switches: { 'window-ms': '2000' } }));
    await sap.call('sap_connect_existing');
    await sap.user.call(undefined, 'SendCommand', '/oVA03');
    await delay(700);
    expect((await sap.start('/oMM03')).screen.transaction).toBe('MM03');
  });

  test('says so when SAP allows no further session', async () => {
    const sap = await startClassic('8.10', { switches: { sessions: 6 } });
    await sap.call('sap_connect_existing');
    expect(await sap.start('/oMM03')).toMatchObject({
      new_session_bound: false,
      error: expect.stringContaining('Maximum number'),
    });
  });
});

describe('calls sent together', () => {
  test('run in the session that the call before them attaches', async () => {
    const sap = await startClassic('8.10', { switches: { host: 'both' } });
    await sap.call('sap_connect_existing', { system: 'PRD' });
    await Promise.all([
      sap.start('ME2M'),
      sap.call('sap_connect_existing', { system: 'DEV' }),
      sap.start('MM02'),
      sap.start('/oMM03'),
      sap.start('VA03'),
    ]);
    expect(await transactions(sap)).toEqual([['MM02', 'VA03'], ['ME2M']]);
  });

  test.each([
    ['sap_connect_existing', { system: 'QAS' }],
    ['sap_execute_transaction', { tcode: '/oMM03' }],
  ])('do not run in the old session when %s fails', async (name, args) => {
    // SAP GUI is slow, so that the first call is still under way when the second arrives.
    const sap = await startClassic('8.10', { switches: { sessions: 6, 'call-ms': 5 } });
    await sap.call('sap_connect_existing');
    const [, late] = await Promise.all([sap.call(name, args), sap.call('sap_execute_transaction', { tcode: 'MM02' })]);
    expect(late).toMatchObject(failure('Nothing was done'));
    expect((await sap.json('sap_get_screen_info')).transaction).toBe('SESSION_MANAGER');
  });
});

test("work does not move to the user's window that gets a closed session's number", async () => {
  const sap = withClassic(await startSharedDesktop());
  await sap.start('/oMM03');
  await sap.user.call(undefined, 'SendCommand', '/i2');
  expect(await sap.call('sap_get_screen_info')).toMatchObject(failure('has been closed'));
  await sap.user.call(undefined, 'SendCommand', '/oVA03');
  await vi.waitFor(async () => expect(await transactions(sap)).toEqual([['SESSION_MANAGER', 'VA03']]), 10_000);
  expect(await sap.call('sap_execute_transaction', { tcode: 'MM02' })).toMatchObject(failure('has been closed'));
  expect(await sap.json('sap_connect_existing', { session_index: 1 })).toMatchObject({ transaction: 'VA03' });
});

test('a session that appears is reported once', async () => {
  const sap = withClassic(await startSharedDesktop());
  await sap.call('sap_connect_existing');
  await sap.user.call(undefined, 'SendCommand', '/oVA03');
  await vi.waitFor(async () => expect((await transactions(sap))[0]).toHaveLength(2), { timeout: 10_000 });
  expect((await sap.json('sap_get_screen_info')).new_sessions).toMatchObject([
    { session_id: '/app/con[0]/ses[1]', transaction: 'VA03' },
  ]);
  expect((await sap.json('sap_get_screen_info')).new_sessions).toBeUndefined();
});

test('the multiple-logon dialog keeps other logons, also after single sign-on', async () => {
  const choices = [1, 2, 3].flatMap((n) =>
    line(n, part(`radMULTI_LOGON_OPT${n}`, `Option ${n}`, { Selected: n === 3 })),
  );
  const sap = await startScene(
    [mainWindow([]), popup(1, 'License', choices)],
    { program: 'SAPMSYST', screen: 500 },
    { switches: { sso: 'on' } },
  );
  await sap.call('sap_connect', ENTRY);
  expect(sap.log().actions.slice(1)).toMatchObject([
    { id: 'wnd[1]/usr/radMULTI_LOGON_OPT2', member: 'Select' },
    { id: 'wnd[1]', args: [0] },
  ]);
});

test.each(['close', 'drop'])('after a %s, nothing comes from a cache or from the other system', async (fault) => {
  const sap = await startClassic('8.10', { switches: { host: 'both', [fault]: 'StartTransaction' } });
  await sap.call('sap_connect_existing', { system: 'DEV' });
  expect((await sap.call('sap_execute_transaction', { tcode: 'MM03' })).isError).toBe(true);
  for (const name of ['sap_get_session_info', 'sap_get_screen_info', 'sap_get_popup_window'])
    expect(await sap.call(name), name).toMatchObject(failure('sap_connect_existing'));
  if (fault === 'close')
    expect(await sap.json('sap_disconnect')).toEqual({ released: true, was_connected: false, action: 'none' });
  expect((await sap.call('sap_get_session_info')).isError).toBe(true);
});

describe('a press that posts', () => {
  const post = async (switches) => {
    const sap = await startClassic('8.10', { person: approves, switches, flags: SHORT_DEADLINE });
    await sap.start('MIGO');
    const values = { 'ctxtGOITEM-MATNR': 'MAT-001', 'txtGOITEM-ERFMG': '5', 'ctxtGOITEM-WERKS': '1000' };
    for (const [field, value] of Object.entries(values)) await sap.set(await sap.idOf(`/${field}`), value);
    const reply = await sap.call('sap_press_button', POST);
    expect(sap.log().commits).toHaveLength(1);
    return reply;
  };

  test.each(['crash', 'drop', 'close', 'hang'])('and is followed by a %s has an unknown outcome', async (fault) => {
    expect(await post({ [fault]: 'btn[23].Press' })).toMatchObject(failure('Outcome unknown'));
  });

  test.each(['busy', 'reject', 'slow'])('and is %s gives its message', async (fault) => {
    const reply = await post({ [fault]: 'btn[23].Press', 'slow-ms': 1500 });
    expect(JSON.parse(reply.text).screen.message).toContain('5000000001');
  });
});

test('a hung call names the likely cause, and the other session goes on although Item(0) raises', async () => {
  const switches = { hang: 'StartTransaction', host: 'both', 'collection-item': 'raises' };
  const sap = await startClassic('7.60', { switches, flags: SHORT_DEADLINE });
  await sap.call('sap_connect_existing', { system: 'DEV' });
  expect(await sap.call('sap_execute_transaction', { tcode: 'MM03' })).toMatchObject(failure('Windows dialog'));
  await sap.call('sap_connect_existing', { system: 'PRD' });
  await sap.start('MIGO');
  const combobox_id = await sap.idOf('cmbGODYNPRO-ACTION');
  expect((await sap.json('sap_get_combobox_entries', { combobox_id })).entries).toContainEqual(
    expect.objectContaining({ value: 'Goods Receipt' }),
  );
});
