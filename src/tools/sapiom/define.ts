import { z } from 'zod';
import { SapiomError } from '../../sapiom/errors.ts';
import { absolutePath } from '../../sapiom/folders.ts';
import { parsedOrText } from '../../sapiom/json.ts';
import { type Context, oversizeOf, type Reply, type Tool, tool } from '../tool.ts';

/** Indenting can multiply a result's size. */
const LONGEST_INDENTED = 3_000_000;

interface SapiomTool<Input extends z.ZodObject> extends Omit<Tool<Input>, 'toolsets' | 'run'> {
  /** A string is answered as prose, anything else as JSON. */
  run(args: z.output<Input>, context: Context): Promise<object | string>;
}

/** A project's folder, as an absolute path. */
export const dir = z
  .string()
  .optional()
  .transform((given = '.') => absolutePath(given));
export const newDir = z.string().min(1).transform(absolutePath);
export const text = z.string().optional();
/** Some clients send it as a string of JSON. */
export const json = z
  .unknown()
  .transform((value) => (typeof value === 'string' ? parsedOrText(value) : value))
  .optional();

export function sapiom<Input extends z.ZodObject>(definition: SapiomTool<Input>): Tool {
  return tool({
    ...definition,
    toolsets: ['sapiom'],
    // Were it dropped, a misspelt `dir` would publish the working directory.
    input: Object.keys(definition.input.shape).length > 0 ? definition.input.strict() : definition.input,
    run: (args, context) => definition.run(args as z.output<Input>, context).then(replyOf, failureOf),
  });
}

function replyOf(result: object | string): Reply {
  if (typeof result === 'string') return { text: result };
  const indented = JSON.stringify(result, null, 2);
  const text = indented.length > LONGEST_INDENTED ? JSON.stringify(result) : indented;
  const message = oversizeOf(text);
  if (!message) return { text, data: result };
  return failureOf(new SapiomError('RESULT_TOO_LARGE', message, { hint: 'Ask for less at a time.' }));
}

function failureOf(cause: unknown): Reply {
  const message = cause instanceof Error ? cause.message : String(cause);
  const error =
    cause instanceof SapiomError ? { code: cause.code, message, ...cause.more } : { code: 'UNEXPECTED', message };
  return { ...replyOf({ error }), isError: true };
}
