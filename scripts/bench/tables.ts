import { setTimeout as delay } from 'node:timers/promises';
import { connect } from '../client.ts';
import { comCalls, memoryOf, scratchFile, sum } from './probes.ts';
import { atMost, median, type Row, skipped, timed } from './row.ts';
import { simulatorApart } from './served.ts';

const SIZES = [12_000, 120_000];
const ROUNDS = 3;
/** FBL1N in the simulator. */
const GRID = { columns: 18, totalLines: 14, pageSize: 20 };
const RUN_REPORT = [{ transaction: 'FBL1N' }, { set: { 'Company code': '1000' } }, { key: 'F8' }];

export async function tables(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const items of SIZES) {
    const size = items.toLocaleString('en-US');
    const lines = items + GRID.totalLines;
    const budget = (columns: number): number => lines * (columns + 1) + Math.ceil(lines / GRID.pageSize) * 5;
    const cells = await exportOf(items, {});
    const narrow = await exportOf(items, { columns: ['BELNR', 'XBLNR'] });
    const own = await exportOf(items, { method: 'sap-export' });
    const memory = `Peak memory, ${size} rows to .xlsx`;
    rows.push(
      atMost(`Tool calls for ${size} items to a file`, cells.toolCalls, 2),
      atMost(`COM calls, ${size} rows of ${GRID.columns} columns`, cells.calls, budget(GRID.columns)),
      atMost(`COM calls, ${size} rows of 2 columns`, narrow.calls, budget(2)),
      atMost(`COM calls, ${size} rows by SAP's export`, own.calls, Math.floor(cells.calls / 10)),
      cells.memory
        ? atMost(memory, Math.max(cells.memory, own.memory ?? 0), 200, ' MB')
        : skipped(memory, 'needs Linux'),
    );
  }
  return [...rows, await scaling(), await customizing()];
}

async function scaling(): Promise<Row> {
  const times = SIZES.map((items) => ({ items, ms: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++)
    for (const { items, ms } of times) ms.push((await exportOf(items, {})).ms);
  const [small = 0, large = 0] = times.map(({ ms }) => median(ms));
  const seconds = [large, small].map((ms) => `${(ms / 1000).toFixed(1)} s`);
  return atMost('Time for ten times the rows', large / small, 10, 'x', seconds.join(' against '));
}

/** With the simulator in another process, so that the memory is the server's own. */
async function exportOf(
  items: number,
  request: object,
): Promise<{ toolCalls: number; calls: number; ms: number; memory?: number }> {
  const log = scratchFile('jsonl');
  const { client, call, pid, callCount } = await connect(
    simulatorApart('--demo-option', `items=${items}`, '--demo-log', log),
  );
  await call('sap_act', { steps: RUN_REPORT });
  let [receipt, ms] = ['', 0];
  const calls = await comCalls(log, async () => {
    ms = await timed(async () => (receipt = await call('sap_table', { ...request, file: scratchFile('xlsx') })));
  });
  const memory = memoryOf(pid, 'VmHWM');
  await client.close();
  if (!receipt.includes(`${items} read of ${items} present`) || /partial|did not serve/i.test(receipt))
    throw new Error(receipt);
  return { toolCalls: callCount(), calls: sum(calls), ms, memory };
}

async function customizing(): Promise<Row> {
  let questions = 0;
  const { client, call, callCount } = await connect(['--demo'], () => delay(300, ++questions > 0));
  const rows = Array.from({ length: 30 }, (_, index) => ({ LAND1: `Z${index + 10}`, LANDX: `Country ${index}` }));
  const open = [
    { transaction: 'SM30' },
    { set: { VIEWNAME: 'V_T005' } },
    { click: 'Maintain' },
    { click: 'New Entries' },
  ];
  await call('sap_act', {
    steps: [...open, { append: { rows } }, { key: 'Save' }, { key: 'Enter' }, { expect: { message: 'saved' } }],
  });
  await client.close();
  return atMost('Tool calls to add 30 customizing rows', callCount(), 2, '', `${questions} questions`);
}
