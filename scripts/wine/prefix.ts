// Processes share a Running Object Table when they share a Wine prefix, so each stand-in has its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { install, scratchFolder } from './dotnet.ts';

// Outside the checkout: a prefix links to the root folder, and tools that walk the checkout would follow it.
export const CACHE = join(homedir(), '.cache', 'sapwright-wine');
const TEMPLATE = join(CACHE, 'template');
const OWN_FILES = ['system.reg', 'user.reg', 'userdef.reg', '.update-timestamp'];

export interface Prefix {
  env: Record<string, string>;
  /** Ends every process in the prefix, and deletes it. */
  remove(): Promise<void>;
}

/** A copy of the template's registry. Drive C, some 700 MB, is shared. */
export async function createPrefix(): Promise<Prefix> {
  await createTemplate();
  const folder = scratchFolder(CACHE, 'prefix');
  for (const file of OWN_FILES) copyFileSync(join(TEMPLATE, file), join(folder, file));
  mkdirSync(join(folder, 'dosdevices'));
  symlinkSync(join(TEMPLATE, 'drive_c'), join(folder, 'drive_c'));
  symlinkSync('../drive_c', join(folder, 'dosdevices', 'c:'));
  symlinkSync('/', join(folder, 'dosdevices', 'z:'));
  return prefixAt(folder);
}

export async function createTemplate(): Promise<void> {
  if (existsSync(TEMPLATE)) return;
  const folder = scratchFolder(CACHE, 'prefix');
  const prefix = prefixAt(folder);
  try {
    // Without the overrides Wine offers to download Mono and Gecko. The null driver gives windows without a display.
    const env = { ...prefix.env, WINEDLLOVERRIDES: 'mscoree,mshtml=' };
    const nullDriver = ['reg', 'add', 'HKCU\\Software\\Wine\\Drivers', '/v', 'Graphics', '/d', 'null', '/f'];
    for (const args of [['wineboot', '-i'], nullDriver]) {
      if ((await run('wine', args, env)) !== 0) throw new Error(`"wine ${args.join(' ')}" failed.`);
    }
    await shutDown(prefix.env);
    install(folder, TEMPLATE);
  } finally {
    await prefix.remove();
  }
}

function prefixAt(folder: string): Prefix {
  const env = { WINEPREFIX: folder, WINEDEBUG: '-all' };
  return {
    env,
    async remove() {
      await shutDown(env);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function shutDown(env: Record<string, string>): Promise<void> {
  await run('wineserver', ['-k'], env);
  await run('wineserver', ['-w'], env);
}

/** No pipes, because Wine's services would inherit them and keep them open. */
async function run(command: string, args: string[], env: Record<string, string>): Promise<unknown> {
  const [code] = await once(spawn(command, args, { env: { ...process.env, ...env }, stdio: 'ignore' }), 'exit');
  return code;
}
