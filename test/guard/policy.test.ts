import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sapwright } from '../support/cli.ts';
import { policyFile, withPolicy } from '../support/policy.ts';
import { approves, declines, SERVER, scratchFolder, startDemo } from '../support/server.ts';
import { ENTER, EXECUTE, openMaterial, SAVE, VENDOR_ITEMS } from '../support/steps.ts';

const CHANGE = [...openMaterial('MM02'), { set: { Description: 'Changed' } }];
const ZPOST = { transaction: 'ZPOST' };
const BLOCKED = 'is blocked by security policy';

async function startable(options, codes = ['MM03', 'SU01', 'ZPOST', 'F-02', '/OPT/VIM_WP']) {
  const sap = await startDemo(options);
  const started = [];
  for (const transaction of codes) if (!(await sap.act({ transaction })).isError) started.push(transaction);
  return started.join(' ');
}

describe('transactions', () => {
  test.each([
    [{}, 'MM03 ZPOST F-02 /OPT/VIM_WP'],
    [{ preset: 'default', block: ['z*', '/OPT/*'], allow: ['/nsu01'] }, 'MM03 SU01 F-02'],
    [{ preset: 'strict', allow: ['F-*', 'MM0?', '/opt/vim_wp'] }, 'MM03 F-02 /OPT/VIM_WP'],
    [
      { block: ['*03'], rules: [{ system: 'D*', client: '100', block: ['ZPOST'], allow: ['SU01'] }] },
      'SU01 F-02 /OPT/VIM_WP',
    ],
    [
      {
        rules: [
          { system: 'PRD', block: ['*'] },
          { client: '200', block: ['*'] },
        ],
      },
      'MM03 ZPOST F-02 /OPT/VIM_WP',
    ],
    [{ block_programs: ['ZFI_*', 'SAPLMGMM'] }, 'F-02 /OPT/VIM_WP'],
  ])('%j lets %s run', async (policy, expected) => {
    expect(await startable({ flags: withPolicy(policy) })).toBe(expected);
  });

  test('the flag overrides the preset, and the allow-list narrows the result', async () => {
    const flags = [...withPolicy({ preset: 'strict' }), '--policy-preset', 'default'];
    expect(await startable({ flags: [...flags, '--allowed-transactions', 'mm03', 'SU01', 'F-02'] })).toBe('MM03 F-02');
    const sap = await startDemo({ flags: ['--allowed-transactions'] });
    expect((await sap.call('sap_execute_transaction', { tcode: 'MM03' })).text).toContain(
      'is not in the allowed transaction list',
    );
    expect(await sap.snapshot()).toContain('SAP Easy Access');
  });

  test("mcp-sap-gui's file is found by its variable and in its folder, with a byte order mark", async () => {
    const text = '\uFEFF{"block": ["MM03"]}';
    const APPDATA = scratchFolder();
    mkdirSync(join(APPDATA, 'mcp-sap-gui'));
    writeFileSync(join(APPDATA, 'mcp-sap-gui', 'policy.json'), text);
    for (const env of [{ APPDATA }, { MCP_SAP_GUI_POLICY_FILE: policyFile(text) }])
      expect(await startable({ env }, ['MM03', 'MM02'])).toBe('MM02');
  });

  test('the command field is checked as it is typed', async () => {
    const sap = await startDemo();
    const type = async (value) => (await sap.call('sap_set_field', { field_id: 'wnd[0]/tbar[0]/okcd', value })).text;
    for (const value of ['/nSU01', '*SU01', 'su01'])
      expect(await type(value)).toMatch(/SU01 is blocked.*via command field/);
    for (const value of ['/nex', '/n END', '/i3']) expect(await type(value)).toContain('is a session command');
    for (const value of ['/n&ALL', '/*$X']) expect(await type(value)).toContain('no transaction code');
    expect(sap.log().actions).toEqual([]);
    for (const value of ['%PC', '&ALL', 'BACK', '=SAVE', '/n', '/o', '/$SYNC', '*MM03', ''])
      expect(await type(value)).toContain('success');
  });
});

