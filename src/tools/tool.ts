import type { z } from 'zod';
import type { Binding } from '../sap/binding.ts';
import type { Jobs } from '../work/jobs.ts';
import type { Operation, Work } from '../work/operation.ts';

export const TOOLSETS = ['core', 'classic', 'sapiom'] as const;
export type Toolset = (typeof TOOLSETS)[number];

export interface Reply {
  text?: string;
  /** A PNG, shown after the text. */
  image?: Buffer;
  isError?: boolean;
  /** In place of an answer: the request goes on to attend this job. */
  follow?: Operation<Reply>;
}

/** What the server keeps for one MCP client. */
export interface Client {
  binding: Binding;
  jobs: Jobs<Reply>;
  /** The screen that this client was last shown, so that the next answer can give only the changes. */
  shown?: { place: string; lines: string[] };
}

export interface Context {
  client: Client;
  work: Work;
  /** Where a file with a relative name goes. */
  outputFolder: string;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  toolsets: Toolset[];
  description: string;
  /** For the client's annotations alone. What may run is decided by the guard, action by action. */
  effect: 'reads' | 'writes' | 'destroys';
  input: Input;
  run(args: z.output<Input>, context: Context): Promise<Reply>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

/** Lists `listed` and checks `checked`, for input that a tool's description explains in a fifth of the tokens. */
export function describedAs<T>(listed: z.ZodType, checked: z.ZodType<T>): z.ZodType<T> {
  return listed.pipe(checked);
}

export function json(result: object): Reply {
  return { text: JSON.stringify(result) };
}
