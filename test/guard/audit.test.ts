import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditLog, policyFile, withPolicy } from '../support/policy.ts';
import { approves, SERVER, scratchFolder, startDemo } from '../support/server.ts';
import { ENTER, openMaterial, SAVE } from '../support/steps.ts';

const CHANGE = [...openMaterial('MM02'), { set: { Description: 'Changed' } }];
const run = (...args) => spawnSync(process.execPath, [SERVER, ...args], { encoding: 'utf8' });

test('the log holds the policy, each call and answer, and what a commit changed', async () => {
  const audit = auditLog();
  const sap = await startDemo({ person: approves, flags: [...audit.flags, ...withPolicy({ block: ['Z*'] })] });
  await sap.call('sap_connect_existing');
  await sap.act(...CHANGE, SAVE);
  await sap.call('sap_read_field', { field_id: 'wnd[0]/usr/txtNONE' });
  await sap.call('sap_execute_transaction', { tcode: 'ZPOST' });

  expect(audit.entries('policy')).toMatchObject([
    {
      preset: 'default',
      block: expect.arrayContaining(['SU01', 'Z*']),
      file_sha256: expect.stringMatching(/^\w{64}$/),
    },
  ]);
  expect(audit.entries('attach')).toMatchObject([{ system: 'DEV', session: '/app/con[0]/ses[0]', chosen_by: 'index' }]);
  expect(audit.entries('tool_call').slice(1)).toMatchObject([
    {
      tool: 'sap_act',
      status: 'ok',
      args: { steps: [...CHANGE, SAVE] },
      sap: { system: 'DEV', client: '100', user: 'DEMO' },
    },
    { tool: 'sap_read_field', status: 'error', error_msg: expect.stringContaining('not found') },
    { status: 'error', error: 'Refusal', error_msg: expect.stringContaining('blocked by security policy') },
  ]);
  expect(audit.entries('confirmation')).toMatchObject([{ point: 'save', tool: 'sap_act', outcome: 'accepted' }]);
  expect(audit.entries('commit')).toMatchObject([
    {
      id: audit.entries('commit_approved')[0].id,
      transaction: 'MM02',
      changes: [{ label: 'Description', before: 'High-Grade Steel Plate 10mm', after: 'Changed' }],
      channel: 'elicitation',
      outcome: 'sent',
      answer: { type: 'S', text: 'Material MAT-001 changed' },
    },
  ]);
});

test('a commit whose answer was lost is logged as unknown', async () => {
  const audit = auditLog();
  const sap = await startDemo({ person: approves, flags: audit.flags, switches: { start: 'ZPOST', drop: 'SendVKey' } });
  await sap.act(ENTER);
  expect(audit.entries('commit')).toMatchObject([{ outcome: 'unknown' }]);
});

test('two servers keep one chain after older lines, and verify finds any change to it', async () => {
  const audit = auditLog();
  writeFileSync(audit.file, '{"event": "tool_call", "tool": "sap_connect"}\r\n');
  const servers = await Promise.all([1, 2].map(() => startDemo({ flags: audit.flags })));
  await Promise.all(servers.flatMap((sap) => Array.from({ length: 15 }, () => sap.snapshot())));
  await servers[0].snapshot('A line separator:\u2028Ü');
  expect(audit.entries('tool_call')).toHaveLength(32);
  expect(run('audit', 'verify', audit.file)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('The first 1 are older'),
  });

  const lines = audit.text().split('\n');
  const edits = {
    'Line 11 was changed': lines.with(10, lines[10].replace('"ok"', '"error"')),
    'Line 11 does not follow': lines.toSpliced(10, 1),
    'Line 2 does not follow': lines.slice(1).toSpliced(1, 2, lines[3], lines[2]),
    'Line 1 does not follow': lines.slice(5),
    'Line 6 has no hash': lines.toSpliced(5, 0, '{"event":"commit"}'),
    'No line of this file is chained': lines.map((line) => line.replace(/,"hash".*/, '}')),
  };
  for (const [problem, edited] of Object.entries(edits)) {
    writeFileSync(audit.file, edited.join('\n'));
    expect(run('audit', 'verify', audit.file)).toMatchObject({ status: 1, stdout: expect.stringContaining(problem) });
  }
});

