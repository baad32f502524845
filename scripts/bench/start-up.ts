import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { connect, SERVER } from '../client.ts';
import { bareNode, memoryOf, PLAIN_ENV } from './probes.ts';
import { atMost, median, type Row, skipped } from './row.ts';

const ROUNDS = 21;
const line = (message: object): string => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;

export async function startUp(): Promise<Row[]> {
  const bare: number[] = [];
  const starts: { ms: number; memory?: number }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await bareNode());
    starts.push(await untilListed());
  }
  const [ours, node] = [median(starts.map(({ ms }) => ms)), median(bare)];
  const memory = starts[0]?.memory;
  return [
    atMost(
      'Spawn to tools/list, against bare Node',
      ours / node,
      6,
      'x',
      `${ours.toFixed(0)} ms against ${node.toFixed(0)} ms`,
    ),
    memory ? atMost('Memory when idle', memory, 70, ' MB') : skipped('Memory when idle', 'needs Linux'),
    atMost('Tokens of the core tool list', await listTokens(['--tools', 'core']), 3000),
    atMost('Tokens of all three tool lists', await listTokens([]), 11_000),
  ];
}

async function untilListed(): Promise<{ ms: number; memory?: number }> {
  const started = performance.now();
  const server = spawn(process.execPath, [SERVER], { env: PLAIN_ENV });
  const answers = createInterface(server.stdout)[Symbol.asyncIterator]();
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };
  server.stdin.write(line({ id: 1, method: 'initialize', params }));
  await answers.next();
  server.stdin.write(line({ method: 'notifications/initialized' }) + line({ id: 2, method: 'tools/list' }));
  const { value } = await answers.next();
  const result = { ms: performance.now() - started, memory: memoryOf(server.pid ?? 0, 'VmRSS') };
  if (!String(value).includes('sap_act')) throw new Error(`No tool list: ${value}`);
  server.stdin.end();
  await once(server, 'exit');
  return result;
}

async function listTokens(flags: string[]): Promise<number> {
  const { client } = await connect(flags);
  const { tools } = await client.listTools();
  await client.close();
  return encode(JSON.stringify(tools)).length;
}
