import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RENAME, receipts, renames, startWithFlow } from '../support/flows.ts';
import { ENTER, openMaterial, SAVE } from '../support/steps.ts';

const stepsIn = (text: string) => text.split('\n').flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : []));

describe('saving what was just done', () => {
  test('makes targets durable, names the values, leaves out mistakes, and checks before the commit', async () => {
    const { act, call, run, snapshot, committed } = await startWithFlow(RENAME);
    await act(...openMaterial('MM03'));
    await act({ transaction: 'MM02' }, { set: { Material: 'NONE' } }, ENTER);
    await act({ set: { Material: 'MAT-001' } }, ENTER, ENTER);
    const ref = /(e\d+)\W+Description/.exec(await snapshot())?.[1] ?? '';
    await act({ set: { [ref]: 'New' } }, SAVE);
    const { text } = await call('sap_flow', { action: 'save', name: 'rename' });
    expect(stepsIn(text)).toEqual([
      ...openMaterial('MM02', '{{Material}}'),
      { set: { 'MAKT-MAKTX': '{{Description}}' } },
      { expect: { values: { 'RMMG1-MATNR': '{{Material}}' } } },
      SAVE,
    ]);
    await run(renames([2, 3]));
    expect(committed()).toEqual(['MAT-001', 'MAT-002', 'MAT-003']);
  });

  test('keeps a warning that was accepted in a later call', async () => {
    const { act, call, run, committed } = await startWithFlow(RENAME);
    await act(...openMaterial('MM02'), { click: 'MRP 2' }, { set: { 'Safety stock': '7' } }, SAVE);
    await act({ ...ENTER, accept: ['M3 551'] });
    await call('sap_flow', { action: 'save', name: 'rename', values: { Part: 'MAT-001' } });
    expect((await run([['Part'], ['MAT-002'], ['MAT-003']])).text).toContain('2 done');
    expect(committed()).toHaveLength(3);
  });

  test('pins a document that SAP had reopened', async () => {
    const { act, call } = await startWithFlow(RENAME);
    const row = { where: { EBELP: '10' }, set: { EEIND: { date: '2027-06-01' } } };
    await act({ transaction: 'ME22N' }, { row }, SAVE);
    expect(stepsIn((await call('sap_flow', { action: 'save', name: 'dates' })).text).slice(1, 3)).toEqual([
      { row: { where: { EBELP: '{{EBELP}}' }, set: { EEIND: { date: '{{EEIND}}' } } } },
      { expect: { values: { 'MEPO_TOPLINE-EBELN': '4500000001' } } },
    ]);
  });

  test('makes lines of appended rows', async () => {
    const { act, call, run } = await startWithFlow(RENAME);
    const rows = ['MAT-001', 'MAT-002'].map((Material) => ({ Material, Quantity: '5', Plant: '1000' }));
    await act({ transaction: 'MIGO' }, { set: { 'Delivery Note': 'A' } }, { append: { rows } }, { click: 'Post' });
    await call('sap_flow', { action: 'save', name: 'rename', group_by: 'Delivery Note' });
    const sheet = [['Delivery Note', 'Material', 'Quantity', 'Plant'], ...receipts(2).slice(1)];
    expect((await run(sheet)).text).toContain('2 documents: 2 done');
  });

  test('refuses when part of it was done another way', async () => {
    const { act, call } = await startWithFlow(RENAME);
    await act({ transaction: 'MM02' }, { set: { Material: 'MAT-001' } });
    await call('sap_send_key', { key: 'Enter' });
    await act(ENTER);
    expect((await call('sap_flow', { action: 'save', name: 'x' })).text).toContain('changed the screen before step 3');
  });
});

describe('saving given steps', () => {
  test('refuses what could not run, and keeps the flow that was there', async () => {
    const { call } = await startWithFlow(RENAME);
    const cases: [object, string][] = [
      [{ name: '../x' }, 'cannot name a flow'],
      [{ name: 'NUL' }, 'cannot name a flow'],
      [{ steps: [{ set: { e5: 'x' } }] }, 'e5 is a ref'],
      [{ steps: [{ click: '{{Button}}' }] }, 'for a value only'],
      [{ steps: [{ key: 'Entr' }] }, 'Entr'],
      [{ steps: [{ sett: {} }] }, 'sett'],
      [{ steps: [{ each: 5 }] }, 'a list of steps'],
      [{ steps: [{ each: [{ each: [] }] }] }, 'inside another'],
      [{ steps: [{ set: { Password: 'hunter2' } }] }, 'keeps no password'],
      [{ group_by: 'Material' }, '{"each": [steps]}'],
      [{ steps: [{ set: { A: '1000', B: '1000' } }], values: { Plant: '1000' } }, 'goes into "A" and "B"'],
      [{ steps: undefined }, 'No sap_act steps have run'],
    ];
    for (const [args, problem] of cases) {
      const answer = await call('sap_flow', { action: 'save', ...RENAME, ...args });
      expect(answer).toMatchObject({ isError: true, text: expect.stringContaining(problem) });
    }
    expect(stepsIn((await call('sap_flow', { action: 'show', name: 'rename' })).text)).toEqual(RENAME.steps);
  });

  test('lists flows, and names one of another version', async () => {
    const { call, folder } = await startWithFlow(RENAME);
    const file = (name: string) => join(folder, 'home', 'flows', `${name}.json`);
    writeFileSync(file('newer'), readFileSync(file('rename'), 'utf8').replace('"version": 1', '"version": 2'));
    expect((await call('sap_flow', { action: 'list' })).text).toMatch(
      /^newer: [^]*another version[^]*\nrename: 6 steps; columns: Material, Description$/,
    );
  });
});
