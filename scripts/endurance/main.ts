// `npm run endurance`, or `npm run endurance -- simulator` or `-- wine` for one of the two runs.
import { missingForWine } from '../wine/index.ts';
import { HEADER, printRows, type Row, skipped } from '../bench/row.ts';
import { endure, type Plan } from './endure.ts';
import type { Fault, Round } from './run.ts';
import { MB, verdict } from './verdict.ts';

const FAULTS: Fault[] = ['drop', 'kill', 'drop', 'hang', 'drop', 'kill', 'drop', 'drop'];
const DROPS = FAULTS.filter((fault) => fault === 'drop');

const times = (count: number, ...rounds: Round[]): Round[] => Array<Round[]>(count).fill(rounds).flat();

const PLANS: Record<string, Plan> = {
  simulator: {
    clients: 20,
    deadlineMs: 4000,
    rounds: [...times(19, { calls: 2500, faults: FAULTS }), { calls: 2500, faults: DROPS }],
  },
  // After a kill during a screen read, the server reads element by element, at some 50 times the COM calls.
  // So until the last round, the sidecar is killed only while a lone client sends a key.
  wine: {
    clients: 4,
    deadlineMs: 5000,
    underWine: true,
    rounds: [
      ...times(
        4,
        { calls: 750, faults: ['drop', 'hang', 'drop', 'drop'] },
        { calls: 1, clients: 1, faults: ['crash'] },
      ),
      { calls: 1, clients: 1, faults: ['kill'] },
    ],
  },
};

async function measure(name: string, plan: Plan): Promise<Row[]> {
  const missing = plan.underWine && missingForWine();
  if (missing) return [skipped(name, missing)];
  const started = performance.now();
  const seconds = (): number => Math.round((performance.now() - started) / 1000);
  const outcome = await endure(plan, ({ calls, wrong, unexplained }, { heapUsed, rss, handles }) => {
    const memory = `heap ${(heapUsed / MB).toFixed(1)} MB, resident ${Math.round(rss / MB)} MB`;
    console.error(`${name}: ${calls} calls in ${seconds()} s, ${memory}, ${handles} handles`);
    for (const problem of [...wrong, ...unexplained].slice(0, 5)) console.error(`  ${problem.slice(0, 1000)}`);
  });
  const { calls, struck, logged } = outcome;
  for (const line of logged.slice(0, 5)) console.error(line);
  const faults = `${struck.kill} kills, ${struck.hang} hangs, ${struck.drop} dropped clients`;
  const result = `${calls} calls from ${plan.clients} clients in ${seconds()} s; ${faults}`;
  return [{ measure: name, result, target: '' }, ...verdict(plan, outcome)];
}

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !Object.hasOwn(PLANS, name));
if (unknown) throw new Error(`There is no run "${unknown}". Choose ${Object.keys(PLANS).join(' or ')}.`);
const rows: Row[] = [];
for (const [name, plan] of Object.entries(PLANS))
  if (wanted.length === 0 || wanted.includes(name)) rows.push(...(await measure(name, plan)));
console.log(HEADER);
printRows(rows);
process.exit(rows.some(({ met }) => met === false) ? 1 : 0);
