import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FlowStore } from '../../src/flows/store.ts';
import { RECEIVE, RENAME, receipts, renames, writeCsv } from '../support/flows.ts';
import { readLog, SERVER, scratchFolder } from '../support/server.ts';
import { terminalMissing } from '../support/tiers.ts';
import { hostDesktop } from '../support/shared-desktop.ts';

function desk(flow: Parameters<FlowStore['save']>[0] = RENAME, rows = renames([1, 2, 3])) {
  const folder = scratchFolder();
  const [home, log] = [join(folder, 'home'), join(folder, 'sap.jsonl')];
  const store = new FlowStore(home);
  store.save(flow);
  writeCsv(folder, rows);
  let latest: ChildProcess;
  const run = async (command: string, flags: string[] = [], answer?: string) => {
    const args = [
      SERVER,
      command,
      flow.name,
      '--data',
      'rows.csv',
      ...(flags.includes('--bridge-command') ? [] : ['--demo-log', log]),
      '--output-dir',
      folder,
      ...flags,
    ];
    const line = [process.execPath, ...args].map((word) => `'${word}'`).join(' ');
    const options = { cwd: folder, env: { ...process.env, SAPWRIGHT_HOME: home } };
    const child =
      answer === undefined
        ? spawn(process.execPath, args, options)
        : spawn('script', ['-qec', line, '/dev/null'], options);
    latest = child;
    let [output, answered] = ['', false];
    const take = (chunk: Buffer) => {
      output += chunk;
      if (!answered && (answered = output.includes('Type yes'))) child.stdin.write(`${answer}\r`);
    };
    child.stdout.on('data', take);
    child.stderr.on('data', take);
    if (answer === undefined) child.stdin.end('yes\n');
    const [code] = await once(child, 'close');
    return { code, output };
  };
  return { folder, store, run, kill: () => latest.kill('SIGKILL'), log: () => readLog(log) };
}

describe('sapwright run without a terminal', () => {
  test('touches nothing without an approval, and takes no yes from a pipe', async () => {
    const { run, log } = desk();
    expect(await run('run')).toMatchObject({ code: 3, output: expect.stringContaining('no person has approved') });
    expect((await run('approve')).code).toBe(3);
    expect(log().actions).toEqual([]);
  });

  test('checks, and tells a bad row from a bad sheet', async () => {
    const { run, folder, log } = desk();
    expect(await run('run', ['--check'])).toMatchObject({ code: 0, output: expect.stringContaining('3 ready') });
    writeCsv(folder, renames([1, 13]));
    expect((await run('run', ['--check'])).code).toBe(1);
    writeCsv(folder, [['Material'], ['MAT-001']]);
    expect(await run('run')).toMatchObject({ code: 2, output: expect.stringContaining('no column "Description"') });
    expect(log().commits).toEqual([]);
  });

  test('logs on by itself, and closes that session again', async () => {
    const { run, log } = desk();
    const flags = ['--check', '--connect', 'P01 - Production', '--demo-option', 'sso=on'];
    expect(await run('run', flags)).toMatchObject({ code: 0, output: expect.stringMatching(/in PRD, .* 3 ready/) });
    expect(log().actions.at(-1).member).toBe('CloseSession');
  });

  test('names its flags when several sessions are open', async () => {
    const { run } = desk();
    const two = ['--check', '--demo-option', 'sessions=2'];
    expect(await run('run', two)).toMatchObject({ code: 2, output: expect.stringContaining('--system or --session') });
    expect((await run('run', [...two, '--session', '0,1'])).code).toBe(0);
  });
});

