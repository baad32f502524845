import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it } from 'vitest';
import { connectClient, scratchFolder } from '../support/server.ts';

const read = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

it('keeps server.json in step with the package and with .env.example', () => {
  const [{ name, version }, server] = [read('package.json'), read('server.json')];
  expect(server).toMatchObject({ version, packages: [{ identifier: name, version }] });
  expect(server.description.length).toBeLessThanOrEqual(100);
  expect(server.packages[0].environmentVariables.map(({ name }) => name).sort()).toEqual(
    Object.keys(parseEnv(readFileSync('.env.example', 'utf8'))).sort(),
  );
});

it("starts the demo from the checkout's .mcp.json", async () => {
  const env = { SAPWRIGHT_HOME: scratchFolder() };
  const transport = new StdioClientTransport({ ...read('.mcp.json').mcpServers.sapwright, env });
  expect(await (await connectClient(transport, {})).snapshot()).toContain('SAP Easy Access');
});
