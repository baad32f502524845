import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Journal } from '../../src/flows/journal.ts';
import {
  material,
  numbers,
  RECEIVE,
  RENAME,
  receipts,
  renames,
  resultOf,
  startWithFlow,
  writeCsv,
} from '../support/flows.ts';
import { mainWindow, part, popup, sceneFile } from '../support/scenes.ts';
import { declines, scratchFolder } from '../support/server.ts';
import { openView, SAVE } from '../support/steps.ts';

const reversed = ([header = [], ...rows]: string[][]) => [header, ...rows.toReversed()];

function journalIn(folder: string) {
  const journals = join(folder, 'home', 'journals', 'rename');
  return join(journals, readdirSync(journals).find((name) => name.endsWith('.jsonl')) ?? '');
}

describe('a rerun', () => {
  test('skips what is done in a corrected, re-sorted, extended and renamed sheet, and says so', async () => {
    const { run, call, folder, questions, committed } = await startWithFlow(RENAME);
    await run(renames([1, 901, 3]));
    const data = writeCsv(folder, reversed(renames([1, 2, 3, 4])), 'other.csv');
    const { text } = await call('sap_flow', { action: 'run', name: 'rename', data });
    for (const said of [text, questions[1]]) expect(said).toMatch(/2 rows already done (at|between) \d{4}-\d\d-\d\d/);
    expect(questions[1]).toContain('for 2 rows');
    expect(committed()).toEqual(['MAT-001', 'MAT-003', 'MAT-004', 'MAT-002']);
    expect((await resultOf(text))[3]).toMatchObject({ Status: 'skipped', 'Description (new)': 'Part 1' });
  });

  test('runs identical rows once each, and again in a new batch', async () => {
    const { run, committed } = await startWithFlow({ ...RECEIVE, group_by: undefined });
    const [header = [], line = []] = receipts(1, 1);
    await run([header, line, line]);
    expect((await run([header, line, line, line])).text).toContain('1 done, 2 skipped');
    expect((await run([header, line], { batch: 'February' })).text).toContain('1 done.');
    expect(committed()).toHaveLength(4);
  });

  test('pairs re-sorted rows of one key by their values', async () => {
    const { run } = await startWithFlow(RENAME);
    const rows = [...renames([1]), ['MAT-001', 'Second']];
    await run(rows);
    expect((await run(reversed(rows))).text).toContain('2 rows: 2 skipped.');
  });

  test('holds every row that may be the edit of a done one', async () => {
    const { run, committed } = await startWithFlow(RENAME);
    await run(renames([1]));
    const rows = [...renames([]), ['MAT-001', 'New'], ['MAT-001', 'Part one']];
    expect((await run(rows)).text).toContain('2 changed');
    await run(rows, { action: 'mark', rows: [2], as: 'not_done' });
    expect((await run(rows)).text).toContain('1 changed, 1 not run');
    await run(rows, { action: 'mark', rows: [3], as: 'done' });
    expect((await run(rows)).text).toContain('1 done, 1 skipped');
    expect(committed()).toHaveLength(2);
  });

  test('is held by a done document that has changed, until a person decides', async () => {
    const { run, committed } = await startWithFlow(RECEIVE);
    await run(receipts(1, 2));
    expect((await run(reversed(receipts(1, 2)))).text).toContain('1 skipped');
    const longer = receipts(2, 3);
    expect(await run(longer)).toMatchObject({ isError: true, text: expect.stringContaining('1 changed, 1 not run') });
    await run(longer, { action: 'mark', rows: [3], as: 'done' });
    expect((await run(longer)).text).toContain('1 done, 1 skipped');
    expect(committed()).toHaveLength(2);
  });

  test('without a key, is held by an edited row, wherever it now stands', async () => {
    const { run, committed } = await startWithFlow({ ...RECEIVE, group_by: undefined });
    const [header = [], a = [], b = [], c = []] = receipts(1, 3);
    await run([header, a, b]);
    const edited = [header, c, b.with(2, '9').with(3, '1000'), a];
    expect((await run(edited)).text).toMatch(/1 skipped, 2 changed[^]*Row 3 .*It looks like Row 3 \(DN-1\)/);
    await run(edited, { action: 'mark', rows: [2], as: 'not_done' });
    expect((await run(edited)).text).toContain('1 skipped, 1 changed, 1 not run');
    await run(edited, { action: 'mark', rows: [3], as: 'done' });
    expect((await run([...edited, a.with(1, 'MAT-004')])).text).toContain('2 done, 2 skipped');
    expect((await run([header, a, b, c])).text).toContain('3 skipped');
    expect(committed()).toHaveLength(4);
  });

  test('without a key, takes another sheet unless it opens the same thing again', async () => {
    const { run, committed } = await startWithFlow({ name: 'rename', steps: RENAME.steps });
    const sheet = (text: string, ...list: number[]) => [...renames([]), ...list.map((one) => [material(one), text])];
    await run(sheet('Blocked', 1, 2));
    expect((await run(sheet('Blocked', 3))).text).toContain('1 done');
    expect((await run(sheet('Blocked', 3, 4))).text).toContain('1 done, 1 skipped');
    expect((await run(sheet('Free', 1))).text).toContain('1 changed');
    expect(committed()).toHaveLength(4);
  });

  test.each(['Note', undefined])('of the uncorrected sheet does not post again, grouped by %j', async (group_by) => {
    const { run, committed } = await startWithFlow({ ...RECEIVE, group_by: group_by && [group_by] });
    const [header = [], line = []] = receipts(1, 1);
    expect((await run([header, line.with(2, '')])).text).toContain('1 failed');
    expect((await run([header, line])).text).toContain('1 done');
    expect((await run([header, line.with(2, '')])).text).toContain('1 changed');
    expect(committed()).toHaveLength(1);
  });

  test('says what another batch or flow has sent, and that a flow was edited', async () => {
    const { run, call, questions } = await startWithFlow(RENAME);
    await run(renames([1, 2]), { batch: 'March' });
    const steps = [...RENAME.steps, { expect: { message: 'changed' } }];
    for (const name of ['rename', 'rename2']) await call('sap_flow', { action: 'save', ...RENAME, name, steps });
    expect((await run(renames([1]), { batch: 'March' })).text).toContain('The flow has been edited since they ran');
    await run(renames([1, 2, 3]), { name: 'rename2' });
    await run(renames([3]), { batch: 'April' });
    expect(questions.map((question) => question.match(/^SENT BEFORE.*/gm))).toEqual([
      null,
      [expect.stringMatching(/2 of these, .* by the flow "rename" in the batch "March"\.$/)],
      [expect.stringMatching(/1 of these, .* by the flow "rename2"\.$/)],
    ]);
  });

  test('in another system sends its own rows', async () => {
    const { run, call, committed } = await startWithFlow(RENAME, { switches: { host: 'both' } });
    for (const system of ['DEV', 'PRD']) {
      await call('sap_connect_existing', { system });
      expect((await run(renames([1]))).text).toContain(`in ${system}, client 100. 1 row: 1 done.`);
    }
    expect(committed()).toHaveLength(2);
  });

  test('is refused when the key has changed', async () => {
    const { run, call, committed } = await startWithFlow(RENAME);
    await run(renames([1]));
    await call('sap_flow', { action: 'save', name: 'rename', steps: RENAME.steps });
    expect((await run(renames([1]))).text).toContain('they would run twice');
    expect(committed()).toHaveLength(1);
  });

  test('does not let a row overtake a failed one of the same key', async () => {
    const { run, committed } = await startWithFlow(RENAME);
    const { text } = await run([...renames([]), ['MAT-001', 'x'.repeat(41)], ['MAT-001', 'Later'], ['MAT-002', 'b']]);
    expect(text).toContain('Row 3 (MAT-001): not run. It waits for Row 2');
    expect(committed()).toEqual(['MAT-002']);
  });

  test('after a cancel does the rest', async () => {
    const options = { switches: { 'round-trip-ms': 20 }, flags: ['--job-after', '2'] };
    const { run, call, committed } = await startWithFlow(RENAME, options);
    const rows = renames(numbers(40, 20));
    await run(rows);
    await expect.poll(async () => (await call('sap_job', { action: 'wait' }), committed().length)).toBeGreaterThan(0);
    expect((await call('sap_job', { action: 'cancel' })).text).toMatch(
      /\d+ done, \d+ not run\.\nThe run was cancelled/,
    );
    let { text } = await run(rows);
    while (text.startsWith('job-')) ({ text } = await call('sap_job', { action: 'wait' }));
    expect(committed()).toEqual(rows.slice(1).map(([key]) => key));
  });
});