test.each([
  ['{"block": ["MM03",]}', 'JSON'],
  ['[]', 'expected object'],
  ['{"blok": []}', 'blok'],
  ['{"preset": "lax"}', 'preset'],
  ['{"block": "MM03"}', 'expected array'],
  ['{"allow": [""]}', 'neither a transaction code nor a pattern'],
  ['{"block": ["MM03 MM02"]}', 'neither a transaction code nor a pattern'],
  ['{"block": ["SU01,SU10"]}', 'neither a transaction code nor a pattern'],
  ['{"block": ["F110"], "allow": ["MM03"], "block": ["SE16"]}', '"block" would be lost'],
  ['{"rules": [{"system": "PRD, QAS", "profile": "analyst"}]}', 'must be one name'],
  ['{"block_programs": ["ZPAY ZHR"]}', 'must be one name'],
  ['{"rules": [{"client": "10", "profile": "analyst"}]}', 'three digits'],
  ['{"rules": [{"client": 100, "profile": "analyst"}]}', 'three digits in quotes'],
  ['{"rules": [{"profile": "analyst"}]}', 'needs a system'],
  ['{"trusted": [{"action": "*"}]}', 'needs a transaction or a program'],
])('the policy %s stops the start', (text, cause) => {
  const { status, stderr } = spawnSync(process.execPath, [SERVER, '--policy-file', policyFile(text)], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test('a machine-wide file that cannot be reached stops the start', async () => {
  const ProgramData = scratchFolder();
  // Unlike a closed folder, a loop stops an administrator too.
  symlinkSync(join(ProgramData, 'Sapwright'), join(ProgramData, 'Sapwright'), 'junction');
  expect(await sapwright([], { env: { ProgramData } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be used'),
  });
});

test.each(readdirSync('docs/policies'))('the example %s is a valid policy', async (name) => {
  const { audit_log: _, ...policy } = JSON.parse(readFileSync(join('docs/policies', name), 'utf8'));
  expect(await startable({ flags: withPolicy(policy) }, ['MM03', 'SU01'])).toBe('MM03');
});

describe('the analyst profile', () => {
  test('runs reports, refuses known commits unasked, and asks about the unknown', async () => {
    const sap = await startDemo({ person: declines, flags: ['--profile', 'analyst'], switches: { items: 30 } });
    expect((await sap.act(...VENDOR_ITEMS)).isError).toBe(false);
    expect((await sap.act(...CHANGE, SAVE)).text).toContain('analyst profile');
    expect((await sap.call('sap_send_key', { key: 'F11' })).text).toContain('analyst profile');
    expect(sap.questions).toEqual([]);
    await sap.act(ZPOST, ENTER);
    expect([sap.questions.length, sap.log().commits]).toEqual([1, []]);
  });

  test('can hold for one system alone', async () => {
    const flags = withPolicy({ rules: [{ system: 'PRD', profile: 'analyst' }] });
    const sap = await startDemo({ person: approves, flags, switches: { host: 'both' } });
    await sap.call('sap_connect_existing', { system: 'PRD' });
    expect((await sap.act(...CHANGE, SAVE)).text).toContain('analyst profile is in force in PRD');
    await sap.call('sap_connect_existing', { system: 'DEV' });
    await sap.act(...CHANGE, SAVE);
    expect([sap.questions.length, sap.log().commits.length]).toEqual([1, 1]);
  });

  test("can hold for one program, and its report's list", async () => {
    const sap = await startDemo({
      person: approves,
      flags: withPolicy({ rules: [{ program: 'RM06EM00', profile: 'analyst' }] }),
    });
    expect((await sap.act({ transaction: 'ME2M' }, EXECUTE, { click: '&DATA_SAVE' })).text).toContain(
      'analyst profile',
    );
    expect((await sap.act(...CHANGE, SAVE)).isError).toBe(false);
  });
});

describe('an unknown action', () => {
  const TRUSTED = { trusted: [{ program: 'ZFI_QUICK_POST', action: ['F6', 'Document > Post'] }] };
  const PERIOD = [ZPOST, { key: 'F6' }];

  test('runs unasked where the policy trusts it, and a known save never does', async () => {
    const sap = await startDemo({ person: declines, flags: withPolicy(TRUSTED) });
    expect((await sap.act(...PERIOD)).text).toContain('尚未打开');
    expect(sap.questions).toEqual([]);
    await sap.act({ key: 'Cancel' });
    for (const step of [{ click: 'Document > Post' }, { key: 'F5' }]) await sap.act(step);
    await sap.act({ set: { okcd: '=ZGO' } }, { key: 'F6' });
    expect([sap.questions.length, sap.log().commits]).toEqual([3, []]);
  });

  test('is remembered as harmless when the person says so, for that control alone and across restarts', async () => {
    const forms = [];
    const person = (_, form) => forms.push(Object.keys(form.properties)) && { value: true, remember: true };
    const first = await startDemo({ person });
    await first.act(...PERIOD);
    await first.act({ key: 'Cancel' }, { click: 'Document > Post' }, { click: 'Document > Post' });
    expect(forms).toEqual([['value', 'remember'], ['value'], ['value']]);

    const second = await startDemo({ person: declines, env: { SAPWRIGHT_HOME: join(first.folder, 'home') } });
    await second.act(...PERIOD);
    expect(second.questions).toEqual([]);
    await second.act({ key: 'Cancel' }, { key: 'F5' });
    expect(second.questions).toHaveLength(1);
  });

  test.each([
    [{}, 1],
    [{ user_trust: true }, 0],
    [TRUSTED, 0],
  ])("under the machine's policy %j, with the user trusting it, asks %i times", async (machine, count) => {
    const forms = [];
    const env = { SAPWRIGHT_MACHINE_POLICY: policyFile(machine) };
    const sap = await startDemo({
      person: (_, form) => !forms.push(Object.keys(form.properties)),
      env,
      flags: withPolicy(TRUSTED),
    });
    await sap.act(...PERIOD);
    expect(forms).toEqual(Array(count).fill(['value']));
  });
});

test("neither the user's file nor a flag loosens the machine's policy, and both can tighten it", async () => {
  const env = { SAPWRIGHT_MACHINE_POLICY: policyFile({ block: ['ZPOST'], profile: 'analyst' }) };
  const flags = [...withPolicy({ allow: ['ZPOST', 'SU01'], block: ['F-02'], profile: 'full' }), '--profile', 'full'];
  expect(await startable({ env, flags: [...flags, '--policy-preset', 'abap-dev'] })).toBe('MM03 /OPT/VIM_WP');
  const sap = await startDemo({ env, flags, person: approves });
  expect((await sap.act(ZPOST)).text).toContain(BLOCKED);
  expect((await sap.json('sap_set_policy_profile', { profile: 'full' })).profile).toBe('analyst');
  expect((await sap.act(...CHANGE, SAVE)).text).toContain('analyst profile');
});
