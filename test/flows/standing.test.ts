import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { Flags } from '../../src/cli/flags.ts';
import { inSap } from '../../src/cli/run.ts';
import { dataOfRecords } from '../../src/flows/data.ts';
import type { Request } from '../../src/flows/request.ts';
import { runFlow } from '../../src/flows/run.ts';
import { FlowStore } from '../../src/flows/store.ts';
import { material, RENAME } from '../support/flows.ts';
import { readLog, scratchFolder } from '../support/server.ts';

test('a standing approval runs rows from memory unattended, each once', async () => {
  const folder = scratchFolder();
  vi.stubEnv('SAPWRIGHT_HOME', folder);
  const demoLog = join(folder, 'sap.jsonl');
  const { flow } = new FlowStore(folder).save(RENAME);
  const questions: string[] = [];
  const run = (list: number[], request: Partial<Request>) =>
    inSap('test', { demo: true, demoLog, profile: 'full' } as Flags, false, (surroundings) => {
      surroundings.work.ask = async ({ message }) => (
        questions.push(message), { answer: 'approved', channel: 'terminal' }
      );
      const data = dataOfRecords(
        flow,
        list.map((number) => ({ Material: material(number), Description: 'x' })),
      );
      return runFlow({ flow, data, mode: 'run', unattended: true, standing: true, ...request }, surroundings);
    });

  expect((await run([1], {})).stop?.cause).toBe('not approved');
  await run([1], { mode: 'approve', unattended: false });
  expect((await run([2], { standing: false })).stop?.cause).toBe('not approved');
  await run([2, 3], { batch: 'a' });
  expect((await run([3, 4], { batch: 'a' })).outcomes.map(({ status }) => status)).toEqual(['skipped', 'done']);
  expect(questions).toEqual([expect.stringContaining('ANY rows')]);
  expect(readLog(demoLog).commits.map(({ key }) => key)).toEqual([2, 3, 4].map(material));
});
