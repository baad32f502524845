import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/wine/dotnet.ts';
import { scratchFolder } from '../support/server.ts';
import { skipReason } from '../support/tiers.ts';
import { barePath, connect, expectLookup, succeed, userFolder } from './support.ts';

const folder = userFolder();

/** Installs the checkout as it is now, committed or not, from a repository of its own. */
async function installFromGit(name: string, env = {}) {
  const repository = scratchFolder();
  const git = (...args: string[]) => succeed('git', ['--work-tree', ROOT, ...args], repository);
  await succeed('git', ['init'], repository);
  await git('add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '--message', 'Snapshot');

  const project = join(folder, name);
  mkdirSync(project);
  const install = ['install', `git+file://${repository}`, '--prefix', '.', '--foreground-scripts'];
  const { stdout, stderr } = await succeed('npm', install, project, env);
  await expectLookup(await connect([join(project, 'node_modules', '.bin', 'sapwright'), '--demo'], project, env));
  const hasSidecar = existsSync(join(project, 'node_modules/sapwright/dist/sidecar/sapwright-sidecar.exe'));
  return { hasSidecar, said: stdout + stderr };
}

it('runs the demo without the .NET SDK, and says how to get the sidecar', async () => {
  expect(await installFromGit('without', { PATH: barePath(folder) })).toEqual({
    hasSidecar: false,
    said: expect.stringContaining('install the .NET 10 SDK'),
  });
});

it.skipIf(skipReason('dotnet'))('builds the sidecar where the SDK exists', async () => {
  expect((await installFromGit('with')).hasSidecar).toBe(true);
});
