import { describe, expect, test } from 'vitest';
import { approves, declines, ERAS, startDemo } from '../support/server.ts';
import { ENTER, openMaterial, SAVE } from '../support/steps.ts';

const TEXT = 'wnd[0]/usr/txtZPOST-SGTXT';
const POSTCODE = 'wnd[0]/usr/txtZPOST-POSTCODE';
const CALLS = {
  transaction: ['sap_execute_transaction', { tcode: 'ZPOST' }],
  'transaction step': ['sap_act', { steps: [{ transaction: 'ZPOST' }] }],
  field: ['sap_set_field', { field_id: TEXT, value: 'One' }],
  'field step': ['sap_act', { steps: [{ set: { Text: 'One' } }] }],
  batch: ['sap_set_batch_fields', { fields: { [TEXT]: 'Two', [POSTCODE]: '69190' } }],
  'batch step': ['sap_act', { steps: [{ set: { Text: 'Two', Postcode: '69190' } }] }],
  focus: ['sap_set_focus', { element_id: TEXT }],
  read: ['sap_read_field', { field_id: TEXT }],
};

test.each([
  ['transactions', 'transaction, transaction step'],
  ['batch_fields', 'batch, batch step'],
  ['field_writes', 'field, field step, batch, batch step'],
  ['all_writes', 'transaction, transaction step, field, field step, batch, batch step, focus'],
])('--confirm %s asks once about each of: %s', async (point, expected) => {
  const sap = await startDemo({ person: declines, flags: ['--confirm', point], switches: { start: 'ZPOST' } });
  const asked = [];
  for (const [name, [tool, args]] of Object.entries(CALLS)) {
    const [questions, actions] = [sap.questions.length, sap.log().actions.length];
    const reply = await sap.call(tool, args);
    if (sap.questions.length === questions) continue;
    asked.push(name);
    expect(reply).toMatchObject({ isError: true, text: expect.stringContaining('declined by user') });
    expect([sap.questions.length, sap.log().actions.length]).toEqual([questions + 1, actions]);
  }
  expect(asked.join(', ')).toBe(expected);
});

test('a step of many actions is one question with its values, and a save is not asked twice', async () => {
  const sap = await startDemo({ person: approves, flags: ['--confirm', 'all_writes', 'field_writes'] });
  await sap.act({ transaction: 'FBL1N' }, { set: { X_SHBV: true, 'KD_BUKRS-LOW': ['1000', '2000'] } });
  expect(sap.questions).toHaveLength(2);
  expect(sap.questions[1]).toMatch(/field_writes[^]*X_SHBV\): true[^]*\["1000","2000"\]/);
  await sap.act(...openMaterial('MM02'), { set: { Description: 'New' } });
  sap.questions.length = 0;
  expect(await sap.json('sap_send_key', { key: 'F11' })).toMatchObject({ confirmed_by_user: true });
  expect([sap.questions.length, sap.log().commits.length]).toEqual([1, 1]);
});

test('a typed command and a favourite are transactions too, and a refused one asks nothing', async () => {
  const sap = await startDemo({ person: declines, flags: ['--confirm', 'transactions'] });
  await sap.act({ transaction: 'SU01' });
  expect(sap.questions).toEqual([]);
  await sap.call('sap_double_click_tree_node', {
    tree_id: 'wnd[0]/usr/cntlIMAGE_CONTAINER/shellcont/shell/shellcont[0]/shell',
    node_key: 'F00002',
  });
  await sap.act({ set: { okcd: '/nMM03' } }, ENTER);
  expect([sap.questions.length, await sap.snapshot()]).toEqual([2, expect.stringContaining('SAP Easy Access')]);
});

describe.each(ERAS)('with a %s client', (era) => {
  test('points are added silently, and removed only by the person', async () => {
    let answer = false;
    const sap = await startDemo({ era, person: () => answer, flags: ['--confirm', 'transactions'] });
    const set = (...points) => sap.json('sap_set_confirmation_points', { points });
    expect((await set('field_writes')).points).toEqual([
      { point: 'field_writes', source: 'session' },
      { point: 'save', source: 'always-on' },
      { point: 'transactions', source: 'server-floor' },
    ]);
    expect(sap.questions).toEqual([]);
    expect(await set('attach')).toMatchObject({
      active: ['attach', 'field_writes', 'save', 'transactions'],
      removal_declined: ['field_writes'],
    });
    answer = true;
    expect(await set()).toMatchObject({ active: ['save', 'transactions'], removal_declined: [], always_on: ['save'] });
    expect(sap.questions[1]).toContain('attach, field_writes');
  });

  test('a client narrows its profile, and only the person widens it', async () => {
    let answer = false;
    const sap = await startDemo({ era, person: () => answer, flags: ['--profile', 'operator'] });
    const set = (profile) => sap.call('sap_set_policy_profile', { profile });
    expect(JSON.parse((await set('exploration')).text)).toMatchObject({
      profile: 'exploration',
      enabled_tags: ['read'],
    });
    const listed = (await sap.client.listTools()).tools.map(({ name }) => name);
    expect(listed.includes('sap_send_key')).toBe(era === 'modern');
    expect((await set('analyst')).text).toContain('declined by user');
    expect((await sap.act(SAVE)).text).toContain('exploration profile');
    answer = true;
    expect(JSON.parse((await set('full')).text)).toMatchObject({
      profile: 'operator',
      requested_profile: 'full',
      server_profile_floor: 'operator',
    });
    expect([(await sap.act({ transaction: 'MM03' })).isError, sap.questions.length]).toEqual([false, 2]);
  });

  test('with --confirm attach the person picks the session, and nothing attaches by itself', async () => {
    const person = (_, form) => ({
      value: form.properties.value.oneOf.find(({ title }) => title.includes('PRD')).const,
    });
    const sap = await startDemo({ era, person, flags: ['--confirm', 'attach'], switches: { host: 'both' } });
    expect(await sap.snapshot()).toContain('sap_connect_existing');
    expect(await sap.json('sap_connect_existing')).toMatchObject({ system_name: 'PRD', chosen_by: 'dialog' });
    expect(await sap.json('sap_connect_existing', { system: 'dev' })).toMatchObject({
      system_name: 'DEV',
      chosen_by: 'named',
    });
    expect(sap.questions).toHaveLength(1);
  });
});
