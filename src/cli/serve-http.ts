import { isLoopback } from '../mcp/http/gate.ts';
import { listen } from '../mcp/http/listen.ts';
import type { Peer } from '../mcp/peer.ts';
import type { Offer } from '../mcp/server.ts';
import type { Flags } from './flags.ts';
import { tokens } from './token.ts';

export async function serveHttp(flags: Flags, offer: Offer, newPeer: () => Peer): Promise<void> {
  const { host, port, auth, allowedHost: allowedHosts = [], allowedOrigin: allowedOrigins = [] } = flags;
  if (!auth && !isLoopback(host)) throw new Error(`--no-auth is allowed on loopback only, and ${host} is not.`);
  if (auth && tokens.names.length === 0) tokens.add('default');

  const url = await listen(
    { offer, newPeer, onError: (error) => console.error('HTTP:', error) },
    { host, port, allowedHosts, allowedOrigins, tokens: auth ? tokens : undefined, idleMs: flags.idleTimeout * 1000 },
  );
  const notes = [
    auth
      ? `Clients need a bearer token from a file in ${tokens.folder}`
      : 'No token is needed: any program of any user on this computer can work in your SAP sessions.',
    !isLoopback(host) && 'Traffic is not encrypted. Put a TLS proxy or a tunnel in front of the server.',
    !isLoopback(host) && allowedHosts.length === 0 && 'To reach it by a name, give that name with --allowed-host.',
  ];
  console.error([`Serving MCP at ${url}`, ...notes].filter(Boolean).join('\n'));
}
