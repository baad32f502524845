// Publishing the C# projects, each only when its sources have changed.
import { exec, execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = join(ROOT, 'build');
export const SIDECAR = join(ROOT, 'dist', 'sidecar', 'sapwright-sidecar.exe');
export const IN_PROCESS = join(ROOT, 'dist', 'in-process');
/** Where edge-js is installed. bridge-dotnet/EdgeJs is built from its source. */
export const EDGE = join(BUILD, 'edge-js');
const SOURCES = join(ROOT, 'bridge-dotnet');

export function hasDotnet(): boolean {
  return /^1\d\./m.test(spawnSync('dotnet', ['--list-sdks'], { encoding: 'utf8' }).stdout ?? '');
}

/** Returns whether there was anything to do. */
export function buildSidecar(): Promise<boolean> {
  return unlessCurrent(SIDECAR, sourceHash('Sidecar'), () =>
    publish('Sidecar', (output) => renameSync(join(output, basename(SIDECAR)), SIDECAR)),
  );
}

/** Returns whether there was anything to do. */
export function buildInProcess(): Promise<boolean> {
  const edge = `edge-js@${manifest.peerDependencies['edge-js']}`;
  return unlessCurrent(IN_PROCESS, `${sourceHash('Sidecar', 'InProcess', 'EdgeJs')} ${edge}`, async () => {
    // Apart from our own packages, and without its install script, which needs a C++ compiler except on Windows.
    mkdirSync(EDGE, { recursive: true });
    await promisify(exec)(`npm install ${edge} --prefix . --ignore-scripts --global=false --dry-run=false`, {
      cwd: EDGE,
    });
    await publish('InProcess', (output) => {
      rmSync(IN_PROCESS, { recursive: true, force: true });
      renameSync(output, IN_PROCESS);
    });
  });
}

async function unlessCurrent(target: string, hash: string, build: () => Promise<void>): Promise<boolean> {
  const stamp = join(BUILD, `${basename(target)}.stamp`);
  if (existsSync(target) && existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return false;
  mkdirSync(dirname(target), { recursive: true });
  await build();
  writeFileSync(stamp, hash);
  return true;
}

/** Returns the path of the program. */
export async function buildStandIn(): Promise<string> {
  const folder = join(BUILD, `stand-in-${sourceHash('StandIn')}`);
  if (!existsSync(folder)) await publish('StandIn', (output) => install(output, folder));
  return join(folder, 'stand-in.exe');
}

/** Moves a finished folder into place. Another process may have made the same one meanwhile. */
export function install(finished: string, folder: string): void {
  try {
    renameSync(finished, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  }
}

export function scratchFolder(parent: string, name: string): string {
  mkdirSync(parent, { recursive: true });
  return mkdtempSync(join(parent, `${name}-`));
}

/** Each build has a folder of its own, so that two at once cannot spoil each other. */
async function publish(project: string, take: (output: string) => void): Promise<void> {
  const scratch = scratchFolder(BUILD, 'publish');
  const output = join(scratch, 'output');
  const options = ['-c', 'Release', '-r', 'win-x64', '--artifacts-path', scratch, '-o', output];
  try {
    await promisify(execFile)('dotnet', [
      'publish',
      join(SOURCES, project),
      ...options,
      '--disable-build-servers',
    ]).catch((error: Error & { stdout: string }) => {
      throw new Error(`${project} could not be built.\n${error.stdout || error.message}`);
    });
    take(output);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function sourceHash(...projects: string[]): string {
  const files = projects.flatMap((project) =>
    readdirSync(join(SOURCES, project), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.(cs|csproj)$/.test(file) && !/^(bin|obj)\b/.test(file))
      .map((file) => join(project, file)),
  );
  const hash = createHash('sha256');
  for (const file of ['Directory.Build.props', ...files.sort()])
    hash.update(file).update(readFileSync(join(SOURCES, file)));
  return hash.digest('hex').slice(0, 12);
}
