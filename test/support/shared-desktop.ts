import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { Bridge } from '../../bridge/client.ts';
import type { Operation, Scalar } from '../../bridge/protocol.ts';
import { serveChannel } from '../../bridge/serve.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { type Options, readLog, scratchFolder, startServer } from './server.ts';

/** The server on a simulator that the test can work in too, as the user at the keyboard would. */
export async function startSharedDesktop({
  switches = {},
  flags = [],
  ...options
}: Options & { switches?: Record<string, string>; flags?: string[] } = {}) {
  const logFile = join(scratchFolder(), 'sap.jsonl');
  const { channel } = createSimulator({ options: switches, logFile });
  const listener = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    void serveChannel(channel, socket, socket).then(() => socket.destroy());
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => void listener.close());

  const bridge = new Bridge(channel);
  const perform = async (operation: Operation) => {
    const [engine] = (await bridge.request('discover', {})).engines;
    const session = engine?.connections[0]?.sessions[0]?.info;
    const target = {
      engine: engine?.name ?? '',
      session: session && { systemSessionId: session.systemSessionId, number: session.number },
    };
    const { values, stopped } = await bridge.request('run', { target, operations: [operation] });
    if (stopped) throw new Error(JSON.stringify(values));
  };
  const user = {
    type: (id: string, value: string) => perform({ op: 'set', on: id, member: 'Text', value }),
    call: (id: string | undefined, member: string, ...args: Scalar[]) => perform({ op: 'call', on: id, member, args }),
  };

  const { port } = listener.address() as AddressInfo;
  const command = `"${process.execPath}" "${resolve('test/support/relay.js')}" ${port}`;
  const server = await startServer(['--bridge-command', command, ...flags], options);
  return { ...server, user, log: () => readLog(logFile) };
}
