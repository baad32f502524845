import type { z } from 'zod';
import { READ_ONLY } from '../guard/decide.ts';
import type { Rights } from '../guard/rights.ts';
import type { Binding } from '../sap/binding.ts';
import type { Jobs } from '../work/jobs.ts';
import type { Operation, Work } from '../work/operation.ts';
import type { Toolset } from './toolsets.ts';

export interface Reply {
  text?: string;
  /** The object whose JSON is `text`, for scripts in code mode. */
  data?: object;
  /** A PNG, shown after the text. */
  image?: Buffer;
  /** For the client alone, never the model. */
  meta?: Record<string, unknown>;
  isError?: boolean;
  /** For the audit log, where the text of an error holds results too. */
  cause?: string;
  /** Why a classic tool did not succeed, although its result is an ordinary one. */
  softError?: string;
  /** In place of an answer: the request goes on to attend this job. */
  follow?: Operation<Reply>;
}

/** What the server keeps for one MCP client. */
export interface Client {
  binding: Binding;
  rights: Rights;
  jobs: Jobs<Reply>;
  /** What it calls itself. */
  name?: string;
  /** As declared with its latest request. */
  capabilities?: unknown;
  /** The screen that this client was last shown, so that the next answer can give only the changes. */
  shown?: { place: string; lines: string[] };
}

export interface Context {
  client: Client;
  work: Work;
  /** Where a file with a relative name goes. */
  outputFolder: string;
  /** Where flows and their journals are kept. */
  homeFolder: string;
  /** A new simulator under the server's policy, whatever the server itself is connected to. */
  simulator: (rights: Rights) => Promise<Binding>;
  /** Every tool that the server was started with. */
  tools: Tool[];
  /** Runs another tool as part of this operation, with the same checks as a client's call. */
  callTool: (name: string, args: unknown) => Promise<Reply>;
}

/**
 * Who may call a tool at all. What it then does in SAP is the guard's decision, action by action.
 * - `read`: everybody.
 * - `mixed`: all but the exploration profile.
 * - `write`: nor under --read-only.
 * - `unguarded`: nor the analyst profile, since it changes things where the guard cannot see.
 */
export type Access = 'read' | 'mixed' | 'write' | 'unguarded';

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  toolsets: Toolset[];
  description: string;
  access: Access;
  /** Where they do not follow from `access`. */
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
  meta?: Record<string, unknown>;
  input: Input;
  run(args: z.output<Input>, context: Context): Promise<Reply>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

/** Why a client may not call a tool, if it may not. */
export function bar({ name, access }: Pick<Tool, 'name' | 'access'>, { profile, limits }: Rights): string | undefined {
  if ((profile === 'exploration' && access !== 'read') || (profile === 'analyst' && access === 'unguarded')) {
    return `${name} is not available in the ${profile} profile.`;
  }
  return limits.readOnly && (access === 'write' || access === 'unguarded') ? READ_ONLY : undefined;
}

/** Lists `listed` and checks `checked`, for input that a tool's description explains in a fifth of the tokens. */
export function describedAs<T>(listed: z.ZodType, checked: z.ZodType<T>): z.ZodType<T> {
  return listed.pipe(checked);
}

/** Clients drop the connection over a larger message. */
const LARGEST_RESULT_MB = 10;

/** Why a result cannot be sent, if it cannot. */
export function oversizeOf(text = ''): string | undefined {
  if (Buffer.byteLength(JSON.stringify(text)) <= LARGEST_RESULT_MB * 1e6) return undefined;
  return `The call was carried out, but its result is larger than ${LARGEST_RESULT_MB} MB.`;
}

export function json(data: object): Reply {
  return { text: JSON.stringify(data), data };
}
