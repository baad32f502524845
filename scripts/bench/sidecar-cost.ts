// One member of one element, called through the same stand-in by the sidecar and by .NET's late binding.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Bridge } from '../../bridge/client.ts';
import type { Get } from '../../bridge/protocol.ts';
import { SidecarChannel } from '../../bridge/sidecar.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { prepareWine, startStandIn } from '../wine/index.ts';

const ELEMENT = '/app/con[0]/ses[0]/wnd[0]';
const MEMBER = 'IsVKeyAllowed';
const CALLS = 200;
const ROUNDS = 24;

/**
 * Milliseconds a COM call, each in its fastest of alternating rounds, since other load can only add time. Both include
 * the stand-in's trip to the simulator, and the sidecar's includes its JSON-RPC.
 */
export async function sidecarCost(): Promise<{ sidecarMs: number; reflectionMs: number }> {
  const program = await prepareWine();
  const standIn = await startStandIn(createSimulator({}).desktop);
  const bridge = new Bridge(new SidecarChannel(standIn.argv, standIn.env));
  const loop = spawn('wine', [program, 'reflect', ELEMENT, MEMBER, String(CALLS)], {
    env: { ...process.env, ...standIn.env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const timings = createInterface(loop.stdout)[Symbol.asyncIterator]();
  const rounds = { sidecar: [] as number[], reflection: [] as number[] };
  try {
    for (let round = 0; round < ROUNDS; round++) {
      rounds.sidecar.push(await timeSidecar(bridge));
      loop.stdin.write('\n');
      const timing = await timings.next();
      if (timing.done) throw new Error('The reflection loop ended early.');
      rounds.reflection.push(Number(timing.value));
    }
  } finally {
    await bridge.close();
    await standIn.stop();
  }
  return { sidecarMs: Math.min(...rounds.sidecar) / CALLS, reflectionMs: Math.min(...rounds.reflection) / CALLS };
}

async function timeSidecar(bridge: Bridge): Promise<number> {
  const operation: Get = { op: 'get', on: ELEMENT, member: MEMBER, each: [Array<number>(CALLS).fill(0)] };
  const started = performance.now();
  const { values } = await bridge.request('run', { target: { engine: 'SAPGUI' }, operations: [operation] });
  const elapsed = performance.now() - started;
  const [answers] = values;
  if (Array.isArray(answers) && answers.filter((answer) => answer === true).length === CALLS) return elapsed;
  throw new Error(`${MEMBER} did not answer: ${JSON.stringify(answers).slice(0, 200)}`);
}
