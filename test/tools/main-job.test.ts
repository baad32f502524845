import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MATERIAL_LOOKUP } from '../../scripts/client.ts';
import { startStandIn } from '../../scripts/wine/index.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { approves, ERAS, readLog, scratchFolder, startDemo, startServer } from '../support/server.ts';
import { openMaterial, SAVE } from '../support/steps.ts';
import { skipReason } from '../support/tiers.ts';

const ANSWER = '5. read Description = "High-Grade Steel Plate 10mm"';

test.each(ERAS)('one call looks up a material, for a %s client', async (era) => {
  const sap = await startDemo({ era });
  const { text, isError } = await sap.act(...MATERIAL_LOOKUP);
  expect([isError, text]).toEqual([false, expect.stringContaining(ANSWER)]);
  if (era === 'modern') expect(sap.modern.getNegotiatedProtocolVersion()).toBe('2026-07-28');
});

test('the screen reads the same with and without GetObjectTree', async () => {
  const [fast, walked] = await Promise.all(
    ['8.10', '7.60'].map(async (release) => (await startDemo({ switches: { release } })).act(...MATERIAL_LOOKUP)),
  );
  expect(walked).toEqual(fast);
});

test('the same call works from a recording, which refuses any other', async () => {
  const file = join(scratchFolder(), 'recording.jsonl');
  const live = await (await startDemo({ flags: ['--record', file] })).act(...MATERIAL_LOOKUP);
  expect(await (await startServer(['--replay', file])).act(...MATERIAL_LOOKUP)).toEqual(live);
  const other = await (await startServer(['--replay', file])).act(...openMaterial('MM03', 'MAT-002'));
  expect(other).toMatchObject({ isError: true, text: expect.stringContaining('The recording has no such') });
});

describe.skipIf(skipReason('wine'))('through the published sidecar and real COM', () => {
  async function underWine(options, flags = []) {
    const logFile = join(scratchFolder(), 'sap.jsonl');
    const { bridgeCommand, env, stop } = await startStandIn(createSimulator({ options, logFile }).desktop);
    onTestFinished(stop);
    const server = await startServer(['--bridge-command', bridgeCommand, '--job-after', '250', ...flags], {
      env,
      person: approves,
    });
    return { ...server, log: () => readLog(logFile) };
  }

  test.each(['8.10', '7.60'])(
    'one call looks up a material on %s, and again from its recording',
    { timeout: 300_000 },
    async (release) => {
      const file = join(scratchFolder(), 'recording.jsonl');
      const sap = await underWine({ release }, ['--record', file]);
      const live = await sap.call('sap_act', { steps: MATERIAL_LOOKUP }, { timeout: 200_000 });
      expect(live.text).toContain(ANSWER);
      expect(await (await startServer(['--replay', file])).act(...MATERIAL_LOOKUP)).toEqual(live);
    },
  );

  test('a change in several scripts is asked once, saved once and pictured', { timeout: 300_000 }, async () => {
    const sap = await underWine({});
    const description = 'Stahl Müller 鋼板 Сталь';
    const { text } = await sap.act(
      ...openMaterial('MM02'),
      { set: { Description: description } },
      SAVE,
      ...openMaterial('MM03'),
      { read: ['Description'] },
    );
    expect(text).toContain(`read Description = "${description}"`);
    expect([sap.questions.length, sap.log().commits.length]).toEqual([1, 1]);
    expect((await sap.call('sap_screenshot')).image?.subarray(1, 4).toString()).toBe('PNG');
  });
});
