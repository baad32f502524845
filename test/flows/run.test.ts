import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sapwright } from '../support/cli.ts';
import {
  material,
  numbers,
  RECEIVE,
  RENAME,
  receipts,
  renames,
  resultOf,
  startWithFlow,
  writeWorkbook,
} from '../support/flows.ts';
import { auditLog, withPolicy } from '../support/policy.ts';
import { line, mainWindow, part, sceneFile } from '../support/scenes.ts';
import { declines, ERAS } from '../support/server.ts';
import { ENTER, openMaterial, openView, SAVE, when } from '../support/steps.ts';

describe('a run', () => {
  test('changes 200 materials from a workbook with one approval, and logs the locked one', {
    timeout: 240_000,
  }, async () => {
    const { call, folder, questions, committed } = await startWithFlow(RENAME);
    const data = await writeWorkbook(folder, [[' MATERIAL ', 'description'], ...renames(numbers(200)).slice(1)]);
    const bytes = readFileSync(data);
    const { text, isError } = await call(
      'sap_flow',
      { action: 'run', name: 'rename', data, sheet: 'Data' },
      { timeout: 240_000 },
    );
    expect(isError).toBe(false);
    expect(text).toContain('200 rows: 199 done, 1 failed.');
    expect(text).toMatch(/Row 14 \(MAT-013\): failed.*locked by user PLANNER01/);
    expect(committed()).toEqual(
      numbers(200)
        .filter((number) => number !== 13)
        .map(material),
    );
    expect(questions).toHaveLength(1);
    expect(questions[0]).toMatch(/"rename" for 200 rows in DEV, client 100, as DEMO\?[^]*SHA-256: [0-9a-f]{64}/);
    expect(questions[0]).toContain('"High-Grade Steel Plate 10mm" → "Part 1"');
    expect(readFileSync(data)).toEqual(bytes);
    const lines = await resultOf(text);
    expect(lines).toHaveLength(200);
    expect(lines[0]).toMatchObject({
      Status: 'done',
      Message: 'Material MAT-001 changed (S M3 801)',
      'Description (old)': 'High-Grade Steel Plate 10mm',
      'Description (new)': 'Part 1',
    });
    expect(lines[12]).toMatchObject({ Row: { decimal: '14' }, Status: 'failed', 'Description (new)': null });
  });

  test.each(ERAS)('makes 25 documents of 25 goods receipts with several lines, %s', async (era) => {
    const { run, questions, committed, log } = await startWithFlow(RECEIVE, { era });
    const [header = [], ...rows] = receipts(25);
    const { text } = await run([header, ...rows.toSorted((a, b) => String(a[1]).localeCompare(String(b[1])))]);
    expect(text).toContain('25 documents: 25 done.');
    expect(questions).toHaveLength(1);
    expect(questions[0]).toContain('25 documents of 75 rows');
    expect(questions[0]).toContain('Totals:\n  Quantity: 975\n');
    expect(log().actions.filter(({ args }) => args[0] === '0010')).toHaveLength(75);
    expect([...new Set((await resultOf(text)).map((line) => line.Document))]).toEqual(committed());
    expect(committed()).toHaveLength(25);
  });

  test.each([
    ['declines', declines, 'declined by user'],
    ['cannot be asked', undefined, "needs a person's approval"],
  ])('commits nothing when the person %s', async (_, person, reason) => {
    const { run, committed, snapshot } = await startWithFlow(RENAME, { person });
    const { text, isError } = await run(renames([1, 2, 3]), { parallel: 3 });
    expect({ isError, committed: committed() }).toEqual({ isError: true, committed: [] });
    expect(text).toContain('3 not run');
    expect(text).toContain(reason);
    expect(await snapshot()).toContain('SAP Easy Access');
  });

  test('check takes every row up to its commit, asks nothing, and proposes a check', async () => {
    const { run, questions, committed } = await startWithFlow(RENAME);
    const { text } = await run(renames([1, 901, 902, 13, 2]), { action: 'check' });
    expect(text).toContain('nothing committed. 5 rows: 2 ready, 3 failed.');
    expect(text).toContain('{"expect":{"values":{"RMMG1-MATNR":"{{Material}}"}}}');
    expect((await resultOf(text))[4]).toMatchObject({ Status: 'ready', 'Description (new)': 'Part 2' });
    expect([questions, committed()]).toEqual([[], []]);
    expect((await run(renames([1, 2]))).text).toContain('2 done');
  });

  test('stops after three failures in a row, and a rerun gets past them', async () => {
    const { run, committed } = await startWithFlow(RENAME);
    const rows = renames([1, 901, 902, 903, 2]);
    expect(await run(rows)).toMatchObject({
      isError: true,
      text: expect.stringContaining('1 done, 3 failed, 1 not run'),
    });
    expect((await run(rows)).text).toContain('1 done, 1 skipped, 3 failed.');
    expect(committed()).toEqual(['MAT-001', 'MAT-002']);
  });

  test('a flow that only reads asks nothing, and runs again', async () => {
    const steps = [...openMaterial('MM03', '{{Material}}'), { read: ['Description'] }];
    const { run, questions } = await startWithFlow({ name: 'read', steps });
    await run(renames([1, 2]));
    const { text } = await run(renames([1, 2]));
    expect((await resultOf(text))[0]).toMatchObject({ 'Description (read)': 'High-Grade Steel Plate 10mm' });
    expect(questions).toEqual([]);
  });

  test('refuses an argument that it would pass over', async () => {
    const { run, log } = await startWithFlow(RENAME);
    expect((await run(renames([1, 2]), { rows: [2] })).text).toContain('run does not take rows');
    expect((await run(renames([1, 2]), { group_by: 'Material' })).text).toContain('does not take group_by');
    expect(log().actions).toEqual([]);
  });

  test('keeps a masked column out of the plan, the answer, the result, the journal and the audit log', async () => {
    const audit = auditLog();
    const fields = { Description: '{{Text}}', 'Old material number': '{{Old}}' };
    const flow = { name: 'rename', key: ['Material', 'Text'], steps: RENAME.steps.toSpliced(4, 1, { set: fields }) };
    const flags = [...withPolicy({ mask: ['MAKTX', 'BISMT'] }), ...audit.flags];
    const { run, folder, questions, log } = await startWithFlow(flow, { flags });
    const rows = [
      ['Material', 'Text', 'Old'],
      ['MAT-001', 'First', ''],
      ['MAT-013', 'Hush 1', ''],
      ['MAT-002', 'Hush 2', 'Hush 3'],
    ];
    const texts = [(await run(rows)).text, (await run(rows)).text];
    expect(texts[1]).toMatch(/2 skipped, 1 failed[^]*Row 3 \(MAT-013, \*\*\*\)/);
    expect(questions[0]).toContain('Row 4: Material "MAT-002", Text "***", Old "***"');
    const files = readdirSync(join(folder, 'home'), { recursive: true, withFileTypes: true }).filter((file) =>
      file.isFile(),
    );
    const kept = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
    expect(JSON.stringify([texts, kept, audit.text(), await Promise.all(texts.map(resultOf))])).not.toMatch(
      /Hush|First/,
    );
    expect(questions[0]).not.toContain('Hush');
    expect(log().actions.map(({ args }) => args[0])).toContain('Hush 3');
  });

  test('knows a password by its field, whatever the label says', async () => {
    const scene = sceneFile([mainWindow(line(0, part('lblCODE', 'Kennwort'), part('pwdCODE')))]);
    const flow = { name: 'code', steps: [{ set: { Kennwort: '{{Code}}' } }, SAVE] };
    const { call, questions } = await startWithFlow(flow, { flags: ['--demo-scene', scene] });
    const { text } = await call('sap_flow', { action: 'run', name: 'code', values: { Code: 'hunter2' } });
    expect(questions[0]).toContain('Row 1: Code "***"');
    expect(text + questions[0]).not.toContain('hunter2');
  });

  test('runs once with values', async () => {
    const { call, committed } = await startWithFlow(RENAME);
    const once = () =>
      call('sap_flow', { action: 'run', name: 'Rename', values: { material: 'MAT-002', Description: 'x' } });
    expect((await once()).text).toContain('Row 1 (MAT-002): done. Material MAT-002 changed');
    expect((await once()).text).toContain('already done');
    expect(committed()).toEqual(['MAT-002']);
  });
});

