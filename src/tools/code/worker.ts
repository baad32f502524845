// The thread of one script. The server ends it, which also stops a script that never yields.
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Call, CallOutcome, FromScript } from './protocol.ts';
import { Sandbox } from './sandbox.ts';

const server = parentPort as MessagePort;
const tell = (message: FromScript): void => server.postMessage(message);

async function callTool(call: Call): Promise<CallOutcome> {
  tell(call);
  const [outcome] = await once(server, 'message');
  return outcome;
}

const sandbox = await Sandbox.create();
tell({ started: true });
tell(await sandbox.run(workerData, callTool));
