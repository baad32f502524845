import { setTimeout as delay } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { numbers, RENAME, renames, startWithFlow, writeCsv } from '../support/flows.ts';

test('a cancelled run stops, also if another call came while its question was open', async () => {
  const person = async () => Boolean(await sap.call('sap_job'));
  const sap = await startWithFlow(RENAME, { era: 'modern', person });
  const cancel = new AbortController();
  const data = writeCsv(sap.folder, renames(numbers(400, 20)));
  const running = sap.call('sap_flow', { action: 'run', name: 'rename', data }, { signal: cancel.signal });
  while (sap.committed().length === 0) await delay(10);
  cancel.abort();
  await expect(running).rejects.toThrow();
  await vi.waitFor(async () => expect((await sap.call('sap_job')).text).not.toMatch(/running|cancelling/), 30_000);
  expect(sap.committed().length).toBeLessThan(400);
  expect((await sap.call('sap_job')).text).toContain('cancelled');
});
