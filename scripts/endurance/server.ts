// The server under test, seen from outside.
import { spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { type HttpServer, startHttpServer } from '../http-server.ts';

const PROBE = new URL('probe.js', import.meta.url);
const HEAP_CAP_MB = 256;

export interface Sample {
  heapUsed: number;
  rss: number;
  /** Sockets, timers and the like. */
  handles: number;
}

export function startProbed(args: string[], home: string, env?: NodeJS.ProcessEnv): Promise<HttpServer> {
  const NODE_OPTIONS = `--max-old-space-size=${HEAP_CAP_MB} --expose-gc --import=${PROBE.href}`;
  return startHttpServer(args, home, { ...env, NODE_OPTIONS });
}

export async function sample({ pid, stderr }: HttpServer): Promise<Sample> {
  const from = stderr().length;
  for (process.kill(pid, 'SIGUSR2'); isAlive(pid); await delay(20)) {
    const [, json] = /^probe (.*)\n/m.exec(stderr().slice(from)) ?? [];
    if (json) return JSON.parse(json);
  }
  throw new Error(`The server has ended: ${stderr().slice(-2000)}`);
}

export function childrenOf({ pid }: HttpServer): number[] {
  const { stdout, error } = spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' });
  if (error) throw error;
  return stdout.split('\n').filter(Boolean).map(Number);
}

/** Returns whether the process was there. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export function isAlive(pid: number): boolean {
  return signal(pid, 0);
}
