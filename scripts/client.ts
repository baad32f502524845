import { Client, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

export const SERVER = 'dist/sapwright.js';

export const MATERIAL_LOOKUP = [
  { transaction: 'MM03' },
  { set: { Material: 'MAT-001' } },
  { key: 'Enter' },
  { key: 'Enter' },
  { read: ['Description'] },
];

export interface Connected {
  client: Client;
  pid: number;
  /** The tool's text. A failure throws. */
  call(this: void, name: string, args?: Record<string, unknown>): Promise<string>;
  callCount(this: void): number;
}

/** A real MCP client on the built server. With `approve`, it can be asked. */
export async function connect(
  args: string[],
  approve?: () => Promise<boolean>,
  env?: Record<string, string>,
): Promise<Connected> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [SERVER, ...args],
    env: { BROWSER: 'none', ...env },
  });
  return { ...(await clientOn(transport, approve)), pid: transport.pid ?? 0 };
}

export async function clientOn(
  transport: Transport,
  approve?: () => Promise<boolean>,
): Promise<Omit<Connected, 'pid'>> {
  const client = new Client(
    { name: 'sapwright-script', version: '1' },
    { capabilities: approve ? { elicitation: {} } : {} },
  );
  if (approve)
    client.setRequestHandler('elicitation/create', async () => ({
      action: 'accept',
      content: { value: await approve() },
    }));
  await client.connect(transport);
  let calls = 0;
  return {
    client,
    callCount: () => calls,
    async call(name, args = {}) {
      calls++;
      const { content, isError } = await client.callTool({ name, arguments: args });
      const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
      if (isError) throw new Error(text);
      return text;
    },
  };
}
