import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { type Flags, withServerFlags } from './flags.ts';

interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** Most clients pass on few variables. Without these, the server would run under another policy or journal. */
const PATH_VARIABLES = ['SAPWRIGHT_HOME', 'SAPWRIGHT_MACHINE_POLICY', 'MCP_SAP_GUI_POLICY_FILE'];
/** Longer than a question stays open. By its default, Codex may give up a call while the person is deciding. */
const CODEX_TIMEOUT_S = 900;

const json = (value: object): string => JSON.stringify(value, null, 2);
const plain = (launch: Launch): string => json({ mcpServers: { sapwright: launch } });
const typed = (key: string) => (launch: Launch) => json({ [key]: { sapwright: { type: 'stdio', ...launch } } });
// A JSON string, or a list of them, is TOML too.
const toml = ({ command, args, env = {} }: Launch): string => {
  const variables = Object.entries(env).map(([name, value]) => [`env.${name}`, value]);
  const keys = [...Object.entries({ command, args, tool_timeout_sec: CODEX_TIMEOUT_S }), ...variables];
  return ['[mcp_servers.sapwright]', ...keys.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)].join('\n');
};

export const CLIENTS = {
  'claude-code': {
    format: typed('mcpServers'),
    file: "a project's .mcp.json, or ~/.claude.json for every project",
  },
  'claude-desktop': { format: plain, file: 'claude_desktop_config.json (Settings > Developer > Edit Config)' },
  vscode: { format: typed('servers'), file: 'mcp.json (the command "MCP: Open User Configuration")' },
  cursor: { format: typed('mcpServers'), file: '~/.cursor/mcp.json' },
  codex: { format: toml, file: '~/.codex/config.toml' },
  gemini: { format: plain, file: '~/.gemini/settings.json' },
};

/** Only the set-up goes to stdout. It names Node and this program in full, because a client has its own PATH. */
export function printConfig(client: keyof typeof CLIENTS, { transport }: Flags): void {
  if (transport === 'http') throw new Error('A client starts a stdio server only. Leave out --transport http.');
  const [, started = '', ...given] = process.argv;
  const program = realpathSync(started);
  const { format, file } = CLIENTS[client];
  console.log(format({ command: process.execPath, args: [program, ...serverFlags(given)], env: serverVariables() }));
  console.error(`Merge this into ${file}, then restart the client.`);
  if (/[\\/]_npx[\\/]/.test(program))
    console.error('This copy is in the cache of npx, which may be emptied. Install it with "npm install --global".');
}

function serverVariables(): Launch['env'] {
  const set = PATH_VARIABLES.flatMap((name) => (process.env[name] ? [[name, resolve(process.env[name])]] : []));
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

/** The flags as they were typed, with paths made absolute: a client starts the server in a folder of its own choice. */
function serverFlags(given: string[]): string[] {
  const flags: string[] = [];
  const reader = withServerFlags(new Command());
  for (const option of reader.options) {
    const isPath = /<(file|folder)>/.test(option.flags);
    reader.on(`option:${option.name()}`, (value?: string | null) => {
      flags.push(option.long ?? '');
      if (typeof value === 'string') flags.push(isPath && !value.startsWith('~') ? resolve(value) : value);
    });
  }
  reader.parseOptions(given);
  return flags;
}
