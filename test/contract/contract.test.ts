// One suite, three tiers. `npm run record` runs the Wine tier alone and rewrites the recordings.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { prepareWine } from '../../scripts/wine/index.ts';
import { skipReason } from '../support/tiers.ts';
import { CASES } from './cases/index.ts';
import { onRecording, onSimulator, onWine, RECORDINGS } from './suite.ts';

const recorded = CASES.filter(({ recording }) => recording);
const record = import.meta.env.MODE === 'record';
const noWine = skipReason('wine');
if (record && noWine) throw new Error(`Nothing can be recorded: ${noWine}.`);

describe.skipIf(record)('the simulator', () => {
  for (const test of CASES) it(test.name, () => onSimulator(test));
});

describe.skipIf(noWine)(`the sidecar under Wine${noWine ? ` (skipped: ${noWine})` : ''}`, () => {
  beforeAll(async () => {
    await prepareWine();
    if (!record) return;
    rmSync(RECORDINGS, { recursive: true, force: true });
    mkdirSync(RECORDINGS);
  });
  for (const test of record ? recorded : CASES) it(test.name, () => onWine(test, record), 300_000);
});

describe('a recording of the sidecar', () => {
  for (const test of recorded) it(test.name, () => onRecording(test));

  it('exists for these cases and no others', () => {
    expect(readdirSync(RECORDINGS).sort()).toEqual(recorded.map(({ recording }) => `${recording}.jsonl`).sort());
  });
});
