import { z } from 'zod';
import { type Context, type Reply, tool } from '../tool.ts';
import { type Call, type CallOutcome, type Ending, LIMITS } from './protocol.ts';
import { runScript } from './script.ts';

const LAST_CALLS_SHOWN = 10;
const REPLY_CHARACTERS_SHOWN = 400;

export const execute = tool({
  name: 'execute',
  toolsets: ['code'],
  description: `Run JavaScript, with top-level await and return. \`await call_tool(name, args)\` gives a tool's result: an object if the tool answers in JSON, else its text. A failed call throws; a classic tool may instead return an object with \`error\`. Calls run one at a time, and the user is asked before anything is saved. Only the returned value comes back. No imports, timers, files or network. Limits: ${LIMITS.calls} calls, ${LIMITS.megabytes} MB, and \`seconds\` of running, not counting calls.`,
  // Each inner call is checked for itself.
  access: 'read',
  annotations: { readOnlyHint: false },
  input: z.strictObject({
    code: z.string().max(LIMITS.scriptCharacters),
    seconds: z.number().positive().max(LIMITS.seconds).default(LIMITS.seconds),
  }),
  async run({ code, seconds }, context) {
    const trail: string[] = [];
    const callTool = async (call: Call): Promise<CallOutcome> => {
      const reply = await innerCall(call, context);
      const hasFailed = reply.isError || reply.softError;
      trail.push(`Call ${trail.length + 1}, ${call.name}${hasFailed ? ' (failed)' : ''}: ${gist(reply)}`);
      if (reply.isError) return { error: `${call.name}: ${reply.text}` };
      const onlyReads = context.tools.some(({ name, access }) => name === call.name && access === 'read');
      const error = reply.softError && !onlyReads ? `${call.name}: ${reply.softError}` : undefined;
      return { value: JSON.stringify(reply.data ?? reply.text ?? null), error };
    };
    return replyOf(await runScript({ code, seconds, signal: context.work.signal, callTool }), trail);
  },
});

async function innerCall({ name, args }: Call, { callTool }: Context): Promise<Reply> {
  if (name === 'execute') return { text: 'A script cannot start another.', isError: true };
  const reply = await callTool(name, JSON.parse(args));
  return reply.follow ? { text: 'A script cannot wait for a job. Call this tool directly.', isError: true } : reply;
}

function replyOf(ending: Ending, trail: string[]): Reply {
  if ('failure' in ending) return failed(ending.failure, trail);
  const { result } = ending;
  if (result === undefined)
    return { text: ['The script returned nothing. Console output is dropped.', ...lastCalls(trail)].join('\n') };
  if (result.length > LIMITS.resultCharacters) {
    return failed(
      `The script ran to its end, but its result has ${result.length} characters and the limit is ${LIMITS.resultCharacters}. Return less.`,
      trail,
    );
  }
  return { text: result.startsWith('"') ? JSON.parse(result) : result };
}

/** A script that fails may have posted already, and running it again would post twice. */
function failed(cause: string, trail: string[]): Reply {
  const effect = trail.length > 0 ? `Calls made: ${trail.length}. What they did is not undone.` : 'No tool was called.';
  return { text: [cause, effect, ...lastCalls(trail)].join('\n'), isError: true };
}

function lastCalls(trail: string[]): string[] {
  return trail.slice(-LAST_CALLS_SHOWN);
}

/** sap_act puts its steps' results before the first empty line. */
function gist({ text = '' }: Reply): string {
  const [first = ''] = text.split('\n\n');
  const line = first.replaceAll('\n', ' ');
  const half = REPLY_CHARACTERS_SHOWN / 2;
  return line.length > REPLY_CHARACTERS_SHOWN ? `${line.slice(0, half)}…${line.slice(-half)}` : line;
}