describe('the plan', () => {
  const stock = (accept?: string) => ({
    name: 'stock',
    steps: [
      ...openMaterial('MM02', '{{Material}}'),
      { set: { Description: '{{Description}}' } },
      { click: 'MRP 2' },
      { set: { 'Safety stock': '{{Stock}}' } },
      { ...SAVE, accept },
    ],
  });
  const STOCKS = [
    ['Material', 'Description', 'Stock'],
    ['MAT-001', 'a', ''],
    ['MAT-002', '', '77'],
    ['MAT-003', 'c', ''],
  ];

  test('covers a warning that the flow accepts', async () => {
    const { run, questions, committed } = await startWithFlow(stock('M3 551'));
    await run(STOCKS);
    expect(committed()).toEqual(['MAT-001', 'MAT-002', 'MAT-003']);
    expect(questions).toEqual([expect.stringContaining('Accepted warnings: "M3 551"')]);
  });

  test('stops a row at any other warning, and goes on from a clean screen', async () => {
    const { run, questions, committed } = await startWithFlow(stock());
    expect((await run(STOCKS)).text).toMatch(/Row 3 \(MAT-002\): failed.*M3 551/);
    expect(committed()).toEqual(['MAT-001', 'MAT-003']);
    expect(questions).toHaveLength(1);
  });

  test('does not cover a commit by another route', async () => {
    const detour = [{ key: 'Back' }, { click: 'Yes' }];
    // oxlint-disable-next-line unicorn/no-thenable -- a list of steps
    const save = { if: { title: 'MAT-002' }, then: detour, else: [SAVE] };
    const { run, questions, committed } = await startWithFlow({
      ...RENAME,
      steps: [...RENAME.steps.slice(0, -1), save],
    });
    expect((await run(renames([1, 2, 3]))).text).toMatch(
      /Row 3 \(MAT-002\): failed.*"Yes" in the popup.*outside the plan/,
    );
    expect(committed()).toEqual(['MAT-001', 'MAT-003']);
    expect(questions).toHaveLength(1);
  });

  test('shows a branch that the first row does not take', async () => {
    const branch = when({ title: 'MAT-002' }, [{ set: { 'MARA-BISMT': 'Elsewhere' } }]);
    const { run, questions } = await startWithFlow(
      { ...RENAME, steps: RENAME.steps.toSpliced(4, 0, branch) },
      { person: declines },
    );
    await run(renames([1, 2]));
    expect(questions[0]).toContain(`\n  ${JSON.stringify(branch)}\n`);
  });

  test("that a client's dialog approved does not run unattended", async () => {
    const { run, folder } = await startWithFlow(RENAME);
    await run(renames([1, 13]));
    expect((await sapwright(['run', 'rename', '--data', 'rows.csv', '--demo'], { folder })).code).toBe(3);
  });

  test('takes in a second commit of the first row, and knows it the next time', async () => {
    const add = { append: { rows: [{ LAND1: '{{Country}}', LANDX: '{{Name}}' }] } };
    const steps = [...openView('V_T005', 'Maintain'), { click: 'New Entries' }, add, SAVE, ENTER];
    const { run, questions, committed } = await startWithFlow({ name: 'countries', steps });
    const countries = (...keys: string[]) => [
      ['Country', 'Name'],
      ...keys.map((key) => [key, key === 'Z2' ? 'Request for' : `Land ${key}`]),
    ];
    expect((await run(countries('Z1', 'Z2', 'Z3'))).text).toContain('3 done');
    expect(questions).toHaveLength(2);
    expect((await run(countries('Z4', 'Z5'))).text).toContain('2 done');
    expect(questions.slice(2)).toEqual([expect.stringContaining('with transport request DEVK900123')]);
    expect(committed()).toHaveLength(5);
  });

  test('does not save what a person types into the session', async () => {
    const switches = { user: 'MAKT-MAKTX.Text', 'user-ms': 0, 'user-does': 'MARA-BISMT=Mine', 'call-ms': 1 };
    const { run, committed } = await startWithFlow(RENAME, { switches });
    expect((await run(renames([1]))).text).toContain('Somebody typed into "Old material number"');
    expect(committed()).toEqual([]);
  });

  test('names the confirmation points that it answers', async () => {
    const { run, questions } = await startWithFlow(RENAME, { flags: ['--confirm', 'transactions'] });
    expect((await run(renames([1, 2, 3]))).text).toContain('3 done');
    expect(questions).toHaveLength(2);
    expect(questions[1]).toContain('The confirmation point transactions');
  });

  test('does not get past a profile', async () => {
    const { run, questions, committed } = await startWithFlow(RENAME, { flags: ['--profile', 'analyst'] });
    expect((await run(renames([1, 2]))).text).toContain('The analyst profile is in force');
    expect([questions, committed()]).toEqual([[], []]);
  });
});