test('a log that cannot be written stops the start, and later refuses commits but not reads', async () => {
  expect(run('--audit-log', scratchFolder())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('audit log'),
  });
  const audit = auditLog();
  const sap = await startDemo({ person: approves, flags: audit.flags });
  rmSync(audit.file);
  mkdirSync(audit.file);
  expect((await sap.act(...CHANGE)).isError).toBe(false);
  expect((await sap.act(SAVE)).text).toContain('The audit log cannot be written');
  expect(sap.log().commits).toEqual([]);
});

test("the machine's policy can demand a log", async () => {
  const audit = auditLog();
  const sap = await startDemo({ env: { SAPWRIGHT_MACHINE_POLICY: policyFile({ audit_log: audit.file }) } });
  await sap.snapshot();
  expect(audit.entries('tool_call')).toMatchObject([{ tool: 'sap_snapshot' }]);
});

test('a password is in no result, question, log or recording, however the field is named', async () => {
  const [audit, recording] = [auditLog(), join(scratchFolder(), 'recording.jsonl')];
  const sap = await startDemo({
    person: approves,
    flags: [...audit.flags, '--record', recording, '--debug', '--confirm', 'field_writes'],
    switches: { sessions: 0, language: 'DE' },
  });
  await sap.call('sap_connect', { system_description: 'D01 - Development System' });
  const ref = /(e\d+) Kennwort/.exec(await sap.snapshot())[1];
  const field_id = 'wnd[0]/usr/pwdRSYST-BCODE';
  const replies = [
    await sap.act({ set: { Kennwort: 'hunter-1' } }),
    await sap.act({ set: { [ref]: 'hunter-2' } }, { expect: { values: { [ref]: 'hunter-2' } } }),
    await sap.act({ click: 'Nothing' }, { set: { [ref]: 'hunter-3' } }),
    await sap.act({ set: { [ref]: 'hunter-4'.repeat(20) } }),
    await sap.call('sap_set_field', { field_id, value: 'hunter-5' }),
    await sap.call('sap_set_batch_fields', { fields: { [field_id]: 'hunter-6' }, verbose: true }),
  ];
  expect(sap.questions).toHaveLength(4);
  const everything = [
    JSON.stringify(replies),
    sap.questions,
    audit.text(),
    readFileSync(recording, 'utf8'),
    sap.stderr(),
  ];
  expect(everything.join().match(/.{40}hunter-\d/g)).toBeNull();
});

test('GetObjectTree can be turned off, and traced', async () => {
  const [audit, trace] = [auditLog(), join(scratchFolder(), 'trace.txt')];
  const env = { MCP_SAP_GUI_DISABLE_OBJECT_TREE: 'table, popup', MCP_SAP_GUI_TRACE_FILE: trace };
  const [walking, plain] = [await startDemo({ env, flags: audit.flags }), await startDemo()];
  expect(await walking.snapshot()).toBe(await plain.snapshot());
  expect(Math.max(...walking.log().calls)).toBeGreaterThan(5 * Math.max(...plain.log().calls));
  expect(readFileSync(trace, 'utf8')).toMatch(/ start .* props=Id,.*\n.* done .* ms=\d+ bytes=\d+\n/);
  expect(audit.entries('object_tree')).toMatchObject([{ disabled_sites: ['table', 'popup'], trace_file: trace }]);
  expect(run('--disable-object-tree', 'grids').status).toBe(2);
});

test('MCP_SAP_GUI_STRICT_ERRORS makes a failed result an error', async () => {
  for (const [value, isError] of [
    ['Yes', true],
    ['0', false],
  ]) {
    const sap = await startDemo({ env: { MCP_SAP_GUI_STRICT_ERRORS: value } });
    expect(await sap.call('sap_read_field', { field_id: 'wnd[0]/usr/txtNONE' })).toMatchObject({ isError });
  }
});
