import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Bridge } from '../../bridge/client.ts';
import type { Channel, Method, Operation, Params, Scalar } from '../../bridge/protocol.ts';
import { hostChannel } from '../../scripts/hosted-channel.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { type Options, readLog, scratchFolder, startServer } from './server.ts';

/** A simulator that outlives any server, which reaches it by `flags`. `onRequest` sees each of their requests first. */
export async function hostDesktop(switches: Record<string, string> = {}, onRequest?: (params: Params[Method]) => void) {
  const logFile = join(scratchFolder(), 'sap.jsonl');
  const { channel } = createSimulator({ options: switches, logFile });
  const watched: Channel = {
    request(method, params, signal) {
      onRequest?.(params);
      return channel.request(method, params, signal);
    },
    close: () => channel.close(),
  };
  const { bridgeCommand, stop } = await hostChannel(() => watched);
  onTestFinished(stop);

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

  return { flags: ['--bridge-command', bridgeCommand], bridge, user, log: () => readLog(logFile) };
}

/** The server on a simulator that the test can work in too, as the user at the keyboard would. */
export async function startSharedDesktop({
  switches = {},
  flags = [],
  ...options
}: Options & { switches?: Record<string, string>; flags?: string[] } = {}) {
  const desktop = await hostDesktop(switches);
  const server = await startServer([...desktop.flags, ...flags], options);
  return { ...server, user: desktop.user, log: desktop.log };
}