describe('a commit whose result is not known', () => {
  const lostPost = { switches: { crash: 'btn[23].Press', 'fault-after': 1 } };

  test('is never repeated until a person marks it', async () => {
    const { run, committed, questions } = await startWithFlow(RECEIVE, lostPost);
    const rows = receipts(3, 1);
    expect((await run(rows)).text).toMatch(/2 done, 1 check in SAP[^]*Row 3 \(DN-2\): check in SAP/);
    expect((await run(rows)).text).toContain('2 skipped, 1 check in SAP');
    expect(committed()).toHaveLength(3);
    expect((await run(rows, { action: 'mark', rows: [2], as: 'not_done' })).text).toContain('neither uncertain');
    await run(rows, { action: 'mark', rows: [3], as: 'not_done' });
    expect(questions.at(-1)).toMatch(/as NOT done[^]*Note "DN-2"/);
    expect((await run(rows)).text).toContain('1 done, 2 skipped');
  });

  test("is marked from the result workbook, also where a column has the name of one of the workbook's own", async () => {
    const flow = JSON.parse(JSON.stringify(RECEIVE).replace(/(?<!Delivery )Note/g, 'Document'));
    const { run, call } = await startWithFlow(flow, lostPost);
    const { text } = await run(receipts(2, 1).with(0, ['Document', 'Material', 'Quantity', 'Plant']));
    expect((await resultOf(text))[0]).toMatchObject({ Document: 'DN-1', 'Document (result)': expect.any(String) });
    const marking = { data: /Result: (.*)/.exec(text)?.[1], sheet: 'Data', rows: [3], as: 'done' };
    expect((await call('sap_flow', { action: 'mark', name: 'receive', ...marking })).text).toContain('Marked as done');
  });

  test('stays uncertain when the person declines the mark', async () => {
    const first = await startWithFlow(RECEIVE, lostPost);
    await first.run(receipts(2, 1));
    const { run } = await startWithFlow(RECEIVE, { folder: first.folder, person: declines });
    expect((await run(receipts(2, 1), { action: 'mark', rows: [3], as: 'not_done' })).isError).toBe(true);
    expect((await run(receipts(2, 1))).text).toContain('1 skipped, 1 check in SAP');
  });

  test('ends the run when the session has gone', async () => {
    const { run } = await startWithFlow(RECEIVE, { switches: { drop: 'btn[23].Press', 'fault-after': 1 } });
    expect((await run(receipts(4, 1))).text).toContain('1 done, 1 check in SAP, 2 not run');
  });

  test('includes one that a later step fails after', async () => {
    const { run } = await startWithFlow({ ...RENAME, steps: [...RENAME.steps, { expect: { message: 'created' } }] });
    expect((await run(renames([1]))).text).toContain('check in SAP. Material MAT-001 changed');
  });

  test('is settled by information in a popup only if the flow expects it', async () => {
    const icon = part('txtIK1', '', { IconName: 'M_INFO', Changeable: false });
    const text = part('txtMESSTXT1', 'Document 1900000042 was posted', { Changeable: false });
    const scene = sceneFile([mainWindow([]), popup(1, 'Information', [icon, text])], { program: 'SAPMSDYP' });
    const { call } = await startWithFlow({ name: 'post', steps: [SAVE] }, { flags: ['--demo-scene', scene] });
    const run = async (batch: string, ...steps: object[]) => {
      await call('sap_flow', { action: 'save', name: 'post', steps: [SAVE, ...steps] });
      return (await call('sap_flow', { action: 'run', name: 'post', batch })).text;
    };
    expect(await run('a')).toMatch(/check in SAP.*A popup said "Document 1900000042 was posted"/);
    expect(await run('b', { expect: { message: 'not posted' } })).toContain('1 check in SAP');
    expect(await run('c', { expect: { message: 'was posted' } })).toContain('done. Document 1900000042 was posted');
  });

  test('includes a save whose popup was cancelled', async () => {
    const add = { append: { rows: [{ LAND1: '{{Country}}', LANDX: 'Land' }] } };
    const steps = [...openView('V_T005', 'Maintain'), { click: 'New Entries' }, add, SAVE, { key: 'Cancel' }];
    const { run, committed } = await startWithFlow({ name: 'countries', steps });
    expect((await run([['Country'], ['Z1']])).text).toContain('1 check in SAP');
    expect(committed()).toEqual([]);
  });

  test('is not one that SAP refused', async () => {
    const { run } = await startWithFlow(RECEIVE);
    const [header = []] = receipts(0);
    expect((await run([header, ['DN-1', 'MAT-001', '', '1000']])).text).toMatch(/failed.*Enter Quantity/);
    expect((await run([header, ['DN-1', 'MAT-001', '5', '1000']])).text).toContain('1 done');
  });
});

