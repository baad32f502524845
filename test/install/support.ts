import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, expect } from 'vitest';
import { MATERIAL_LOOKUP } from '../../scripts/client.ts';
import { ROOT } from '../../scripts/wine/dotnet.ts';
import { run } from '../support/cli.ts';
import { connectClient } from '../support/server.ts';

/** As in a user's shell: nothing of the npm script that runs these tests. */
export const SHELL: Record<string, string> = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_(?!config)|NODE_ENV)/.test(name))),
  PATH: (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  npm_config_local_prefix: '',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** A folder outside the checkout, with spaces and letters of other scripts in its path. It lasts for the file. */
export function userFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'Büro Склад 東京 '));
  afterAll(() => rmSync(folder, { recursive: true, force: true }), 120_000);
  return folder;
}

/** A PATH with Node, npm, git and what git calls, but no .NET and no compiler. */
export function barePath(folder: string) {
  const bin = join(folder, 'bare');
  mkdirSync(bin);
  for (const name of ['node', 'npm', 'npx', 'git', 'sh', 'basename', 'sed', 'uname']) {
    const found = SHELL.PATH.split(delimiter).map((each) => join(each, name));
    symlinkSync(found.find(existsSync) ?? name, join(bin, name));
  }
  return bin;
}

export async function succeed(command: string, args: string[], cwd: string, env = {}) {
  const { code, stdout, stderr } = await run(command, args, { cwd, env: { ...SHELL, ...env } });
  expect(code, stdout + stderr).toBe(0);
  return { stdout, stderr };
}

export async function pack(folder: string) {
  const { stdout } = await succeed('npm', ['pack', '--json', '--pack-destination', folder], ROOT);
  const [{ filename, files }] = JSON.parse(stdout);
  return { tarball: join(folder, filename), files: files.map(({ path }) => path) as string[] };
}

export function connect([command, ...args]: string[], cwd: string, env = {}) {
  const home = { SAPWRIGHT_HOME: join(cwd, 'home') };
  return connectClient(new StdioClientTransport({ command, args, cwd, env: { ...SHELL, ...home, ...env } }), {});
}

export async function expectLookup({ act }: Awaited<ReturnType<typeof connect>>) {
  expect((await act(...MATERIAL_LOOKUP)).text).toContain('High-Grade Steel Plate 10mm');
}
