import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { SERVER } from '../support/server.ts';

const run = (...args: string[]) => spawnSync(process.execPath, [SERVER, ...args], { encoding: 'utf8', input: '' });

test.each([
  [['--nope'], 'unknown option'],
  [['--demo-option', 'release'], 'key=value'],
  [['--demo-option', 'release=6.40'], '7.60'],
  [['--demo-scene', 'missing.json'], 'missing.json'],
  [['--replay', 'package.json'], 'not a Sapwright recording'],
  [['--demo', '--bridge-command', 'x'], 'cannot be used with'],
  [['--bridge-timeout', 'soon'], 'seconds'],
])('%j stops the start with a usage error', (args, message) => {
  expect(run(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('the server ends quietly when its client leaves', () => {
  expect(run('--demo')).toMatchObject({ status: 0, stdout: '', stderr: '' });
});
