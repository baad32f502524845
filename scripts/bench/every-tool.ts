// Every tool on small inputs, against an MCP ping on the same connection.
import { resolve } from 'node:path';
import { cloudOn, homeFor } from '../../test/support/sapiom-cloud/cloud.ts';
import { Router } from '../../test/support/sapiom-cloud/router.ts';
import { scratchFile } from './probes.ts';
import { median, percentile, type Row } from './row.ts';
import { sapTour } from './sap-tour.ts';
import { sapiomTour } from './sapiom-tour.ts';
import { type Call, type Cost, costOf, type Served, serve, simulatorApart, TRANSPORTS } from './served.ts';

const SLOWEST = 4;
const PINGS = 100;

export async function everyTool(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const transport of TRANSPORTS) {
    const sap = await serve(transport, ['--tools', 'core,classic', ...simulatorApart('--demo-option', 'sso=on')]);
    rows.push(...(await toured(`SAP tools over ${transport}`, sap, sapTour, 7)));
    let closeCloud = (): void => {};
    const env = fakeCloud(await Router.start((close) => (closeCloud = close)));
    const sapiom = await serve(transport, ['--tools', 'sapiom'], { env });
    rows.push(...(await toured(`Sapiom tools over ${transport}`, sapiom, sapiomTour, 3).finally(closeCloud)));
  }
  return rows;
}

/** Gives the variables that lead a server to it. */
function fakeCloud(router: Router): Record<string, string> {
  const cloud = cloudOn(router, scratchFile('cloud'));
  const browser = [process.execPath, resolve('test/support/sapiom-cloud/browser.js'), scratchFile('html')];
  return {
    ...homeFor(cloud, scratchFile('home'), { services: cloud.sandboxes.services }),
    BROWSER: browser.map((word) => `"${word}"`).join(' '),
  };
}

/** A first round loads the code, and is not counted. */
async function toured(
  what: string,
  server: Served,
  tour: (call: Call) => Promise<void>,
  rounds: number,
): Promise<Row[]> {
  const costs = new Map<string, Cost[]>();
  const pings: Cost[] = [];
  try {
    await tour(server.call);
    for (let round = 0; round < rounds; round++) {
      await tour(async (name, args) => {
        let answer = '';
        const cost = await costOf(server, async () => (answer = await server.call(name, args)));
        costs.set(name, [...(costs.get(name) ?? []), cost]);
        return answer;
      });
    }
    for (let ping = 0; ping < PINGS; ping++) pings.push(await costOf(server, () => server.client.ping()));
    const missing = (await server.client.listTools()).tools.filter(({ name }) => !costs.has(name));
    if (missing.length > 0) throw new Error(`No case calls ${missing.map(({ name }) => name).join(', ')}.`);
  } finally {
    await server.close();
  }
  return [summary(what, 'cpu', costs, pings), summary(what, 'elapsed', costs, pings)];
}

function summary(what: string, clock: keyof Cost, costs: Map<string, Cost[]>, pings: Cost[]): Row {
  const typical = (costs: Cost[]): number => median(costs.map((cost) => cost[clock]));
  const show = (ms: number): string => `${(ms / typical(pings)).toFixed(0)}x (${ms.toFixed(1)} ms)`;
  const tools = [...costs].map(([name, own]) => ({ name, ms: typical(own) })).sort((a, b) => b.ms - a.ms);
  const times = tools.map(({ ms }) => ms);
  const slowest = tools.slice(0, SLOWEST).map(({ name, ms }) => `${name} ${show(ms)}`);
  return {
    measure: `${tools.length} ${what}, ${clock === 'cpu' ? 'server CPU' : 'elapsed'} against a ping`,
    result: `median ${show(median(times))}, p90 ${show(percentile(times, 0.9))}; slowest: ${slowest.join(', ')}`,
    target: '',
  };
}
