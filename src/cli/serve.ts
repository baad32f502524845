import { readFileSync } from 'node:fs';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Rights } from '../guard/rights.ts';
import { Peer } from '../mcp/peer.ts';
import { createServer, type Offer } from '../mcp/server.ts';
import type { Listing } from '../tools/listing.ts';
import { STOP_SIGNALS } from '../work/signals.ts';
import { enabledToolsets, type Flags } from './flags.ts';
import { loadRules } from './policy.ts';
import type { Runtime } from './runtime.ts';

const SHUTDOWN_LIMIT_MS = 5000;
const AT_A_TERMINAL =
  'The server has started, and waits for an MCP client on stdin. Ctrl+C ends it. "sapwright config CLIENT" prints the set-up with which a client starts it.';

/** Serves MCP until it is stopped, or its stdio client leaves. Nothing beyond the tool list is loaded before the first call. */
export async function serve(flags: Flags, version: string): Promise<void> {
  const rules = await loadRules(flags);
  let runtime: Promise<Runtime> | undefined;
  const load = (): Promise<Runtime> =>
    (runtime ??= import('./runtime.ts').then(({ startRuntime }) => startRuntime(flags, rules)));
  // A bad file or switch should stop the start, not the first call.
  const { demoOption, demoScene, demoLog, replay, traceFile } = flags;
  if (demoOption || demoScene || demoLog || replay || traceFile || rules.auditFiles.length > 0) await load();
  if (flags.tools.includes('sapiom')) await chooseSapiomEnvironment(flags.tools.length === 1);
  if (flags.console) await load();

  const newPeer = (): Peer => new Peer(new Rights(rules.limits), async (rights) => (await load()).admit(rights));
  const offer = offerOf(flags, version);
  let limit: NodeJS.Timeout | undefined;
  const shutDown = (): void => {
    if (limit) return;
    limit = setTimeout(() => process.exit(), SHUTDOWN_LIMIT_MS);
    void Promise.allSettled([runtime?.then((started) => started.stop())]).then(() => process.exit());
  };
  // These stay, because the file-locking library kills the process when it finds itself the only listener.
  for (const signal of STOP_SIGNALS) process.on(signal, shutDown);
  if (flags.transport === 'http') return (await import('./serve-http.ts')).serveHttp(flags, offer, newPeer);

  if (process.stdin.isTTY) console.error(AT_A_TERMINAL);
  const peer = newPeer();
  serveStdio(({ era }) => createServer(offer, peer, era), {
    onerror: ({ message }) => console.error(`stdio: ${message}`),
  });
  // The transport stops reading for good at a message over its limit, and the client would wait for ever.
  process.stdin.once('close', shutDown).once('pause', shutDown);
}

/** Beside other toolsets a fault here is left for the Sapiom tools to report: work in SAP does not depend on it. */
async function chooseSapiomEnvironment(isOnlyToolset: boolean): Promise<void> {
  try {
    (await import('../sapiom/account/environment.ts')).environment();
  } catch (error) {
    if (!isOnlyToolset) return;
    console.error(`error: ${(error as Error).message}`);
    process.exit(1);
  }
}

function offerOf(flags: Flags, version: string): Offer {
  const listed = flags.codeMode ? ['code'] : flags.tools;
  const all: Listing[] = JSON.parse(readFileSync(new URL('tools.json', import.meta.url), 'utf8'));
  return {
    version,
    toolsets: enabledToolsets(flags),
    listings: all.filter((listing) => listing.toolsets.some((toolset) => listed.includes(toolset))),
  };
}
