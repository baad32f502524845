import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { SERVER, scratchFolder } from './server.ts';

export interface Ran {
  code: number | string;
  stdout: string;
  stderr: string;
}

export function run(command: string, args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  return new Promise<Ran>((resolve) => {
    const child = execFile(command, args, options, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? String(error.signal)) : 0, stdout, stderr }),
    );
    child.stdin?.end();
    // A Wine service that the command started keeps its streams open.
    const letGo = () => [child.stdout, child.stderr].forEach((stream) => stream?.destroy());
    child.once('exit', () => setTimeout(letGo, 5000).unref());
  });
}

/** A command of the built program, in a folder that is also its home. */
export function sapwright(args: string[], { folder = scratchFolder(), env = {} } = {}) {
  const home = { HOME: folder, USERPROFILE: folder, SAPWRIGHT_HOME: join(folder, 'home') };
  return run(process.execPath, [SERVER, ...args], { cwd: folder, env: { ...process.env, ...home, ...env } });
}

/** The doctor's lines as `{ check: 'state text' }`, in their order. */
export function findings(output: string): Record<string, string> {
  const [checks = ''] = output.replaceAll('\r', '').split('\n\n');
  const rows = checks.trim().split(/\n(?! )/);
  return Object.fromEntries(
    rows.map((row) => [row.slice(6, 24).trim(), `${row.slice(0, 6)}${row.slice(24)}`.replace(/\s+/g, ' ')]),
  );
}
