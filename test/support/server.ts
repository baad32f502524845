import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Client as ModernClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as ModernTransport } from '@modelcontextprotocol/client/stdio';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';

export const SERVER = resolve('dist/sapwright.js');
export const ERAS = ['legacy', 'modern'] as const;

export interface Options {
  era?: (typeof ERAS)[number];
  /** What the client calls itself. */
  name?: string;
  /** The person at the client. Without one, the client cannot elicit. */
  person?: (question: string, form: object) => boolean | object | Promise<boolean>;
  /** How long the person takes. */
  thinkMs?: number;
  /** What the client declares besides elicitation. */
  capabilities?: object;
  env?: Record<string, string>;
  folder?: string;
}

export const approves = () => true;
export const declines = () => false;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'sapwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function readLog(file: string) {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const events = lines.map((line) => JSON.parse(line));
  const only = (kind: string) => events.filter(({ event }) => event === kind);
  return {
    events,
    commits: only('commit'),
    actions: only('action'),
    calls: only('calls').map(({ count }) => count as number),
  };
}

/** The built server behind a real MCP client, both closed when the test ends. */
export async function startServer(args: string[], options: Options = {}) {
  const { era = 'legacy', env, folder = scratchFolder() } = options;
  const launch = {
    command: process.execPath,
    args: [SERVER, ...args],
    env: { SAPWRIGHT_HOME: join(folder, 'home'), BROWSER: 'none', ...env },
    cwd: folder,
    stderr: 'pipe',
  } as const;
  const transport = new (era === 'modern' ? ModernTransport : LegacyTransport)({ ...launch, args: [...launch.args] });
  let stderr = '';
  transport.stderr?.on('data', (chunk) => (stderr += chunk));
  return { ...(await connectClient(transport, options)), folder, pid: transport.pid, stderr: () => stderr };
}

/** A real MCP client on a transport of its era, closed when the test ends. */
export async function connectClient(transport: object, options: Options) {
  const { era = 'legacy', person, thinkMs = 300 } = options;
  const questions: string[] = [];
  const elicit = async ({ params }: { params: { message: string; requestedSchema?: object } }) => {
    questions.push(params.message);
    const [value] = await Promise.all([
      person?.(params.message, params.requestedSchema ?? {}),
      thinkMs && delay(thinkMs),
    ]);
    const content = typeof value === 'object' ? value : { value };
    return value ? ({ action: 'accept', content } as const) : ({ action: 'decline' } as const);
  };

  const identity = { name: options.name ?? 'test', version: '1' };
  const capabilities = { ...options.capabilities, ...(person && { elicitation: {} }) };
  const modern = new ModernClient(identity, { capabilities, versionNegotiation: { mode: 'auto' } });
  const legacy = new LegacyClient(identity, { capabilities });
  if (person) {
    modern.setRequestHandler('elicitation/create', elicit);
    legacy.setRequestHandler(ElicitRequestSchema, elicit);
  }
  const client = era === 'modern' ? modern : legacy;
  onTestFinished(() => client.close());
  await client.connect(transport as never);

  const call = async (name: string, toolArguments = {}, request = {}) => {
    const params = { name, arguments: toolArguments };
    const result = await (era === 'modern'
      ? modern.callTool(params, request)
      : legacy.callTool(params, undefined, request));
    const content = result.content as { type: string; text?: string; data?: string }[];
    const image = content.find(({ type }) => type === 'image')?.data;
    const text = content.map((block) => block.text ?? '').join('');
    return { text, isError: result.isError === true, image: image ? Buffer.from(image, 'base64') : undefined };
  };
  return {
    client,
    modern,
    questions,
    call,
    json: async (name: string, toolArguments = {}) => JSON.parse((await call(name, toolArguments)).text),
    act: (...steps: object[]) => call('sap_act', { steps }),
    snapshot: async (scope?: string) => (await call('sap_snapshot', { scope })).text,
  };
}

export interface DemoOptions extends Options {
  switches?: Record<string, string | number>;
  flags?: string[];
}

export function demoFlags(logFile: string, switches: DemoOptions['switches'] = {}) {
  const options = Object.entries(switches).flatMap(([key, value]) => ['--demo-option', `${key}=${value}`]);
  return ['--demo', '--demo-log', logFile, ...options];
}

/** The server with the simulator, and what the simulator saw. */
export async function startDemo({ switches, flags = [], ...options }: DemoOptions = {}) {
  const folder = options.folder ?? scratchFolder();
  const logFile = join(folder, 'sap.jsonl');
  const server = await startServer([...demoFlags(logFile, switches), ...flags], { ...options, folder });
  return { ...server, log: () => readLog(logFile) };
}
