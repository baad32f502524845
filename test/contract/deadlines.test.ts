import { expect, onTestFinished, test, vi } from 'vitest';
import { Bridge } from '../../bridge/client.ts';
import type { Operation } from '../../bridge/protocol.ts';

const numbers = (length: number) => Array.from({ length }, (_, index) => index);

test.each<[string, Operation, number]>([
  ['one value', { op: 'get', member: 'Text' }, 30],
  ['a page of a grid', { op: 'get', member: 'GetCellValue', each: [numbers(100), numbers(25)] }, 90],
  ["a tree's keys", { op: 'get', member: 'GetAllNodeKeys', items: [] }, 120],
])('the read of %s has a deadline to match', async (_, operation, seconds) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const request = async (method: string) => (method === 'discover' ? { engines: [] } : new Promise(() => {}));
  const bridge = new Bridge({ request, close: async () => {} });
  const outcome = bridge.request('run', { target: { engine: 'SAPGUI' }, operations: [operation] }).catch(String);
  await vi.runAllTimersAsync();
  expect(await outcome).toContain(`did not answer within ${seconds} s`);
});
