// The same work at the usual size and at ten times that, by the server's CPU time.
import { atMost, type Row } from './row.ts';
import { costOf, serve, simulatorApart, TRANSPORTS, type TransportName } from './served.ts';
import type { Input, Sized } from './sized-inputs.ts';

const FACTOR = 10;

export async function growth(inputs: Input[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const input of inputs) rows.push(...(await growthOf(input)));
  return rows;
}

async function growthOf(input: Input): Promise<Row[]> {
  const { unit, usual: size, rounds } = input;
  const [usual, large] = [await input.at(size), await input.at(size * FACTOR)];
  const runs: { transport: TransportName; from: number[]; to: number[] }[] = [];
  for (const transport of TRANSPORTS) {
    const from = await leastTimes(transport, input, usual, rounds);
    runs.push({ transport, from, to: await leastTimes(transport, input, large, rounds) });
  }
  const sizes = [size * FACTOR, size].map((count) => count.toLocaleString('en-US')).join(' against ');
  return Object.keys(usual.cases).map((name, index) => {
    const pairs = runs.map(({ transport, from, to }) => ({ transport, from: from[index] ?? 0, to: to[index] ?? 0 }));
    const worst = Math.max(...pairs.map(({ from, to }) => to / from));
    const note = pairs.map(({ transport, from, to }) => `${transport} ${to.toFixed(0)} against ${from.toFixed(0)} ms`);
    return atMost(`${sizes} ${unit}: ${name}`, worst, FACTOR, 'x', note.join(', '));
  });
}

/** For each case, its quickest round. That leaves out the first, which loads and compiles the code. */
async function leastTimes(
  transport: TransportName,
  { prepare }: Input,
  sized: Sized,
  rounds: number,
): Promise<number[]> {
  const server = await serve(transport, simulatorApart(...sized.simulator), sized);
  const times: number[] = [];
  try {
    await server.call('sap_connect_existing');
    await prepare?.(server.call);
    for (const run of Object.values(sized.cases)) {
      const samples: number[] = [];
      while (samples.length < rounds) samples.push((await costOf(server, () => run(server.call))).cpu);
      times.push(Math.min(...samples));
    }
  } finally {
    await server.close();
  }
  return times;
}
