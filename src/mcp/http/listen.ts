import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { isLegacyRequest, PARSE_ERROR, readRequestBody } from '@modelcontextprotocol/server';
import type { Service } from './era.ts';
import { type Allowed, gate } from './gate.ts';
import { LegacyEra } from './legacy.ts';
import { ModernEra } from './modern.ts';
import { refusal } from './refusal.ts';
import { digestOf, type Tokens } from './tokens.ts';
import { STOP_SIGNALS } from '../../work/signals.ts';

const PATH = '/mcp';
const LARGEST_BODY_MB = 8;
const SWEEP_MS = 1000;

export interface HttpSettings extends Allowed {
  port: number;
  /** Without them, anybody is admitted. */
  tokens?: Tokens;
  idleMs: number;
}

/** Serves Streamable HTTP in both protocol eras, and gives the URL. */
export async function listen(service: Service, settings: HttpSettings): Promise<string> {
  const { host, port, tokens, idleMs } = settings;
  const [legacy, modern] = [new LegacyEra(service), new ModernEra(service)];
  const refuseStranger = gate(settings);
  const admission = (): ((owner: string) => boolean) => {
    let digests: Set<string> | undefined;
    return (owner) => !tokens || (digests ??= tokens.digests).has(owner);
  };

  const answer = async (request: Request): Promise<Response> => {
    const refused = refuseStranger(request.headers);
    if (refused) return refused;
    if (new URL(request.url).pathname.replace(/\/$/, '') !== PATH) return refusal(404, `MCP is served at ${PATH}.`);
    const owner = ownerOf(request.headers);
    if (!admission()(owner)) return unauthorized();
    const body = request.method === 'POST' ? await readJson(request) : undefined;
    if (body instanceof Response) return body;
    const era = (await isLegacyRequest(request, body)) ? legacy : modern;
    return era.answer({ request, body, owner });
  };
  const errorHandler = (error: unknown): Response => {
    service.onError(error);
    return refusal(500, 'The server failed. Its log says why.');
  };
  const listener = getRequestListener(answer, { overrideGlobalObjects: false, errorHandler });
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing)).listen(port, host);
  await once(server, 'listening');
  // Work that began during the shutdown would be cut off in the middle.
  for (const signal of STOP_SIGNALS) process.once(signal, () => server.close());

  const sweep = async (): Promise<void> => {
    const isAdmitted = admission();
    for (const { clients } of [legacy, modern]) clients.sweep(idleMs, isAdmitted);
  };
  setInterval(() => void sweep().catch(service.onError), Math.min(SWEEP_MS, idleMs / 4));

  const address = server.address() as AddressInfo;
  return `http://${host.includes(':') ? `[${host}]` : host}:${address.port}${PATH}`;
}

function ownerOf(headers: Headers): string {
  const [, token] = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '') ?? [];
  return token ? digestOf(token) : '';
}

function unauthorized(): Response {
  const message = 'Send a valid token as "Authorization: Bearer TOKEN". "sapwright token add NAME" makes one.';
  return refusal(401, message, { headers: { 'WWW-Authenticate': 'Bearer realm="sapwright"' } });
}

/** The value, or the refusal. */
async function readJson(request: Request): Promise<unknown> {
  try {
    const body = await readRequestBody(request, LARGEST_BODY_MB * 2 ** 20);
    return body.tooLarge ? refusal(413, `A request may hold ${LARGEST_BODY_MB} MB at most.`) : JSON.parse(body.text);
  } catch {
    return refusal(400, 'The body is not complete JSON.', { code: PARSE_ERROR });
  }
}
