import { join } from 'node:path';
import { StreamableHTTPClientTransport as ModernTransport } from '@modelcontextprotocol/client';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { startHttpServer } from '../../scripts/http-server.ts';
import { connectClient, type Options, readLog, scratchFolder } from './server.ts';

/** The server with the simulator over HTTP, for any number of clients. All are closed when the test ends. */
export async function startHttpDemo({
  switches = {},
  flags = [],
  env,
  folder = scratchFolder(),
}: Pick<Options, 'env' | 'folder'> & { switches?: Record<string, string | number>; flags?: string[] } = {}) {
  const [home, logFile] = [join(folder, 'home'), join(folder, 'sap.jsonl')];
  const demoOptions = Object.entries(switches).flatMap(([key, value]) => ['--demo-option', `${key}=${value}`]);
  const server = await startHttpServer(['--demo', '--demo-log', logFile, ...demoOptions, ...flags], home, env);
  onTestFinished(server.stop);
  let clients = 0;

  /** Each gets a token of its own, unless it is given one, or `''` for none. */
  const connect = async ({
    token = server.token('add', `client-${++clients}`),
    sessionId,
    ...options
  }: Options & { token?: string; sessionId?: string } = {}) => {
    const requestInit = { headers: token ? { Authorization: `Bearer ${token}` } : undefined };
    const transport = new (options.era === 'modern' ? ModernTransport : LegacyTransport)(server.url, {
      requestInit,
      sessionId,
    });
    return { ...(await connectClient(transport, options)), transport, token };
  };
  return { ...server, folder, home, connect, log: () => readLog(logFile) };
}
