import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { SERVER } from './client.ts';

export interface HttpServer {
  url: URL;
  pid: number;
  stderr(this: void): string;
  /** Runs `sapwright token …` on this server's tokens, and gives what it printed. */
  token(this: void, ...args: string[]): string;
  stop(this: void): Promise<void>;
}

/** The built server on a free loopback port, with its tokens in `home`. */
export async function startHttpServer(args: string[], home: string, more: NodeJS.ProcessEnv = {}): Promise<HttpServer> {
  const server = resolve(SERVER);
  const env = { ...process.env, SAPWRIGHT_HOME: home, BROWSER: 'none', ...more };
  const child = spawn(process.execPath, [server, '--transport', 'http', '--port', '0', ...args], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closed = once(child, 'close');
  let stderr = '';
  const url = await new Promise<URL>((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
      const [, url] = /^Serving MCP at (\S+)\n/m.exec(stderr) ?? [];
      if (url) resolve(new URL(url));
    });
    closed.then(([status]) => reject(new Error(`The server ended with status ${status}: ${stderr}`)), reject);
  });
  return {
    url,
    pid: child.pid ?? 0,
    stderr: () => stderr,
    token: (...args) =>
      execFileSync(process.execPath, [server, 'token', ...args], { env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    async stop() {
      child.kill();
      await closed;
    },
  };
}
