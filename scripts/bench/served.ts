// The built server over either transport, with a meter on each call.
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type Connected, clientOn, connect, SERVER } from '../client.ts';
import { startHttpServer } from '../http-server.ts';
import { cpuTimeOf, scratchFile } from './probes.ts';
import { timed } from './row.ts';

export const TRANSPORTS = ['stdio', 'HTTP'] as const;
export type TransportName = (typeof TRANSPORTS)[number];
export type Call = Connected['call'];

/** A quicker answer would not count as a person's. */
const THINK_MS = 300;

export interface Served extends Connected {
  close(this: void): Promise<void>;
}

export interface Cost {
  /** The server's own. SAP's time, a person's and that of other programs are left out. */
  cpu: number;
  elapsed: number;
}

/** The flags for a simulator in another process, so that time and memory are the server's own. */
export function simulatorApart(...flags: string[]): string[] {
  const words = [process.execPath, resolve(SERVER), 'simulate', ...flags];
  return ['--bridge-command', words.map((word) => `"${word}"`).join(' ')];
}

/** A classic tool's soft error throws too, so that no failure is timed as a result. */
export async function serve(
  transport: TransportName,
  flags: string[],
  { env = {}, approves = true }: { env?: Record<string, string>; approves?: boolean } = {},
): Promise<Served> {
  const home = scratchFile('home');
  const args = ['--strict-errors', '--output-dir', home, ...flags];
  const answer = (): Promise<boolean> => delay(THINK_MS, approves);
  if (transport === 'stdio') {
    const connected = await connect(args, answer, { SAPWRIGHT_HOME: home, ...env });
    return { ...connected, close: () => connected.client.close() };
  }
  const { url, pid, token, stop } = await startHttpServer(args, home, env);
  const headers = { authorization: `Bearer ${token('add', 'bench')}` };
  const connected = await clientOn(new StreamableHTTPClientTransport(url, { requestInit: { headers } }), answer);
  return { ...connected, pid, close: () => connected.client.close().then(stop) };
}

export async function costOf({ pid }: Served, run: () => Promise<unknown>): Promise<Cost> {
  const before = cpuTimeOf(pid);
  const elapsed = await timed(run);
  return { cpu: cpuTimeOf(pid) - before, elapsed };
}
