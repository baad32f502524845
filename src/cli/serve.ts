import { readFileSync } from 'node:fs';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from '../mcp/server.ts';
import type { Listing } from '../tools/listing.ts';
import type { Flags } from './flags.ts';
import type { Runtime } from './runtime.ts';

const SHUTDOWN_LIMIT_MS = 5000;

/** Serves MCP over stdio until the client leaves. Nothing beyond the tool list is loaded before the first call. */
export async function serve(flags: Flags, version: string): Promise<void> {
  let runtime: Promise<Runtime> | undefined;
  const load = (): Promise<Runtime> =>
    (runtime ??= import('./runtime.ts').then(({ startRuntime }) => startRuntime(flags)));
  // A bad file or switch should stop the start, not the first call.
  if (flags.demoOption || flags.demoScene || flags.demoLog || flags.replay) await load();

  const listings: Listing[] = JSON.parse(readFileSync(new URL('tools.json', import.meta.url), 'utf8'));
  serveStdio(() => createServer({ version, listings, calls: async () => (await load()).calls }));

  const shutDown = (): void => {
    setTimeout(() => process.exit(), SHUTDOWN_LIMIT_MS);
    void Promise.allSettled([runtime?.then((started) => started.stop())]).then(() => process.exit());
  };
  process.stdin.once('close', shutDown);
  process.once('SIGINT', shutDown).once('SIGTERM', shutDown);
}
