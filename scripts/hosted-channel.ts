import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Channel } from '../bridge/protocol.ts';
import { serveChannel } from '../bridge/serve.ts';

const RELAY = fileURLToPath(new URL('relay.js', import.meta.url));

export interface Hosted {
  /** For `--bridge-command`. */
  bridgeCommand: string;
  stop(this: void): void;
}

/** Keeps a simulator in this process, where it outlives the sidecars that reach it. Each of them calls `open` once. */
export async function hostChannel(open: () => Channel): Promise<Hosted> {
  const listener = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    void serveChannel(open(), socket, socket).then(() => socket.destroy());
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  return { bridgeCommand: `"${process.execPath}" "${RELAY}" ${port}`, stop: () => void listener.close() };
}
