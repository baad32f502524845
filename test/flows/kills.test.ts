// SAPWRIGHT_KILLS=50 is the long form. SAPWRIGHT_SEED picks other moments.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numbers, RECEIVE, receipts, resultOf, writeCsv } from '../support/flows.ts';
import { approves, scratchFolder, startServer } from '../support/server.ts';
import { hostDesktop } from '../support/shared-desktop.ts';

const KILLS = Number(process.env.SAPWRIGHT_KILLS ?? 4);
const SEED = Number(process.env.SAPWRIGHT_SEED ?? 1);
const DOCUMENTS = KILLS * 8;
const timeout = 60_000 + KILLS * 30_000;

/** Some time after the nth request to SAP. Every other kill counts only presses of Post, where it hurts most. */
const moment = fc.record({
  requests: fc.noBias(fc.integer({ min: 1, max: 100 })),
  posts: fc.noBias(fc.integer({ min: 1, max: 4 })),
  ms: fc.noBias(fc.integer({ min: 0, max: 30 })),
  parallel: fc.noBias(fc.constantFrom(1, 3)),
});

test(`${KILLS} kills of a MIGO run never post a document twice`, { timeout }, async () => {
  const folder = scratchFolder();
  const data = writeCsv(folder, receipts(DOCUMENTS, 2));
  const typed = new Map<string, string>();
  const posted: string[] = [];
  let onRequest = (_isPost: boolean) => {};
  const desktop = await hostDesktop({ 'round-trip-ms': '10' }, (params) => {
    const session = JSON.stringify('target' in params && params.target);
    const request = JSON.stringify(params);
    const isPost = request.includes('btn[23]') && request.includes('"Press"');
    if (isPost) posted.push(typed.get(session) ?? '');
    else typed.set(session, /"(DN-\d+)"/.exec(request)?.[1] ?? typed.get(session) ?? '');
    onRequest(isPost);
  });
  const start = () =>
    startServer([...desktop.flags, '--output-dir', folder, '--job-after', '3600'], { folder, person: approves });
  const flow = async ({ call }: Awaited<ReturnType<typeof start>>, args: object) =>
    (await call('sap_flow', { action: 'run', name: RECEIVE.name, data, ...args }, { timeout })).text;
  const uncertain = () => {
    const journals = join(folder, 'home', 'journals', RECEIVE.name);
    const [file = ''] = readdirSync(journals).filter((name) => name.endsWith('.jsonl'));
    const entries = readFileSync(join(journals, file), 'utf8')
      .split('\n')
      .slice(1, -1)
      .map((line) => JSON.parse(line));
    return [...new Map(entries.map(({ id, state }) => [id, state])).values()].filter((state) => state === 'uncertain');
  };
  /** As the user would, with the windows that a killed run leaves open. */
  const closeOtherSessions = async () => {
    const [engine] = (await desktop.bridge.request('discover', {})).engines;
    const [connection] = engine?.connections ?? [];
    const operations = (connection?.sessions ?? [])
      .slice(1)
      .map(({ id }) => ({ op: 'call' as const, on: connection?.id, member: 'CloseSession', args: [id] }));
    if (operations.length > 0)
      await desktop.bridge.request('run', { target: { engine: engine?.name ?? '' }, operations });
  };

  await (await start()).call('sap_flow', { action: 'save', ...RECEIVE });
  let before = 0;
  for (const [index, { requests, posts, ms, parallel }] of fc
    .sample(moment, { seed: SEED, numRuns: KILLS })
    .entries()) {
    const server = await start();
    const countsPosts = index % 2 === 1;
    // The first requests come before the journal is opened.
    let left = countsPosts ? posts : requests + 2;
    onRequest = (isPost) => {
      if ((isPost || !countsPosts) && --left === 0) setTimeout(() => process.kill(server.pid as number, 'SIGKILL'), ms);
    };
    await expect(flow(server, { parallel })).rejects.toThrow(/closed/i);
    await delay(200);
    await closeOtherSessions();
    expect(new Set(posted).size).toBe(posted.length);
    expect(uncertain().length - before).toBeLessThanOrEqual(parallel);
    before = uncertain().length;
  }

  const server = await start();
  const lines = await resultOf(await flow(server, { parallel: 3 }));
  const open = lines.filter(({ Status, Material }) => Status === 'check in SAP' && Material === 'MAT-001');
  expect(open).toHaveLength(before);
  expect(before).toBeGreaterThan(0);
  const lost = open.filter(({ Note }) => !posted.includes(Note));
  const rows = lost.map(({ Row }) => Number(Row.decimal));
  if (rows.length > 0) await flow(server, { action: 'mark', rows, as: 'not_done' });
  await flow(server, {});
  expect(posted.toSorted()).toEqual(
    numbers(DOCUMENTS)
      .map((number) => `DN-${number}`)
      .toSorted(),
  );
  expect(desktop.log().commits).toHaveLength(DOCUMENTS);
  if (process.env.SAPWRIGHT_KILLS) console.log({ documents: DOCUMENTS, uncertain: before, notPosted: lost.length });
});
