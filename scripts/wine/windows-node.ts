// Node and the .NET runtime for Windows, to be run under Wine.
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { install, scratchFolder } from './dotnet.ts';
import { missingForWine } from './index.ts';
import { CACHE } from './prefix.ts';

const WINDOWS = join(CACHE, 'windows');
const RELAY = fileURLToPath(new URL('relay.js', import.meta.url));

/** Puts the runtime on Windows' PATH. */
export const DOTNET_RUNTIME = { WINEPATH: windowsPath(join(WINDOWS, 'dotnet')) };
/** Wine 8 calls itself Windows 7, and takes the encoding of file names from the locale. */
export const WINDOWS_NODE_ENV = { NODE_SKIP_PLATFORM_CHECK: '1', LC_ALL: 'C.UTF-8' };

export function missingForWindowsNode(): string | undefined {
  const canBeHad = existsSync(WINDOWS) || spawnSync('micromamba', ['--version']).status === 0;
  return missingForWine() ?? (canBeHad ? undefined : 'micromamba, which fetches Node for Windows, is not installed');
}

export async function fetchWindowsNode(): Promise<void> {
  if (existsSync(WINDOWS)) return;
  const scratch = scratchFolder(CACHE, 'fetch');
  const folder = join(scratch, 'windows');
  const packages = ['--platform', 'win-64', '-c', 'conda-forge', 'nodejs=22', 'dotnet-runtime=10'];
  try {
    await promisify(execFile)('micromamba', ['create', '-y', '-q', '-p', folder, ...packages]);
    install(folder, WINDOWS);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The command that runs a script on Windows Node, with working standard streams. */
export function onWindowsNode(script: string, ...args: string[]): [string, ...string[]] {
  return ['wine', join(WINDOWS, 'node.exe'), windowsPath(RELAY), windowsPath(script), ...args];
}

export function windowsPath(path: string): string {
  return `Z:${path.replaceAll('/', '\\')}`;
}
