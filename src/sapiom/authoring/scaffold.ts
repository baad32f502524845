import { mkdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { requireEmptyTarget } from '../empty-target.ts';
import { SapiomError } from '../errors.ts';
import { git } from '../git.ts';
import { exchange } from '../http.ts';
import { recordOf } from '../json.ts';
import { counting, type Task } from '../task.ts';
import { runCommand } from './spawn.ts';
import { commonFiles } from './templates/common.ts';
import { TEMPLATES } from './templates/index.ts';

const KNOWN_VERSIONS = { '@sapiom/agent': '0.14.0', '@sapiom/tools': '0.44.0' };
const INSTALL = 'npm install --include=dev --no-audit --no-fund --fetch-retries=0 --fetch-timeout=30000';
const INSTALL_S = 120;

export interface Scaffolded {
  targetDir: string;
  template: string;
  projectName: string;
  gitInitialized: boolean;
  dependenciesInstalled: boolean;
}

export async function scaffold(dir: string, template: string, task: Task): Promise<Scaffolded> {
  const { signal } = task;
  const targetDir = resolve(dir);
  const projectName = basename(targetDir);
  const ownFiles = TEMPLATES.get(template);
  if (!ownFiles) {
    const hint = `The templates are: ${[...TEMPLATES.keys()].join(', ')}.`;
    throw new SapiomError('UNKNOWN_TEMPLATE', `There is no template "${template}".`, { hint });
  }
  requireEmptyTarget(targetDir);
  const given = process.env['npm_config_@sapiom:registry'] || process.env.npm_config_registry;
  const registry = registryUrl(given || (await configuredRegistry(signal)));
  const files = {
    ...commonFiles(projectName, template, await latestVersions(registry, signal)),
    ...(given && registry && { '.npmrc': `@sapiom:registry=${registry}\n` }),
    ...ownFiles(projectName),
  };
  // The folder may have been filled while the registry was asked.
  requireEmptyTarget(targetDir);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(targetDir, path)), { recursive: true });
    writeFileSync(join(targetDir, path), text, { flag: 'wx' });
  }
  const dependenciesInstalled = await counting(task, INSTALL_S, 'npm install', () => install(targetDir, signal));
  const gitInitialized = await commitFirst(targetDir, signal).then(
    () => true,
    () => false,
  );
  return { targetDir, template, projectName, gitInitialized, dependenciesInstalled };
}

async function configuredRegistry(signal: AbortSignal): Promise<string> {
  // The server's working directory may be another project, with its own .npmrc or npm.cmd.
  const options = { cwd: dirname(process.execPath), shell: true, limitMs: 10_000, signal };
  return (await runCommand('npm config get registry --loglevel=error', [], options)).output.trim();
}

/** Without a password, since it may go into a file that is committed. */
function registryUrl(text: string): string | undefined {
  const url = URL.parse(text);
  return url ? (url.origin + url.pathname).replace(/\/+$/, '') : undefined;
}

async function latestVersions(registry: string | undefined, signal: AbortSignal): Promise<Record<string, string>> {
  if (!registry) return KNOWN_VERSIONS;
  const versions = Object.entries(KNOWN_VERSIONS).map(async ([name, known]) => {
    const url = `${registry}/${encodeURIComponent(name)}/latest`;
    const answer = await exchange(url, { deadlineMs: 5000, signal }).catch(() => signal.throwIfAborted());
    const version = String(answer?.ok && recordOf(answer.body).version);
    return [name, /^\d+\.\d+\.\d+[\w.+-]*$/.test(version) ? version : known];
  });
  return Object.fromEntries(await Promise.all(versions));
}

async function install(cwd: string, signal: AbortSignal): Promise<boolean> {
  // cmd.exe cannot start in a network folder, and would run npm in C:\Windows.
  if (cwd.startsWith('\\\\')) return false;
  let ok = false;
  try {
    // Through a shell, because on Windows npm is a batch file.
    ({ ok } = await runCommand(INSTALL, [], { cwd, shell: true, limitMs: INSTALL_S * 1000, signal }));
    return ok;
  } finally {
    // Half a package would be preferred to the built-in API, and fail.
    if (!ok) await rm(join(cwd, 'node_modules'), { recursive: true, force: true, maxRetries: 3 });
  }
}

async function commitFirst(dir: string, signal: AbortSignal): Promise<void> {
  await git(dir, ['init'], { signal });
  await git(dir, ['add', '--all'], { signal });
  const commit = ['commit', '--message', 'Start the agent'];
  const config = { 'user.name': 'Sapwright', 'user.email': 'sapwright@localhost', 'commit.gpgsign': 'false' };
  await git(dir, commit, { signal }).catch(() => git(dir, commit, { signal, config }));
}
