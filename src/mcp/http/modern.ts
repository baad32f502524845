import {
  CLIENT_INFO_META_KEY,
  createMcpHandler,
  type McpHttpHandler,
  type McpServer,
} from '@modelcontextprotocol/server';
import type { Peer } from '../peer.ts';
import { createServer } from '../server.ts';
import { type Client, Clients, MOST_CLIENTS } from './clients.ts';
import { type Admitted, type Service, serverFull } from './era.ts';
import { digestOf } from './tokens.ts';

const RELEASED =
  'Nothing was done. This client was idle, so the server let go of its SAP session, profile and confirmation points. Check that the open session is the right one, set again what you had set, and repeat the call.';

interface TokenClient extends Client {
  handler: McpHttpHandler;
}

/** From 2026-07-28 there are no sessions: a client is its bearer token, and a server instance lasts for one request. */
export class ModernEra {
  readonly clients: Clients<TokenClient>;
  /** Those who lost their state and have not been told. They must not go on unawares in whichever system is open. */
  private readonly untold = new Set<string>();

  constructor(private readonly service: Service) {
    this.clients = new Clients(service.onError);
  }

  async answer({ request, body, owner }: Admitted): Promise<Response> {
    const key = owner || digestOf(`name ${declaredName(body)}`);
    const known = this.clients.visit(key, owner);
    if (!known && this.clients.isFull) return serverFull();
    return (known ?? this.admit(key, owner)).handler.fetch(request, { parsedBody: body });
  }

  private admit(key: string, owner: string): TokenClient {
    const peer = this.service.newPeer();
    const handler = createMcpHandler(() => this.serverFor(key, peer), { legacy: 'reject' });
    const onDismissed = (): void => {
      void handler.close();
      const [oldest = ''] = this.untold;
      if (this.untold.size >= MOST_CLIENTS) this.untold.delete(oldest);
      if (peer.hasCalled) this.untold.add(key);
    };
    return this.clients.add(key, { owner, peer, handler, onDismissed });
  }

  private serverFor(key: string, peer: Peer): McpServer {
    const mcp = createServer(this.service.offer, peer, 'modern');
    if (this.untold.has(key)) {
      mcp.server.setRequestHandler('tools/call', () => {
        this.untold.delete(key);
        return { content: [{ type: 'text', text: RELEASED }], isError: true };
      });
    }
    return mcp;
  }
}

/** Without a token, this is all that tells one client from another. */
function declaredName(body: unknown): string {
  const message = body as { params?: { _meta?: { [CLIENT_INFO_META_KEY]?: { name?: unknown } } } } | undefined;
  const name = message?.params?._meta?.[CLIENT_INFO_META_KEY]?.name;
  return typeof name === 'string' ? name : '';
}
