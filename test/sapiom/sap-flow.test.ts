import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FlowStore } from '../../src/flows/store.ts';
import { material, numbers, RECEIVE, RENAME } from '../support/flows.ts';
import { auditLog } from '../support/policy.ts';
import { startSapiom } from '../support/sapiom-cloud/index.ts';
import { hostDesktop } from '../support/shared-desktop.ts';
import { JOB, renameRows } from '../support/workers.ts';
import { A } from './cloud/support.ts';

test('the sap-flow template runs locally on the simulator, never on the SAP that the server has', async () => {
  const [sap, audit] = [await hostDesktop(), auditLog()];
  const { ok, folder } = await startSapiom({ flags: [...sap.flags, ...audit.flags] });
  const home = join(folder, 'home');
  for (const flow of [RENAME, RECEIVE]) new FlowStore(home).save(flow);
  const dir = 'loader';
  await ok(`${A}scaffold`, { dir, template: 'sap-flow' });
  expect(await ok(`${A}check`, { dir })).toMatchObject({ name: 'loader', stepCount: 2 });
  const run = (input: object) => ok(`${A}run_local`, { dir, input: { ...JOB, desktops: ['a', 'b', 'c'], ...input } });

  const respelt = numbers(4, 10).map((number) => ({ ' material ': material(number).toLowerCase(), Description: 'x' }));
  const renamed = await run({ rows: [...renameRows(numbers(4, 10)), ...respelt.slice(0, 3)] });
  expect(renamed).toMatchObject({ outcome: 'failed', output: { tally: { done: 6, failed: 1 } } });
  expect(renamed.warnings).toContainEqual(expect.stringContaining('The simulator stood in'));
  expect(renamed.output.rows[3].message).toContain('locked');
  const desktops = renamed.output.rows.map(({ desktop }) => desktop);
  expect(desktops.slice(4)).toEqual(desktops.slice(0, 3));
  expect(new Set(desktops).size).toBeGreaterThan(1);

  const rows = numbers(2).flatMap((line) =>
    numbers(4).map((note) => ({
      Note: `DN-${note}`,
      Material: material(line),
      Quantity: { decimal: '1.5' },
      Plant: '0010',
    })),
  );
  const received = await run({ flow: 'receive', key: ['Note'], rows });
  expect(received).toMatchObject({ outcome: 'completed', output: { tally: { done: 8 } } });
  const documents = received.output.rows.map(({ document }) => document);
  expect([new Set(documents).size, documents.slice(4)]).toEqual([4, documents.slice(0, 4)]);

  expect((await run({ flow: 'receive', rows })).output.problems[0]).toContain('split by the flow\'s key: "Note"');
  expect((await run({ flow: 'absent', rows })).error.reason).toContain('is not installed');
  expect((await run({ rows: [{ Description: 'x' }] })).error.reason).toContain('Row 1 has no material');
  const long = numbers(1000).map((number) => ({ Material: material(number), Description: 'x'.repeat(200) }));
  expect((await run({ rows: long })).error.reason).toContain('Send them in several runs');

  expect([sap.log().actions, audit.entries('commit'), audit.entries('plan')]).toEqual([[], [], []]);
  expect(['journals', 'plans'].filter((name) => existsSync(join(home, name)))).toEqual([]);
}, 240_000);