describe('the journal', () => {
  test('lets two runs that start at once send each row once', async () => {
    const first = await startWithFlow(RENAME, { switches: { 'round-trip-ms': 10 } });
    const second = await startWithFlow(RENAME, { folder: first.folder });
    const rows = renames(numbers(8));
    const data = writeCsv(first.folder, rows);
    const run = ({ call }: typeof first) => call('sap_flow', { action: 'run', name: 'rename', data });
    const texts = (await Promise.all([run(first), run(second)])).map(({ text }) => text);
    expect(first.committed()).toEqual(rows.slice(1).map(([key]) => key));
    expect(texts.filter((text) => /8 skipped|Another run/.test(text))).toHaveLength(1);
  });

  test('keeps a second process out of the SAP session, whatever its flow', async () => {
    let answer: (yes: boolean) => void = () => {};
    const first = await startWithFlow(RENAME, { person: () => new Promise((resolve) => (answer = resolve)) });
    const second = await startWithFlow(RECEIVE, { folder: first.folder });
    const running = first.run(renames([1]));
    await expect.poll(() => first.questions.length, { timeout: 30_000 }).toBe(1);
    expect((await second.run(receipts(1))).text).toContain('Another flow is running in this SAP session');
    answer(true);
    await running;
    expect((await second.run(receipts(1))).text).toContain('1 done');
  });

  test('survives a torn last line, and stops a run when it is damaged or newer', async () => {
    const { run, folder, committed } = await startWithFlow(RENAME);
    await run(renames([1]));
    const file = journalIn(folder);
    appendFileSync(file, '{"id":"ab');
    expect((await run(renames([1, 2]))).text).toContain('1 done, 1 skipped');
    const whole = readFileSync(file, 'utf8');
    writeFileSync(file, whole.replace('"state":"done"', '"state":'));
    expect((await run(renames([1, 2]))).text).toContain('is damaged in line 4');
    writeFileSync(file, whole.replace('"version":1', '"version":2'));
    expect((await run(renames([1, 2]))).text).toContain('another version');
    expect(committed()).toHaveLength(2);
  });

  test('notices a run that has taken over its lock, and keeps what that run sent', async () => {
    const folder = scratchFolder();
    const scope = { flow: 'f', system: 'DEV', client: '100', batch: '' };
    const row = { id: 'a#1', digest: '', key: [], label: '', message: '' };
    await Journal.hold(folder, scope, async (journal) => {
      const file = join(folder, readdirSync(folder).find((name) => name.endsWith('.jsonl')) ?? '');
      appendFileSync(file, `${JSON.stringify({ ...row, state: 'done', run: 'other', at: new Date() })}\n`);
      await expect(journal.write({ ...row, state: 'uncertain' })).rejects.toThrow('Another run');
      await expect(journal.write({ ...row, state: 'open' })).rejects.toThrow('Another run');
    });
    expect(await Journal.hold(folder, scope, async ({ entries }) => entries.get('a#1')?.state)).toBe('done');
  });
});
