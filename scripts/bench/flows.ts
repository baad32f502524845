import { setTimeout as delay } from 'node:timers/promises';
import { connect } from '../client.ts';
import { commitsIn, scratchFile, sheetFile } from './probes.ts';
import { atMost, type Row, timed } from './row.ts';

const SESSIONS = 5;
const LEAST_SPEED_UP = 4;
const TIMED_ROWS = 100;

const STEPS = [
  { transaction: 'MM02' },
  { set: { Material: '{{Material}}' } },
  { key: 'Enter' },
  { key: 'Enter' },
  { set: { Description: '{{Description}}' } },
  { key: 'Save' },
];
export const FLOW = { name: 'rename', key: 'Material', steps: STEPS };

/** A sheet for FLOW. The simulator knows its first 500 materials. */
export function renamings(count: number, extension: string): Promise<string> {
  const rows = Array.from({ length: count }, (_, index) => [`MAT-${`${index + 1}`.padStart(3, '0')}`, `Part ${index}`]);
  return sheetFile(extension, ['Material', 'Description'], rows);
}

export async function flows(): Promise<Row[]> {
  const { calls, questions, commits } = await renameAll(200, 1, []);
  const slow = ['--demo-option', 'round-trip-ms=200'];
  const [one, five] = [await renameAll(TIMED_ROWS, 1, slow), await renameAll(TIMED_ROWS, SESSIONS, slow)];
  const speedUp = one.ms / five.ms;
  const seconds = [one, five].map(({ ms }) => `${(ms / 1000).toFixed(1)} s`);
  return [
    atMost('Tool calls to change 200 materials', calls, 3, '', `${commits} commits`),
    atMost('Questions to change 200 materials', questions, 1),
    {
      measure: `${SESSIONS} sessions against one, ${TIMED_ROWS} materials, 200 ms a round trip`,
      result: `${speedUp.toFixed(2)}x (${seconds.join(' against ')})`,
      target: `${LEAST_SPEED_UP}x or more`,
      met: speedUp >= LEAST_SPEED_UP,
    },
  ];
}

/** Saves the flow, runs it, and waits for the job if it becomes one. One material is locked. */
async function renameAll(
  count: number,
  parallel: number,
  flags: string[],
): Promise<{ calls: number; questions: number; commits: number; ms: number }> {
  const [data, log] = [await renamings(count, 'xlsx'), scratchFile('jsonl')];
  let questions = 0;
  const approve = (): Promise<boolean> => delay(300, ++questions > 0);
  const env = { SAPWRIGHT_HOME: scratchFile('home') };
  const { client, call, callCount } = await connect(['--demo-log', log, ...flags], approve, env);
  await call('sap_flow', { action: 'save', ...FLOW });
  let answer = '';
  const ms = await timed(async () => {
    const run = { action: 'run', name: FLOW.name, data, sheet: 'Data', parallel, file: scratchFile('xlsx') };
    answer = await call('sap_flow', run);
    while (answer.startsWith('job-')) answer = await call('sap_job', { action: 'wait' });
  });
  await client.close();
  const commits = commitsIn(log);
  if (commits !== count - 1 || !answer.includes(`${count - 1} done, 1 failed`)) throw new Error(answer);
  return { calls: callCount(), questions, commits, ms };
}
