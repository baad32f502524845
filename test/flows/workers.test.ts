import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { serverClock } from '../support/clock.ts';
import { material, numbers, RENAME } from '../support/flows.ts';
import { auditLog, withPolicy } from '../support/policy.ts';
import { refusal, reply } from '../support/sapiom-cloud/index.ts';
import { readLog, scratchFolder } from '../support/server.ts';
import { hostDesktop } from '../support/shared-desktop.ts';
import { openMaterial } from '../support/steps.ts';
import { terminalMissing } from '../support/tiers.ts';
import { computer, ended, PATIENT, renameRows, startAgent } from '../support/workers.ts';

const SIGNALS = 'POST /v1/workflows/executions/:id/signals';
const keysIn = ({ commits }: { commits: { key: string }[] }) => commits.map(({ key }) => key);
const statuses = ({ output }) => output.rows.map(({ status }) => status);

function demo() {
  const file = join(scratchFolder(), 'sap.jsonl');
  return { flags: ['--demo-log', file], committed: () => keysIn(readLog(file)) };
}

describe.skipIf(terminalMissing())('workers', { timeout: 400_000 }, () => {
  test('two finish one run, each row once, despite a kill, lost signals and a duplicate', async () => {
    const { cloud, start, run } = await startAgent();
    let onRequest = (_request: string) => {};
    const [sapA, sapB] = [await hostDesktop({}, (params) => onRequest(JSON.stringify(params))), await hostDesktop()];
    const [a, b] = [computer(cloud, 'a', sapA.flags), computer(cloud, 'b', sapB.flags)];
    const [asked] = await Promise.all([a.approve(['--max-rows', '40']), b.approve()]);
    expect(asked.output).toMatch(/ANY rows.*DEV, client 100.*agent "loader".*At most 40 rows.*Sent to Sapiom.*Save/s);
    expect(asked.code).toBe(0);

    const list = numbers(20, 20);
    const input = { desktops: ['a', 'b'], rows: renameRows(list) };
    cloud.intercept('GET /v1/workflows/executions', refusal(503, 'Unavailable'), 2);
    cloud.intercept(SIGNALS, reply(201, { matched: 1 }), 2);
    const id = start(input);
    const first = a.start();
    // Midway through its fourth row, with the new description typed and not yet saved.
    onRequest = (request) => {
      if (sapA.log().commits.length === 3 && /"Part \d+"/.test(request) && request.includes('"set"'))
        first.child.kill('SIGKILL');
    };
    await first.closed;
    onRequest = () => {};
    expect(sapA.log().commits).toHaveLength(3);

    cloud.intercept(SIGNALS, reply(201, { matched: 0 }));
    const second = b.start();
    await second.says('Result:');
    const { wire } = cloud.executions.runs[0];
    await vi.waitFor(
      () =>
        expect(wire).toMatchObject({ status: 'paused', sharedState: { sapwright: { orders: [{}, { result: {} }] } } }),
      PATIENT,
    );
    const { body } = cloud.requests.findLast(({ body }) => body?.payload?.result) ?? {};
    const headers = { 'x-api-key': cloud.apiKey, 'content-type': 'application/json' };
    const again = await fetch(`${cloud.url}/v1/workflows/executions/${id}/signals`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    expect(await again.json()).toEqual({ matched: 1 });

    cloud.intercept(SIGNALS, refusal(502, 'Bad gateway'));
    const restarted = a.start();
    const { status, output } = await ended(cloud, id);
    expect({ status, ...output }).toMatchObject({ status: 'completed', tally: { done: 20 }, problems: [] });
    expect(restarted.output().match(/Result:/g)).toHaveLength(1);
    const committed = () => ({ a: keysIn(sapA.log()), b: keysIn(sapB.log()) });
    const expected: Record<string, string[]> = { a: [], b: [] };
    for (const { row, desktop } of output.rows) expected[desktop].push(material(list[row - 1]));
    expect(committed()).toEqual(expected);
    expect([...expected.a, ...expected.b].sort()).toEqual(list.map(material));
    expect((await a.command('list')).output).toContain(`${40 - expected.a.length} of 40 rows left`);

    const resorted = await run({ desktops: ['b', 'a'], rows: input.rows.toReversed() });
    expect(resorted.output.tally).toEqual({ skipped: 20 });
    const moved = await run({ ...input, desktops: ['b'] });
    expect(moved.output.problems).toEqual([expect.stringContaining('with another split')]);
    const byText = await run({ ...input, batch: 'new', key: ['Description'] });
    expect(byText.output.problems[0]).toContain('split by the flow\'s key: "Material"');
    expect(committed()).toEqual(expected);
  });

  test('a commit in flight at a kill is left for a person, who marks it from the result workbook', async () => {
    const { cloud, start, run } = await startAgent();
    let onRequest = (_request: string) => {};
    const sap = await hostDesktop({}, (params) => onRequest(JSON.stringify(params)));
    const a = computer(cloud, 'a', sap.flags);
    await a.approve();
    const input = { desktops: ['a'], rows: renameRows([1, 2, 3]) };
    const id = start(input);
    const first = a.start();
    onRequest = (request) => {
      if (sap.log().commits.length === 1 && /"SendVKey","args":\[11\]/.test(request)) first.child.kill('SIGKILL');
    };
    await first.closed;
    onRequest = () => {};

    // The same name on another computer has no journal of these rows.
    const twin = computer(cloud, 'a', sap.flags);
    await twin.approve();
    const other = twin.start();
    await other.says('Another worker named a has claimed it');
    const restarted = a.start();
    const wire = await ended(cloud, id);
    expect([wire.status, ...statuses(wire)]).toEqual(['failed', 'done', 'check in SAP', 'done']);
    restarted.child.kill('SIGTERM');
    expect((await restarted.closed).code).toBe(0);
    expect((await run(input)).output.problems[0]).toContain('on another computer of this name');
    other.child.kill('SIGTERM');
    await other.closed;

    const workbook = /Result: (.*)/.exec(restarted.output())?.[1] ?? '';
    const mark = ['mark', 'rename', '--data', workbook, '--sheet', 'Data', '--batch', 'january'];
    expect(await a.atTerminal([...mark, '--rows', '3', '--as', 'done'])).toMatchObject({ code: 0 });
    a.start();
    expect((await run(input)).output.tally).toEqual({ skipped: 3 });
    expect(keysIn(sap.log())).toEqual([1, 2, 3].map(material));
  });

  test('a restart closes the popup that a kill left, and waits while a person has typed', async () => {
    const { cloud, start } = await startAgent();
    let onRequest = (_request: string) => {};
    const sap = await hostDesktop({}, (params) => onRequest(JSON.stringify(params)));
    const a = computer(cloud, 'a', sap.flags);
    await a.approve();
    const id = start({ desktops: ['a'], rows: renameRows([1, 2]) });
    const killAt = async (commits: number, request: RegExp) => {
      const { child, closed } = a.start();
      onRequest = (text) => {
        if (sap.log().commits.length === commits && request.test(text)) child.kill('SIGKILL');
      };
      await closed;
      onRequest = () => {};
    };
    await killAt(0, /"SendVKey"/);
    await killAt(1, /"Part 2"/);
    const field = /"(wnd[^"]*txtMAKT-MAKTX)"/.exec(JSON.stringify(sap.log().actions))?.[1] ?? '';
    await sap.user.type(field, 'My own text');
    await a.start().says('unsaved input that is not from these rows');
    await sap.user.call(undefined, 'SendCommand', '/n');
    expect(statuses(await ended(cloud, id))).toEqual(['done', 'done']);
    expect(keysIn(sap.log())).toEqual([1, 2].map(material));
  });

  test('nothing runs outside what a person approved', async () => {
    const { cloud, deploy, run } = await startAgent();
    const [sap, clock, audit] = [demo(), serverClock(), auditLog()];
    const a = computer(cloud, 'a', sap.flags);
    Object.assign(a.env, clock.env);
    a.start(...audit.flags);
    const input = { desktops: ['a'], rows: renameRows([1, 2]) };
    const refused = async (changes: object, why: string, agent?) => {
      const { status, output } = await run({ ...input, ...changes }, agent);
      expect([status, ...Object.keys(output.tally), ...output.problems]).toEqual([
        'failed',
        'not run',
        expect.stringContaining(why),
      ]);
    };

    expect((await a.approveWithoutTerminal()).code).toBe(3);
    expect((await a.approve([], { answer: 'no' })).code).toBe(3);
    await refused({}, 'No person on this desktop has approved');
    await a.approve(['--max-rows', '3', '--hours', '1']);
    await Promise.all([
      refused({}, 'for this agent', deploy('other')),
      refused({ system: 'PRD/100' }, 'not approved for PRD/100'),
      refused({ rows: [...input.rows, { Material: '', Description: 'x' }], key: [] }, 'Row 3, Material: it is blank'),
      refused({ rows: renameRows([1, 2, 3, 4]) }, '4 rows to run, and the approval 3 left'),
    ]);
    expect((await run(input)).status).toBe('completed');
    await refused({ batch: 'next' }, 'the approval 1 left');

    const one = { rows: renameRows([3]) };
    a.store.save({ ...RENAME, steps: [...RENAME.steps, { key: 'Enter' }] });
    await refused(one, 'has changed since it was approved');
    a.store.save(RENAME);
    clock.advance(3_600_000);
    await refused(one, 'has expired');
    expect(sap.committed()).toEqual([1, 2].map(material));
    expect(audit.entries('worker_order')).toMatchObject([{ worker: 'a', flow: 'rename', batch: 'january', rows: 2 }]);
  });

  test('an order that is too long, or numbers two rows alike, is refused', async () => {
    const { cloud, start, run } = await startAgent();
    const a = computer(cloud, 'a', ['--demo']);
    Object.assign(a.env, { NODE_OPTIONS: '--max-old-space-size=192' });
    expect(await a.approve(['--hours', '2161'])).toMatchObject({ output: expect.stringContaining('2160 at most') });
    const [values] = renameRows([1]);
    const orders = [numbers(1001), [1, 1]].map((list) => ({
      desktop: 'a',
      rows: list.map((row) => ({ row, values })),
    }));
    const ids = orders.map(() => start({ desktops: ['a'], rows: [values] }));
    for (const [index, { wire }] of cloud.executions.runs.entries()) {
      await vi.waitFor(() => expect(wire.status).toBe('paused'), PATIENT);
      Object.assign(wire.sharedState.sapwright, { orders: [orders[index]] });
    }
    a.start();
    expect((await ended(cloud, ids[0])).output.problems).toEqual([expect.stringContaining('<=1000 items')]);
    expect((await ended(cloud, ids[1])).output.problems).toEqual([expect.stringContaining('the same number')]);
    for (const [rows, cause] of [
      [renameRows(numbers(1001)), '1000'],
      [[{ Material: 'x'.repeat(150_000) }], 'pass 150000 bytes'],
    ])
      expect(JSON.stringify((await run({ desktops: ['a'], rows })).error)).toContain(cause);
  });

  test('a logon that fails ends the worker, and leaves the order open', async () => {
    const { cloud, start } = await startAgent();
    const a = computer(cloud, 'a', ['--demo']);
    await a.approve();
    start({ desktops: ['a'], rows: renameRows([1]) });
    expect(await a.start('--connect', 'No such entry').closed).toMatchObject({
      code: 2,
      output: expect.stringContaining('SAP Logon'),
    });
    expect(cloud.requests.filter(({ body }) => body?.payload?.result)).toEqual([]);
  });

  test('a withdrawn approval and a cancelled run each stop an order between rows', async () => {
    const { cloud, start } = await startAgent();
    const sap = demo();
    const a = computer(cloud, 'a', [...sap.flags, '--demo-option', 'round-trip-ms=100']);
    await a.approve();
    const worker = a.start();
    const input = { desktops: ['a'], rows: renameRows(numbers(400, 20)) };
    start(input);
    await vi.waitFor(() => expect(sap.committed()).not.toEqual([]), PATIENT);
    cloud.executions.runs[0].update({ status: 'cancelled', pausedSignalName: null });
    await worker.says('Result:');

    const before = sap.committed().length;
    const id = start(input);
    await vi.waitFor(() => expect(sap.committed().length).toBeGreaterThan(before), PATIENT);
    await a.command('revoke', 'rename');
    const { output } = await ended(cloud, id);
    const { length } = sap.committed();
    expect(output.tally).toEqual({ skipped: before, done: length - before, 'not run': 400 - length });
  });

  test('only what the approval shares goes to the cloud, and masks hold', async () => {
    const { cloud, run } = await startAgent();
    const a = computer(cloud, 'a', ['--demo', ...withPolicy({ mask: ['MAKT-MAKTX'] })]);
    const steps = [...openMaterial('MM03', '{{Material}}'), { read: ['Description', 'RMMG1-MATNR'] }];
    a.store.save({ name: 'look', steps });
    await a.approve();
    const asked = await a.approve([], { flow: 'look' });
    expect(asked.output).toMatch(/took no commit.*Approved/s);
    a.start();
    const looks = { desktops: ['a'], flow: 'look', rows: [{ Material: material(1) }] };
    const locked = { desktops: ['a'], rows: renameRows([13]) };
    expect((await run(looks)).output.rows).toEqual([{ row: 1, desktop: 'a', status: 'no commit' }]);
    expect((await run(locked)).output.rows).toEqual([{ row: 1, desktop: 'a', status: 'failed' }]);
    expect(JSON.stringify(cloud.requests)).not.toContain('PLANNER01');

    await Promise.all([a.approve(['--share', 'values'], { flow: 'look' }), a.approve(['--share', 'messages'])]);
    expect((await run(looks)).output.rows[0].read).toEqual({ Description: '***', 'RMMG1-MATNR': material(1) });
    expect((await run(locked)).output.rows[0].message).toContain('locked by user PLANNER01');
  });
});
