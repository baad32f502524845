import { join } from 'node:path';
import { StreamableHTTPClientTransport as ModernTransport } from '@modelcontextprotocol/client';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { startHttpServer } from '../../scripts/http-server.ts';
import { connectClient, type DemoOptions, demoFlags, type Options, readLog, scratchFolder } from './server.ts';

/** The server with the simulator over HTTP, for any number of clients. All are closed when the test ends. */
export async function startHttpDemo({
  switches,
  flags = [],
  env,
  folder = scratchFolder(),
}: Pick<DemoOptions, 'switches' | 'flags' | 'env' | 'folder'> = {}) {
  const [home, logFile] = [join(folder, 'home'), join(folder, 'sap.jsonl')];
  const server = await startHttpServer([...demoFlags(logFile, switches), ...flags], home, env);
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
