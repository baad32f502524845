// Past a limit, a server with little memory refuses and goes on. `--mode long` adds the inputs that take long to make.
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Channel } from '../../bridge/protocol.ts';
import { hostChannel } from '../../scripts/hosted-channel.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { numbers, RENAME, renames, startWithFlow } from '../support/flows.ts';
import { declines, startDemo, startServer } from '../support/server.ts';
import { mainWindow, part, sceneFile } from '../support/scenes.ts';
import { ENTER, openMaterial } from '../support/steps.ts';
import { FAR_PAST, JUST_PAST } from './oversized.ts';

const IS_LONG = process.env.MODE === 'long';
const env = { NODE_OPTIONS: '--max-old-space-size=192' };
const timeout = 900_000;
const flags = ['--output-dir', '.', '--job-after', '600'];

test('sheets and scripts past a limit are refused, and nothing is done', { timeout }, async () => {
  const { call, log } = await startWithFlow(RENAME, { env });
  for (const [input, cause, make] of [...JUST_PAST, ...(IS_LONG ? FAR_PAST : [])]) {
    const path = make();
    const args = path.endsWith('.vbs') ? { action: 'import', file: path } : { action: 'run', data: path };
    const { text, isError } = await call('sap_flow', { name: 'rename', ...args });
    expect.soft({ input, isError, text }).toEqual({ input, isError: true, text: expect.stringContaining(cause) });
  }
  expect(log().actions).toEqual([]);
});

test.runIf(IS_LONG)('the longest sheet reaches its plan', async () => {
  const { run, questions } = await startWithFlow(RENAME, { env, person: declines });
  expect((await run(renames(numbers(50_000)))).text).toContain('50000 not run');
  expect(questions).toEqual([expect.stringContaining('for 50000 rows')]);
});

describe('evidence', { timeout }, () => {
  async function recordReads(steps: number, values: number, characters = 1) {
    const read = numbers(values).map((number) => `F${number}`);
    const scene = sceneFile([mainWindow(read.map((name) => part(`txt${name}`, 'x'.repeat(characters))))]);
    const sap = await startDemo({ env, flags: [...flags, '--demo-scene', scene] });
    await sap.call('sap_evidence', { action: 'start' });
    for (let left = steps; left > 0; left -= 500) await sap.act(...Array(Math.min(left, 500)).fill({ read }));
    return { ...sap, stop: async (file: string) => (await sap.call('sap_evidence', { action: 'stop', file })).text };
  }

  test.each([
    ['steps', [5000, 1], '5000 steps'],
    ['values', [501, 100], '501 steps'],
    ['characters', [51, 1, 200_000], '51 steps'],
  ] as const)('that is full of %s says so, and takes a page where a .docx would not fit', async (_, reads, kept) => {
    const { stop, folder } = await recordReads(...(reads as [number, number]));
    expect(await stop('a.docx')).toContain('Give a file that ends in .html');
    expect(await stop('a.html')).toMatch(new RegExp(`: ${kept}, .*\nINCOMPLETE`));
    expect(readFileSync(join(folder, 'a.html'), 'utf8')).toMatch(/INCOMPLETE.*Commits and approvals/s);
  });

  test('that is long outlasts a client that leaves', async () => {
    const { client, folder } = await recordReads(101, 100);
    await client.close();
    await vi.waitUntil(() => readdirSync(folder).some((name) => /^evidence-.*html$/.test(name)), 5000);
  });

  test.runIf(IS_LONG).each([
    ['count', 10, 200, 1000],
    ['size', 1000, 11, 35],
  ])('past the %s of its pictures has those of errors only, and then none', async (_, side, some, most) => {
    const { channel } = createSimulator({});
    const raw = { width: side, height: side, channels: 3 } as const;
    const noise = () =>
      sharp(randomBytes(side * side * 3), { raw })
        .png()
        .toBuffer();
    const camera: Channel = {
      request: async (method, params, signal) =>
        method === 'capture'
          ? ({ png: (await noise()).toString('base64'), method: 'hardcopy' } as never)
          : channel.request(method, params, signal),
      close: () => channel.close(),
    };
    const host = await hostChannel(() => camera);
    onTestFinished(host.stop);
    const sap = await startServer(['--bridge-command', host.bridgeCommand, ...flags], { env });
    const record = async (file: string, presses: number, ...steps: object[]) => {
      await sap.call('sap_evidence', { action: 'start', file });
      for (let count = 0; count < presses; count++) await sap.act(...steps);
      return (await sap.call('sap_evidence', { action: 'stop' })).text;
    };
    expect(await record('a.docx', some, { transaction: 'MM03' })).toMatch(
      new RegExp(` ${some} pictures.*\n.*only commits`),
    );
    await sap.act(...openMaterial('MM03', 'NONE'));
    expect(await record('b.html', most, ENTER)).toMatch(new RegExp(` ${most} pictures.*\n.*no step has a picture`));
  });
});
