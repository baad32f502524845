import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SERVER, scratchFolder } from '../support/server.ts';

const run = (...args: string[]) => spawnSync(process.execPath, [SERVER, ...args], { encoding: 'utf8', input: '' });

test.each([
  [['--nope'], 'unknown option'],
  [['docter'], 'no command "docter"'],
  [['doctor', 'live'], 'too many arguments'],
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

test('a policy named in .env is never dropped silently, and a folder of that name is no file', () => {
  const [named, python] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(named, '.env'), 'MCP_SAP_GUI_POLICY_FILE=policy.json');
  mkdirSync(join(python, '.env'));
  const startIn = (cwd) => spawnSync(process.execPath, [SERVER], { cwd, encoding: 'utf8', input: '' });
  expect(startIn(named)).toMatchObject({ status: 2, stderr: expect.stringContaining('--policy-file') });
  expect(startIn(python).status).toBe(0);
});
