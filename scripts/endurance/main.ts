// `npm run endurance`, or `npm run endurance -- simulator` or `-- wine` for one of the two runs.
import { missingForWine } from '../wine/index.ts';
import { atMost, HEADER, printRows, type Row, skipped } from '../bench/row.ts';
import { endure, type Plan } from './endure.ts';
import type { Fault } from './run.ts';

const MB = 2 ** 20;
const FAULTS: Fault[] = ['drop', 'kill', 'drop', 'hang', 'drop', 'kill', 'drop', 'drop'];
/** By then the code is compiled, and what is kept up to a limit has reached it. */
const WARM_SHARE = 0.3;

const PLANS: Record<string, Plan> = {
  simulator: { clients: 20, rounds: 20, callsPerRound: 2500, faults: FAULTS, deadlineMs: 4000 },
  wine: { clients: 3, rounds: 2, callsPerRound: 60, faults: FAULTS, deadlineMs: 20_000, underWine: true },
};

async function measure(name: string, plan: Plan): Promise<Row[]> {
  const missing = plan.underWine && missingForWine();
  if (missing) return [skipped(name, missing)];
  const outcome = await endure(plan, ({ calls, wrong, unexplained }, { heapUsed, rss, handles }) => {
    const memory = `heap ${(heapUsed / MB).toFixed(1)} MB, resident ${Math.round(rss / MB)} MB`;
    console.error(`${name}: ${calls} calls, ${memory}, ${handles} handles`);
    for (const problem of [...wrong, ...unexplained].slice(0, 5)) console.error(`  ${problem.slice(0, 1000)}`);
  });
  const { calls, failed, struck, wrong, unexplained, logged, samples, survivors, references } = outcome;
  for (const line of logged.slice(0, 5)) console.error(line);

  const warm = samples.slice(samples.length * WARM_SHARE);
  // The least of each half, because dropped clients come and go.
  const [early, late] = [warm.slice(0, warm.length / 2), warm.slice(warm.length / 2)].map(
    (half) => Math.min(...half.map(({ heapUsed }) => heapUsed)) / MB,
  ) as [number, number];
  const faults = `${struck.kill} kills, ${struck.hang} hangs, ${struck.drop} dropped clients`;
  return [
    { measure: name, result: `${calls} calls from ${plan.clients} clients; ${faults}`, target: '' },
    atMost("Wrong answers, another client's included", wrong.length, 0),
    atMost('Failures without a fault', unexplained.length, 0, '', `${failed} in all`),
    atMost("Errors in the server's log", logged.length, 0),
    atMost('Sidecars at once', Math.max(...samples.map(({ sidecars }) => sidecars)), 1),
    atMost('Processes that outlived the server', survivors.length, 0),
    references
      ? atMost('COM references left', references.length, 0, '', [...new Set(references)].join())
      : atMost('Growth of the heap', late - early, 1, ' MB', `from ${early.toFixed(1)} MB`),
  ];
}

const wanted = process.argv.slice(2);
const rows: Row[] = [];
for (const [name, plan] of Object.entries(PLANS))
  if (wanted.length === 0 || wanted.includes(name)) rows.push(...(await measure(name, plan)));
console.log(HEADER);
printRows(rows);
process.exit(rows.some(({ met }) => met === false) ? 1 : 0);
