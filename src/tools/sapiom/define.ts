import type { z } from 'zod';
import { SapiomError } from '../../sapiom/errors.ts';
import { parsedOrText } from '../../sapiom/json.ts';
import { type Context, type Reply, type Tool, tool } from '../tool.ts';

interface SapiomTool<Input extends z.ZodObject> extends Omit<Tool<Input>, 'toolsets' | 'run'> {
  /** A string is answered as prose, anything else as JSON. */
  run(args: z.output<Input>, context: Context): Promise<object | string>;
}

export function sapiom<Input extends z.ZodObject>(definition: SapiomTool<Input>): Tool {
  return tool({
    ...definition,
    toolsets: ['sapiom'],
    run: (args, context) => definition.run(args, context).then(replyOf, failureOf),
  });
}

/** For parameters that some clients send as a string of JSON. */
export function coerced(value: unknown): unknown {
  return typeof value === 'string' ? parsedOrText(value) : value;
}

function replyOf(result: object | string): Reply {
  return typeof result === 'string' ? { text: result } : { text: JSON.stringify(result, null, 2), data: result };
}

function failureOf(cause: unknown): Reply {
  const message = cause instanceof Error ? cause.message : String(cause);
  const error =
    cause instanceof SapiomError ? { code: cause.code, message, ...cause.more } : { code: 'UNEXPECTED', message };
  return { ...replyOf({ error }), isError: true };
}
