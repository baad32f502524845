import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Server,
} from '@modelcontextprotocol/server';
import { instructionsFor, PROMPTS, RESOURCES } from '../tools/guidance.ts';
import type { Listing } from '../tools/listing.ts';
import type { Toolset } from '../tools/toolsets.ts';
import type { Peer } from './peer.ts';

/** What every client of this server is offered. */
export interface Offer {
  version: string;
  toolsets: Toolset[];
  listings: Listing[];
}

/** Serves either protocol era, and holds no state of its own. The newer one forbids a tool list for each client. */
export function createServer({ version, toolsets, listings }: Offer, peer: Peer, era: 'legacy' | 'modern'): McpServer {
  const mcp = new McpServer({ name: 'sapwright', version }, { instructions: instructionsFor(toolsets) });
  const { server } = mcp;
  const { rights } = peer;
  server.registerCapabilities({ tools: { listChanged: era === 'legacy' }, resources: {}, prompts: {} });
  if (era === 'legacy') rights.onProfileChange = () => void server.sendToolListChanged().catch(() => {});

  server.setRequestHandler('tools/list', () => {
    const explores = (era === 'legacy' ? rights : rights.limits).profile === 'exploration';
    return {
      tools: listings.filter(({ access }) => access === 'read' || !explores).map(({ definition }) => definition),
    };
  });
  server.setRequestHandler('tools/call', async ({ params }, context) =>
    (await peer.calls()).handle(params, {
      context,
      declared: server.getClientCapabilities(),
      name: server.getClientVersion()?.name,
    }),
  );
  serveGuidance(server, toolsets);
  return mcp;
}

function serveGuidance(server: Server, enabled: Toolset[]): void {
  const isOffered = ({ toolsets }: { toolsets: Toolset[] }): boolean =>
    toolsets.some((toolset) => enabled.includes(toolset));
  const [resources, prompts] = [RESOURCES.filter(isOffered), PROMPTS.filter(isOffered)];

  server.setRequestHandler('resources/list', () => ({
    resources: resources.map(({ uri, name, description, mimeType }) => ({ uri, name, description, mimeType })),
  }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
    const resource = resources.find((resource) => resource.uri === uri);
    if (!resource) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, mimeType: resource.mimeType, text: await resource.read(enabled) }] };
  });

  server.setRequestHandler('prompts/list', () => ({
    prompts: prompts.map(({ name, description, argument }) => ({
      name,
      description,
      arguments: [{ name: argument, required: true }],
    })),
  }));
  server.setRequestHandler('prompts/get', async ({ params }) => {
    const prompt = prompts.find(({ name }) => name === params.name);
    const value = prompt && params.arguments?.[prompt.argument];
    if (!prompt || value === undefined) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        prompt ? `${prompt.name} needs ${prompt.argument}.` : `There is no prompt ${params.name}.`,
      );
    }
    return { messages: [{ role: 'user', content: { type: 'text', text: await prompt.text(value, enabled) } }] };
  });
}
