import { CLIENT_INFO_META_KEY, createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server';
import { createServer } from '../server.ts';
import { type Client, Clients } from './clients.ts';
import { type Admitted, type Service, serverFull } from './era.ts';
import { Successors } from './successors.ts';
import { digestOf } from './tokens.ts';

interface TokenClient extends Client {
  handler: McpHttpHandler;
}

/** From 2026-07-28 there are no sessions: a client is its bearer token, and a server instance lasts for one request. */
export class ModernEra {
  readonly clients: Clients<TokenClient>;
  private readonly successors: Successors;

  constructor(private readonly service: Service) {
    this.clients = new Clients(service.onError);
    this.successors = new Successors(service);
  }

  async answer({ request, body, owner }: Admitted): Promise<Response> {
    const key = owner || digestOf(`name ${declaredName(body)}`);
    const known = this.clients.visit(key, owner);
    if (!known && this.clients.isFull) return serverFull();
    return (known ?? this.admit(key, owner)).handler.fetch(request, { parsedBody: body });
  }

  private admit(key: string, owner: string): TokenClient {
    const peer = this.successors.newPeer(key);
    const handler = createMcpHandler(() => createServer(this.service.offer, peer, 'modern'), { legacy: 'reject' });
    const onDismissed = (): void => {
      void handler.close();
      if (peer.hasCalled || peer.whyDetached) this.successors.expect(key);
    };
    return this.clients.add(key, { owner, peer, handler, onDismissed });
  }
}

/** Without a token, this is all that tells one client from another. */
function declaredName(body: unknown): string {
  const message = body as { params?: { _meta?: { [CLIENT_INFO_META_KEY]?: { name?: unknown } } } } | undefined;
  const name = message?.params?._meta?.[CLIENT_INFO_META_KEY]?.name;
  return typeof name === 'string' ? name : '';
}