describe('parallel', () => {
  test('uses the sessions that SAP allows, keeps rows of one key in order, and closes what it opened', async () => {
    const { run, json, act, log, questions } = await startWithFlow(RENAME, { switches: { 'round-trip-ms': 15 } });
    const rows = numbers(48).map((number) => [material(number % 4 ? number + 20 : 1), `Part ${number}`]);
    const { text } = await run([['Material', 'Description'], ...rows], { parallel: 8 });
    expect(text).toContain('48 done');
    expect(text).toContain('6 of 8 worked');
    expect([questions.length, log().commits.length]).toEqual([1, 48]);
    const typed = log().actions.flatMap(({ args }) => Number(/^Part (\d+)/.exec(args[0])?.[1]) || []);
    expect(typed.filter((number) => number % 4 === 0)).toEqual(numbers(12).map((number) => number * 4));
    expect((await act(...openMaterial('MM03'), { read: ['Description'] })).text).toContain('"Part 48"');
    expect((await json('sap_list_connections')).connections[0].sessions).toHaveLength(1);
  });

  test('opens sessions while others work', async () => {
    const { run, log } = await startWithFlow(RENAME, { switches: { 'round-trip-ms': 100 } });
    expect((await run(renames(numbers(8)), { parallel: 4 })).text).toMatch(/8 done\.\nResult/);
    const sent = log().actions.map(({ args }) => args[0]);
    expect(sent.filter((text) => text === '/oMM02')).toHaveLength(3);
    expect(sent.indexOf('MAT-002')).toBeLessThan(sent.lastIndexOf('/oMM02'));
  });
});
