// A recording is JSON Lines: a header, then each request with its answer.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { ComError, LinkError } from './errors.ts';
import { type Channel, type Method, type Params, writes } from './protocol.ts';
import { maskParams, maskResult } from './secrets.ts';

const HEADER = JSON.stringify({ format: 'sapwright-recording', version: 1 });

const exchange = z.object({
  method: z.enum(['discover', 'run', 'tree', 'capture']),
  params: z.custom<Params[Method]>((params) => typeof params === 'object' && params !== null),
  result: z.unknown().optional(),
  error: z
    .object({ code: z.union([z.number(), z.enum(['unavailable', 'crashed', 'hung'])]), message: z.string() })
    .optional(),
});
type Exchange = z.infer<typeof exchange>;

/** Passes requests on and writes them to `file`, which must not exist yet. */
export function recording(channel: Channel, file: string): Channel {
  let started = false;
  const write = (line: Exchange): void => appendFileSync(file, `${JSON.stringify(line)}\n`);
  return {
    async request(method, params, signal) {
      // Not before the first request: some clients start a second server only to probe it.
      if (!started) startRecording(file);
      started = true;
      const request = { method, params: maskParams(params) };
      try {
        const result = await channel.request(method, params, signal);
        write({ ...request, result: maskResult(params, result) });
        return result;
      } catch (error) {
        if (error instanceof ComError) write({ ...request, error: { code: error.code, message: error.message } });
        if (error instanceof LinkError) write({ ...request, error: { code: error.kind, message: error.message } });
        throw error;
      }
    },
    close: () => channel.close(),
  };
}

function startRecording(file: string): void {
  try {
    writeFileSync(file, `${HEADER}\n`, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    throw new LinkError('unavailable', `The recording cannot be started: ${(error as Error).message}`);
  }
}

/**
 * Answers from a recording. Writes must come as recorded and in order. A read gets the answers recorded since the last
 * write, in order and then the last again, so it never sees the screen of another moment.
 */
export function replaying(file: string): Channel {
  const exchanges = readRecording(file).map((line) => ({ ...line, key: keyOf(line.method, line.params), used: false }));
  let start = 0;
  return {
    async request(method, params) {
      const key = keyOf(method, maskParams(params));
      let end = start;
      while (end < exchanges.length && !writes(exchanges[end]?.params ?? {})) end++;
      const matches = exchanges.slice(start, end + 1).filter((line) => line.key === key);
      const found = matches.find(({ used }) => !used) ?? matches.at(-1);
      if (!found) {
        throw new LinkError(
          'unavailable',
          `The recording has no such ${method} request at this point. Repeat the recorded calls in their order.`,
        );
      }
      found.used = true;
      if (writes(params)) start = end + 1;
      if (!found.error) return found.result;
      const { code, message } = found.error;
      throw typeof code === 'number' ? new ComError(code, message) : new LinkError(code, message);
    },
    close: async () => {},
  };
}

function keyOf(method: Method, params: Params[Method]): string {
  return JSON.stringify([method, params]);
}

function readRecording(file: string): Exchange[] {
  const [header, ...lines] = readFileSync(file, 'utf8').trim().split(/\r?\n/);
  if (header !== HEADER) throw new Error(`${file} is not a Sapwright recording of version 1.`);
  return lines.map((line, index) => {
    try {
      return exchange.parse(JSON.parse(line));
    } catch {
      throw new Error(`Line ${index + 2} of the recording ${file} is damaged.`);
    }
  });
}
