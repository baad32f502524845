import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { SapiomError } from './errors.ts';
import { killTree } from './kill-tree.ts';

export const GIT_DEADLINE_S = 300;
/** Inherited from a hook or a shell, these would point git at another repository. */
const ELSEWHERE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX)$/i;

export interface GitOptions {
  signal?: AbortSignal;
  /** Passed in the environment, where other users cannot read it: the place for a token. */
  config?: Record<string, string>;
  env?: Record<string, string>;
  /** The error's code if git fails. `GIT` unless given. */
  code?: string;
}

/** Runs git in `dir` and gives its output, trimmed. A failure has git's own words, in English, as its hint. */
export async function git(dir: string, args: string[], options: GitOptions = {}): Promise<string> {
  return (await gitBytes(dir, args, options)).toString().trim();
}

export async function gitBytes(dir: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { signal, code = 'GIT' } = options;
  signal?.throwIfAborted();
  const child = spawn('git', ['-C', resolve(dir), ...args], {
    // Windows looks for a program in the working directory first, and a project may bring a git.exe.
    cwd: dirname(process.execPath),
    env: environmentFor(options),
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const stop = (): void => killTree(child);
  let overdue = '';
  const deadline = setTimeout(() => {
    overdue = `It was stopped after ${GIT_DEADLINE_S / 60} minutes.`;
    stop();
  }, GIT_DEADLINE_S * 1000);
  signal?.addEventListener('abort', stop);
  try {
    const [[status], output, said] = await Promise.all([
      once(child, 'close').catch(notStarted),
      buffer(child.stdout),
      text(child.stderr),
    ]);
    signal?.throwIfAborted();
    if (status === 0) return output;
    const hint = maskCredentials(`${said}${overdue}`.trim()).slice(-4000) || 'git gave no reason.';
    throw new SapiomError(code, `git ${args[0]} failed.`, { hint });
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', stop);
  }
}

export function maskCredentials(text: string): string {
  return text.replace(/:\/\/[^/\s]*@/g, '://***@');
}

function notStarted(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ENOENT') throw error;
  throw new SapiomError('GIT_NOT_INSTALLED', 'git was not found.', { hint: 'Install git 2.31 or later, on the PATH.' });
}

function environmentFor({ config, env }: GitOptions): NodeJS.ProcessEnv {
  // With no helper, git neither asks for a password nor stores a short-lived token.
  const settings = Object.entries({ 'credential.helper': '', 'core.longpaths': 'true', ...config });
  const inherited = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ELSEWHERE.test(name))),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${inherited + index}`, key],
        [`GIT_CONFIG_VALUE_${inherited + index}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(inherited + settings.length),
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: '',
    LC_ALL: 'C',
    ...env,
  };
}
