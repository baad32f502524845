import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { withDeadline } from '../../src/sapiom/deadline.ts';

test('a deadline outlives a garbage collection', async () => {
  const signal = withDeadline(new AbortController().signal, 200);
  await delay(1);
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  await Promise.race([signal.aborted || once(signal, 'abort'), delay(5000)]);
  expect(signal.aborted).toBe(true);
});
