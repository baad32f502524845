import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';

const LOOPBACK = '127.0.0.1';
const LARGEST_MESSAGE = 4096;
const FILES = [
  { path: '/', file: 'index.html', type: 'text/html' },
  { path: '/page.css', file: 'page.css', type: 'text/css' },
  { path: '/page.js', file: 'page.js', type: 'text/javascript' },
];

export interface Listener {
  origin: string;
  sockets: WebSocketServer;
}

/** Serves the page's files, which hold no data, and takes sockets from that page alone. */
export async function listen(): Promise<Listener> {
  const files = await Promise.all(
    FILES.map(async (entry) => ({ ...entry, body: await readFile(new URL(`console/${entry.file}`, import.meta.url)) })),
  );
  const server = createServer().listen(0, LOOPBACK).unref();
  await once(server, 'listening');
  const host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const origin = `http://${host}`;

  server.on('request', ({ headers, method, url }, response) => {
    const file = method === 'GET' ? files.find(({ path }) => path === url) : undefined;
    const refusal = headers.host !== host ? 421 : (headers.origin ?? origin) !== origin ? 403 : 404;
    if (!file || refusal !== 404) response.writeHead(refusal).end();
    else response.writeHead(200, { ...safeguards(host), 'Content-Type': `${file.type}; charset=utf-8` }).end(file.body);
  });
  const sockets = new WebSocketServer({
    server,
    maxPayload: LARGEST_MESSAGE,
    verifyClient: ({ req }: { req: IncomingMessage }) => req.headers.host === host && req.headers.origin === origin,
  });
  // A socket that fails is closed by the library.
  sockets.on('error', () => {}).on('connection', (socket: WebSocket) => socket.on('error', () => {}));
  return { origin, sockets };
}

function safeguards(host: string): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    'img-src data:',
    `connect-src ws://${host}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ];
  return {
    'Content-Security-Policy': policy.join('; '),
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-store',
  };
}
