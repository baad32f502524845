import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { CAPTURES } from '../captures.ts';
import { connect, MATERIAL_LOOKUP } from '../client.ts';
import { comCalls, scratchFile, sum } from './probes.ts';
import { atMost, median, percentile, type Row, skipped, timed } from './row.ts';

const CREATE_PERSON = join(CAPTURES, 'bp-create-person.tree.json');
const WARM_UP = 200;
const SAMPLES = 1000;

const SCREENS = {
  MM03: MATERIAL_LOOKUP,
  'a popup with a table': MATERIAL_LOOKUP.slice(0, 3),
  MIGO: [{ transaction: 'MIGO' }],
};

export async function screens(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, steps] of Object.entries(SCREENS)) rows.push(...(await snapshotOf(name, [], steps)));
  rows.push(
    ...(existsSync(CREATE_PERSON) ? await createPerson() : [skipped('Create Person', `${CREATE_PERSON} is absent`)]),
  );

  const { client, call, callCount } = await connect(['--demo']);
  const answer = await call('sap_act', { steps: MATERIAL_LOOKUP });
  if (!answer.includes('High-Grade Steel Plate 10mm')) throw new Error(answer);
  rows.push(atMost('Tool calls to show a material', callCount(), 1, '', `${encode(answer).length} tokens`));
  rows.push(await serverTime('sap_snapshot on MM03', () => call('sap_snapshot')));
  let count = 0;
  await call('sap_act', { steps: [{ transaction: 'MM03' }] });
  rows.push(
    await serverTime('sap_act, one field', () => call('sap_act', { steps: [{ set: { Material: `MAT-${count++}` } }] })),
  );
  await client.close();
  return rows;
}

async function createPerson(): Promise<Row[]> {
  const scene = ['--demo-scene', CREATE_PERSON];
  const recording = scratchFile('jsonl');
  const live = await connect([...scene, '--record', recording]);
  const text = await live.call('sap_snapshot');
  await live.client.close();
  // A recording answers at once, which leaves the simulator's time out.
  const { client, call } = await connect(['--replay', recording]);
  const time = await serverTime('sap_snapshot on Create Person', () => call('sap_snapshot'));
  await client.close();
  return [
    atMost('Create Person snapshot, tokens', encode(text).length, 1000),
    atMost('Create Person snapshot, bytes', Buffer.byteLength(text), 3500),
    ...(await snapshotOf('Create Person', scene)),
    time,
  ];
}

async function snapshotOf(name: string, flags: string[], steps?: object[]): Promise<Row[]> {
  const log = scratchFile('jsonl');
  const { client, call } = await connect(['--demo-log', log, ...flags]);
  await (steps ? call('sap_act', { steps }) : call('sap_connect_existing'));
  let text = '';
  const calls = await comCalls(log, async () => (text = await call('sap_snapshot')));
  await client.close();
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const budget = 20 + count(/[=:] (true|false)\b/g) + 10 * count(/^ ?e\d+ (grid|table|tree|list)\b|\(editor\)/gm);
  const row = atMost(`COM calls for a snapshot of ${name}`, sum(calls), budget, '', `${calls.length} round trips`);
  return [{ ...row, met: row.met && calls.length <= 2 }];
}

/** Timed at the client, so the MCP round trip is counted too. */
async function serverTime(what: string, call: () => Promise<unknown>): Promise<Row> {
  const times: number[] = [];
  for (let index = 0; index < WARM_UP + SAMPLES; index++) times.push(await timed(call));
  const measured = times.slice(WARM_UP);
  return atMost(`Time at p95: ${what}`, percentile(measured, 0.95), 5, ' ms', `median ${median(measured).toFixed(2)}`);
}
