import { randomUUID } from 'node:crypto';
import { isInitializeRequest, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { createServer } from '../server.ts';
import { type Client, Clients } from './clients.ts';
import { type Admitted, type Service, serverFull } from './era.ts';
import { refusal } from './refusal.ts';
import { Successors } from './successors.ts';

const SESSION_NOT_FOUND = -32001;

interface SessionClient extends Client {
  transport: WebStandardStreamableHTTPServerTransport;
}

/** Up to 2025-11-25: a client is an MCP session, with a server instance that can ask it questions. */
export class LegacyEra {
  readonly clients: Clients<SessionClient>;
  private readonly successors: Successors;

  constructor(private readonly service: Service) {
    this.clients = new Clients(service.onError);
    this.successors = new Successors(service);
  }

  async answer(admitted: Admitted): Promise<Response> {
    const { request, body, owner } = admitted;
    const id = request.headers.get('mcp-session-id');
    if (!id) return this.open(admitted);
    const client = this.clients.visit(id, owner);
    if (!client) {
      // Clients initialize again by themselves, and the assistant never hears of it.
      if (request.method !== 'DELETE') this.successors.expect(owner);
      return refusal(404, 'Session not found. Initialize a new one.', { code: SESSION_NOT_FOUND });
    }

    const { peer, transport } = client;
    peer.isAway = false;
    const response = await transport.handleRequest(request, { parsedBody: body });
    // Most clients leave without a word, and all that shows is that their stream of notifications closes.
    if (request.method === 'GET' && response.ok) request.signal.addEventListener('abort', () => (peer.isAway = true));
    return response;
  }

  private async open({ request, body, owner }: Admitted): Promise<Response> {
    if (!isInitializeRequest(body)) return refusal(400, 'Any request but initialize needs an Mcp-Session-Id header.');
    if (this.clients.isFull) return serverFull();
    const id = randomUUID();
    const peer = this.successors.newPeer(owner);
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
      onsessionclosed: () => this.clients.release(id),
    });
    this.clients.add(id, { owner, peer, transport, onDismissed: () => void transport.close() });
    await createServer(this.service.offer, peer, 'legacy').connect(transport);
    const response = await transport.handleRequest(request, { parsedBody: body });
    if (!response.ok) await this.clients.release(id);
    return response;
  }
}
