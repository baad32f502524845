import type { Readable, Writable } from 'node:stream';
import { createMessageConnection, ResponseError } from 'vscode-jsonrpc/node';
import { ComError } from './errors.ts';
import type { Channel, Method, Params } from './protocol.ts';

/** Plays the sidecar's end of the link for any channel. Resolves when the link ends, or the channel crashes. */
export function serveChannel(channel: Channel, input: Readable, output: Writable): Promise<void> {
  const connection = createMessageConnection(input, output);
  return new Promise<void>((resolve) => {
    connection.onRequest(async (method, params, token) => {
      const cancellation = new AbortController();
      token.onCancellationRequested(() => cancellation.abort());
      try {
        return await channel.request(method as Method, params as Params[Method], cancellation.signal);
      } catch (error) {
        if (error instanceof ComError) throw new ResponseError(error.code, error.message);
        if (cancellation.signal.aborted) throw error;
        resolve();
        // A crashed sidecar sends no answer.
        return new Promise<never>(() => {});
      }
    });
    connection.onClose(resolve);
    connection.listen();
  }).finally(() => connection.dispose());
}