describe.skipIf(terminalMissing())('sapwright run at a terminal', () => {
  test('asks once, and shows progress', async () => {
    const { run, log } = desk(RENAME, renames([1, 13, 3]));
    expect((await run('run', [], 'y')).code).toBe(3);
    expect(log().commits).toEqual([]);
    const { code, output } = await run('run', [], 'yes');
    expect(output).toMatch(/0 of 3 rows[^]*for 3 rows in DEV[^]*2 done, 1 failed/);
    expect([code, log().commits.length]).toEqual([1, 2]);
  });

  test('approves one plan for a scheduler, and no other', async () => {
    const { run, folder, store, log } = desk();
    expect((await run('approve', [], 'yes')).code).toBe(0);
    expect(log().commits).toEqual([]);

    expect((await run('run', ['--batch', 'other'])).code).toBe(3);
    expect((await run('run', ['--demo-option', 'host=both', '--system', 'PRD'])).code).toBe(3);
    writeCsv(folder, renames([1, 2, 4]));
    expect((await run('run')).code).toBe(3);
    writeCsv(folder, renames([1, 2, 3]));
    store.save({ ...RENAME, steps: [...RENAME.steps, { key: 'Enter' }] });
    expect((await run('run')).code).toBe(3);
    expect(log().commits).toEqual([]);

    store.save(RENAME);
    expect(await run('run', ['--parallel', '2'])).toMatchObject({ code: 0, output: expect.stringContaining('3 done') });
    expect(await run('run')).toMatchObject({ code: 0, output: expect.stringContaining('3 skipped') });
  });

  test("after a kill, drops the row that was half typed, and never a person's input", async () => {
    const { run, kill } = desk(RENAME, [...renames([1]), ['MAT-002', '120'], ['MAT-003', '7']]);
    let onRequest = (_request: string) => {};
    const sap = await hostDesktop({}, (params) => onRequest(JSON.stringify(params)));
    await run('approve', sap.flags, 'yes');
    onRequest = (request) => request.includes('"value":"120"') && kill();
    await run('run', sap.flags);
    onRequest = () => {};
    const field = sap
      .log()
      .actions.at(-1)
      .id.replace(/^.*(?=wnd)/, '');
    // The same digits, and another row's value.
    for (const text of ['21', '7']) {
      await sap.user.type(field, text);
      expect
        .soft(await run('run', sap.flags))
        .toMatchObject({ code: 2, output: expect.stringContaining('unsaved input') });
    }
    await sap.user.type(field, '120');
    expect(await run('run', sap.flags)).toMatchObject({
      code: 0,
      output: expect.stringContaining('2 done, 1 skipped'),
    });
    expect(sap.log().commits.map(({ key }) => key)).toEqual(['MAT-001', 'MAT-002', 'MAT-003']);
  });

  test('after a kill, a run with no row left to send leaves the screen alone', async () => {
    const { run, kill } = desk(RENAME, renames([1]));
    let onRequest = (_request: string) => {};
    const sap = await hostDesktop({}, (params) => onRequest(JSON.stringify(params)));
    await run('approve', sap.flags, 'yes');
    onRequest = () => sap.log().commits.length > 0 && kill();
    await run('run', sap.flags);
    onRequest = () => {};
    // What a person has sent with Enter cannot be told from what is saved.
    await sap.user.call(undefined, 'SendCommand', '/nMIGO');
    const { actions } = sap.log();
    expect((await run('run', sap.flags)).output).toMatch(/1 (check in SAP|skipped)/);
    expect(sap.log().actions).toEqual(actions);
  });

  test('records evidence, and checks its name first', async () => {
    const { run, folder, log } = desk(RENAME, renames([1, 13]));
    expect([(await run('run', ['--evidence', 'run.pdf'], 'yes')).code, log().actions]).toEqual([2, []]);
    expect((await run('run', ['--evidence', 'run.html'], 'yes')).output).toMatch(/run\.html: .*1 commit approved/);
    expect(readFileSync(join(folder, 'run.html'), 'utf8')).toMatch(
      /Plans and other questions[^]*SHA-256: \w{64}[^]*on the terminal[^]*MAT-001 changed[^]*Sheet row 3[^]*locked/,
    );
  });

  test('a no withdraws the approval', async () => {
    const { run } = desk();
    await run('approve', [], 'yes');
    await run('approve', [], 'no');
    expect((await run('run')).code).toBe(3);
  });

  test('exits with 4 until an uncertain row is marked', async () => {
    const { run, log } = desk(RECEIVE, receipts(2, 1));
    expect((await run('run', ['--demo-option', 'crash=btn[23].Press'], 'yes')).code).toBe(4);
    expect((await run('mark', ['--rows', '2', '--as', 'done'])).code).toBe(3);
    expect((await run('mark', ['--rows', '2', '--as', 'done'], 'yes')).code).toBe(0);
    expect((await run('run')).code).toBe(0);
    expect(log().commits).toHaveLength(2);
  });
});
