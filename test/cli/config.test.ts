import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseToml } from 'smol-toml';
import { expect, it } from 'vitest';
import { sapwright } from '../support/cli.ts';
import { connectClient, SERVER, scratchFolder } from '../support/server.ts';

const launch = {
  command: process.execPath,
  args: [realpathSync(SERVER), '--bridge-command', `"C:\\倉庫 a\\it's.exe"`],
  env: { SAPWRIGHT_HOME: expect.stringMatching(/sapwright-.*home$/) },
};
const typed = { type: 'stdio', ...launch };

it.each([
  ['claude-code', JSON.parse, { mcpServers: { sapwright: typed } }, '.mcp.json'],
  ['claude-desktop', JSON.parse, { mcpServers: { sapwright: launch } }, 'claude_desktop_config.json'],
  ['vscode', JSON.parse, { servers: { sapwright: typed } }, 'mcp.json'],
  ['cursor', JSON.parse, { mcpServers: { sapwright: typed } }, '.cursor/mcp.json'],
  ['codex', parseToml, { mcp_servers: { sapwright: { ...launch, tool_timeout_sec: 900 } } }, '.codex/config.toml'],
  ['gemini', JSON.parse, { mcpServers: { sapwright: launch } }, '.gemini/settings.json'],
])('prints the set-up of %s, and apart from it the file', async (client, parse, expected, file) => {
  const { stdout, stderr } = await sapwright(['config', client, ...launch.args.slice(1)]);
  expect(parse(stdout)).toEqual(expected);
  expect(stderr).toContain(file);
});

it('starts a server with the same flags from another folder, with no PATH', async () => {
  const folder = join(scratchFolder(), 'Büro 東京');
  mkdirSync(folder);
  writeFileSync(join(folder, 'policy.json'), JSON.stringify({ block: ['MM03'] }));
  const flags = ['--policy-file=policy.json', '--allowed-transactions', 'MM03', 'VA03'];
  const { stdout } = await sapwright(['--demo', 'config', 'gemini', ...flags], { folder });

  const env = { PATH: '', SAPWRIGHT_HOME: folder };
  const transport = new StdioClientTransport({ ...JSON.parse(stdout).mcpServers.sapwright, env, cwd: scratchFolder() });
  const { act } = await connectClient(transport, {});
  expect((await act({ transaction: 'MM03' })).text).toContain('blocked by security policy');
  expect((await act({ transaction: 'ME2M' })).text).toContain('not in the allowed');
  expect((await act({ transaction: 'VA03' })).isError).toBe(false);
});

it('keeps a policy that a variable names, although the client does not pass variables on', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'own.json'), JSON.stringify({ block: ['MM03'] }));
  const env = { MCP_SAP_GUI_POLICY_FILE: 'own.json', SAP_PASSWORD: 'hunter2' };
  const { stdout } = await sapwright(['config', 'claude-desktop', '--demo'], { folder, env });
  expect(stdout).not.toContain('hunter2');
  const { act } = await connectClient(new StdioClientTransport(JSON.parse(stdout).mcpServers.sapwright), {});
  expect((await act({ transaction: 'MM03' })).text).toContain('blocked by security policy');
});

it.each([
  [['config'], 'claude-desktop'],
  [['config', 'emacs'], 'claude-code, claude-desktop, vscode, cursor, codex, gemini'],
  [['config', 'codex', '--transport', 'http'], 'stdio server only'],
  [['config', 'codex', '--read-onyl'], 'unknown option'],
])('refuses %j', async (args, message) => {
  expect(await sapwright(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});
