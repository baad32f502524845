import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { killTree } from '../kill-tree.ts';

const WINDOWS = process.platform === 'win32';
const SERVER_ONLY = /^(SAP_PASSWORD$|SAPWRIGHT_)/i;
const LONGEST_OUTPUT = 20_000;

export interface Tethered {
  child: ChildProcess;
  /** Ends the process and all that it started. */
  stop(this: void): void;
}

/**
 * Starts a process that cannot outlive this one, even when this one is killed while the child is in a busy loop.
 * On Windows, Node's job object sees to that. Elsewhere a shell waits for our end of a pipe to close.
 */
export function spawnTethered(command: string, args: string[], options: SpawnOptions): Tethered {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SERVER_ONLY.test(name)));
  const child = spawn(command, args, { ...options, env, detached: !WINDOWS, windowsHide: true });
  if (child.pid && !WINDOWS) {
    const script = `read _; kill -s KILL -- -${child.pid}`;
    const watcher = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
    watcher.on('error', () => killTree(child)).unref();
    (watcher.stdin as Socket).unref();
    // Whatever the child left running goes with it.
    child.once('exit', () => watcher.stdin.destroy());
  }
  return { child, stop: () => child.exitCode ?? child.signalCode ?? killTree(child) };
}

/** Runs a command to its end. One that cannot start or passes its time limit has failed. */
export async function runCommand(
  command: string,
  args: string[],
  { limitMs, signal, ...options }: SpawnOptions & { limitMs: number },
): Promise<{ ok: boolean; output: string }> {
  signal?.throwIfAborted();
  const { child, stop } = spawnTethered(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(0, LONGEST_OUTPUT)));
  }
  const deadline = setTimeout(stop, limitMs);
  signal?.addEventListener('abort', stop);
  const [code] = await once(child, 'close').catch(() => []);
  clearTimeout(deadline);
  signal?.removeEventListener('abort', stop);
  signal?.throwIfAborted();
  return { ok: code === 0, output };
}
