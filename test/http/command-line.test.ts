import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startHttpServer } from '../../scripts/http-server.ts';
import { startHttpDemo } from '../support/http.ts';
import { SERVER, scratchFolder } from '../support/server.ts';

test('tokens are added, listed and removed, and only their owner can read them', () => {
  const home = scratchFolder();
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [SERVER, 'token', ...args], { env: { SAPWRIGHT_HOME: home }, encoding: 'utf8' });
  const fails = (cause: string) => ({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  const file = join(home, 'tokens', 'editor.token');

  expect(run('list')).toMatchObject({ status: 0, stdout: '' });
  const { stdout: token } = run('add', 'editor');
  expect(token).toMatch(/^sapwright_[\w-]{43}\n$/);
  expect(run('add', 'editor')).toMatchObject(fails('already'));
  expect(readFileSync(file, 'utf8')).toBe(token);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(run('list').stdout).toBe(`editor\t${file}\n`);

  expect(run('add', '../editor')).toMatchObject(fails('name'));
  expect(run('remove', 'chat')).toMatchObject(fails('no token named chat'));
  expect(run('remove', 'editor').status).toBe(0);
  expect(run('list').stdout).toBe('');
});

test('a start that cannot be served safely is a usage error', async () => {
  const { url, home } = await startHttpDemo();
  const start = (...args: string[]) => expect(startHttpServer(args, home)).rejects;
  await start('--no-auth', '--host', '0.0.0.0').toThrow(/status 2.*loopback only/s);
  await start('--host', '').toThrow(/status 2.*empty/s);
  await start('--port', '65536').toThrow(/status 2.*0 to 65535/s);
  await start('--port', url.port).toThrow(/status 2.*already in use/s);
});

test('starting on stdio loads neither an HTTP server nor the HTTP transport', () => {
  const loaded = new Set([SERVER]);
  for (const file of loaded) {
    const imports = readFileSync(file, 'utf8').matchAll(/(?:from|import)"(\.\/[^"]+)"/g);
    for (const [, chunk] of imports) loaded.add(join(dirname(file), chunk));
  }
  const code = [...loaded].map((file) => readFileSync(file, 'utf8')).join();
  expect(code.includes('tools/list')).toBe(true);
  expect(code.match(/(from|\()"(node:)?http[s2]?"|Mcp-Session-Id header|Serving MCP/g)).toBeNull();
});
