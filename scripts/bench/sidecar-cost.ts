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
const CALLS = 400;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 7;

/** Milliseconds a COM call: the medians of alternating rounds. The sidecar's include its JSON-RPC round trip. */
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
    for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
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
  return { sidecarMs: perCall(rounds.sidecar), reflectionMs: perCall(rounds.reflection) };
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

function perCall(rounds: number[]): number {
  const sorted = rounds.slice(WARM_UP_ROUNDS).sort((a, b) => a - b);
  return (sorted[ROUNDS >> 1] ?? Number.NaN) / CALLS;
}
