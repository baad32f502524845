import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { gate } from '../../src/mcp/http/gate.ts';
import { startHttpDemo } from '../support/http.ts';

const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};
const PING = { jsonrpc: '2.0', id: 2, method: 'ping' };
const JSON_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

/** Always to the server's own address, whatever the Host header says. */
async function send(url: URL, headers: Record<string, string> = {}, body: unknown = INITIALIZE, method = 'POST') {
  const outgoing = request(url, { method, headers: { ...JSON_HEADERS, ...headers } }).on('error', () => {});
  outgoing.end(method === 'POST' ? (typeof body === 'string' ? body : JSON.stringify(body)) : undefined);
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

test('the first start makes a token, which is needed, kept and never logged', async () => {
  const first = await startHttpDemo({ flags: ['--debug'] });
  const file = join(first.home, 'tokens', 'default.token');
  const token = readFileSync(file, 'utf8').trim();
  expect(await send(first.url)).toMatchObject({
    status: 401,
    headers: { 'www-authenticate': expect.stringMatching(/^Bearer/) },
  });
  for (const authorization of [`Bearer ${token}x`, `Basic ${token}`, token, 'Bearer']) {
    expect((await send(first.url, { authorization })).status).toBe(401);
  }
  expect((await send(first.url, {}, undefined, 'GET')).status).toBe(401);
  await expect(first.connect({ era: 'modern', token: '' })).rejects.toThrow();
  expect(await (await first.connect({ token })).snapshot()).toContain('SAP Easy Access');
  await first.stop();
  expect(first.stderr()).toContain(join(first.home, 'tokens'));
  expect(first.stderr()).not.toContain(token);

  const second = await startHttpDemo({ folder: first.folder });
  expect((await send(second.url, { authorization: `bearer ${token}` })).status).toBe(200);
  writeFileSync(file, 'short');
  for (const tried of [token, 'short', '']) expect((await send(second.url, bearer(tried))).status).toBe(401);
});

test('an MCP session belongs to the token that opened it', async () => {
  const { url, token } = await startHttpDemo();
  const [own, other] = [bearer(token('add', 'own')), bearer(token('add', 'other'))];
  const session = { 'mcp-session-id': String((await send(url, own)).headers['mcp-session-id']) };
  for (const method of ['POST', 'GET', 'DELETE']) {
    expect((await send(url, { ...other, ...session }, PING, method)).status).toBe(404);
  }
  expect((await send(url, { ...own, ...session }, PING)).status).toBe(200);
  expect((await send(url, { ...own, ...session }, PING, 'DELETE')).status).toBe(200);
  expect((await send(url, { ...own, ...session }, PING)).status).toBe(404);
});

test('Host and Origin are checked before the token', async () => {
  const { url } = await startHttpDemo({
    flags: ['--allowed-host', 'sap.test', '--allowed-host', '*.lab.test', '--allowed-origin', 'https://app.test'],
  });
  const status = async (headers: Record<string, string>) => (await send(url, headers)).status;
  expect(await status({ host: 'other.test' })).toBe(421);
  expect(await status({ origin: 'https://other.test' })).toBe(403);
  expect(await status({ host: 'sap.test', origin: 'https://app.test' })).toBe(401);
  expect(await status({ host: 'a.lab.test:8000' })).toBe(401);
});

test.each([
  ['LOCALHOST:1', undefined, undefined],
  ['[::1]:8000', 'http://localhost:5173', undefined],
  ['192.0.2.1:8000', 'http://192.0.2.1:8000', undefined],
  ['SAP.test:80', 'http://sap.test', undefined],
  ['a.b.lab.test', 'https://app.test:443', undefined],
  ['localhost', 'https://port.test', undefined],
  ['localhost', 'https://a.pages.test', undefined],
  ['localhost', 'vscode-webview://abc', undefined],
  ['', undefined, 421],
  ['0.0.0.0', undefined, 421],
  ['localhost.other.test', undefined, 421],
  ['127.0.0.1.other.test', undefined, 421],
  ['lab.test', undefined, 421],
  ['sap.test', 'http://localhost', 403],
  ['sap.test:8000', 'http://sap.test:8001', 403],
  ['sap.test', 'https://sap.test', 403],
  ['localhost', 'http://app.test', 403],
  ['localhost', 'https://app.test:8443', 403],
  ['localhost', 'https://a.pages.test.other.test', 403],
  ['localhost', 'null', 403],
  ['localhost', '', 403],
])('Host %j with Origin %j is refused with %s', (host, origin, status) => {
  const refuse = gate({
    host: '192.0.2.1',
    allowedHosts: ['sap.test:8000', '*.lab.test'],
    allowedOrigins: ['https://app.test/', 'https://port.test:443', 'https://*.pages.test', 'vscode-webview://*'],
  });
  expect(refuse(new Headers({ host, ...(origin !== undefined && { origin }) }))?.status).toBe(status);
});

test('a wildcard address is no host name, and a wildcard pattern allows all', () => {
  const headers = new Headers({ host: '0.0.0.0', origin: 'https://app.test:8443' });
  expect(gate({ host: '0.0.0.0', allowedHosts: [], allowedOrigins: ['*'] })(headers)?.status).toBe(421);
  expect(gate({ host: '0.0.0.0', allowedHosts: ['*'], allowedOrigins: ['*'] })(headers)).toBeUndefined();
});

test('a bad request is told what is wrong, and the server goes on', async () => {
  const server = await startHttpDemo({ flags: ['--no-auth'] });
  const { url } = server;
  const refused = (status: number, cause: string) => ({ status, text: expect.stringContaining(cause) });
  const huge = JSON.stringify({ ...INITIALIZE, padding: 'x'.repeat(8 * 2 ** 20) });
  expect(await send(url, {}, huge)).toMatchObject(refused(413, '8 MB'));
  expect(await send(url, { 'transfer-encoding': 'chunked' }, huge)).toMatchObject(refused(413, '8 MB'));
  for (const body of ['', '{"jsonrpc"']) expect(await send(url, {}, body)).toMatchObject(refused(400, 'JSON'));
  for (const body of ['null', '[]', '7', '{"params":7}']) expect((await send(url, {}, body)).status).toBe(400);
  expect(await send(url, {}, PING)).toMatchObject(refused(400, 'Mcp-Session-Id'));
  expect(await send(url, { 'content-type': 'text/plain' })).toMatchObject(refused(415, 'application/json'));
  expect(await send(new URL('/sse', url))).toMatchObject(refused(404, '/mcp'));
  expect((await send(url)).status).toBe(200);
  expect(server.stderr()).not.toContain('Error');
});

test('there are 1,000 MCP sessions at most, and one that ends makes room', async () => {
  const { url } = await startHttpDemo({ flags: ['--no-auth'] });
  expect((await send(url, { accept: 'text/plain' })).status).toBe(406);
  const answers = [];
  while (answers.length < 1010) answers.push(...(await Promise.all(Array.from({ length: 10 }, () => send(url)))));
  expect(answers.filter(({ status }) => status === 200)).toHaveLength(1000);
  expect(answers.at(-1)).toMatchObject({ status: 503, text: expect.stringContaining('1000 clients') });
  await send(url, { 'mcp-session-id': String(answers[0].headers['mcp-session-id']) }, undefined, 'DELETE');
  expect((await send(url)).status).toBe(200);
});
