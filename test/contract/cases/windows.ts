import sharp from 'sharp';
import { expect } from 'vitest';
import { Code } from '../../../bridge/errors.ts';
import { TREE_PROPERTIES } from '../../../bridge/protocol.ts';
import { probe } from '../../../src/cli/doctor/probes.ts';
import type { Case } from '../suite.ts';
import { DESCRIPTION, key, MATERIAL, nodes, start, text, type } from './steps.ts';

const openViews = [start('MM03'), type(MATERIAL, 'MAT-001'), key('wnd[0]', 0)];

const release = (name: string, major: number, walked: boolean): Case => ({
  name: `looks up a material on ${name}, ${walked ? 'element by element' : 'with GetObjectTree'}`,
  recording: `release-${name}`,
  options: { release: name },
  async run(sap) {
    expect((await sap.engines())[0].version?.major).toBe(major);
    const [target] = await sap.targets();
    await sap.values(target, ...openViews);

    const popup = await sap.bridge.request('tree', { target, properties: ['Id', 'Type'] });
    expect(popup).toMatchObject({
      walked,
      root: { properties: { Id: '/app/con[0]/ses[0]/wnd[1]', Type: 'GuiModalWindow' } },
    });

    const description = 'High-Grade Steel Plate 10mm';
    expect(await sap.values(target, key('wnd[1]', 0), text(DESCRIPTION))).toEqual([null, description]);
    const { root } = await sap.bridge.request('tree', {
      target,
      root: 'wnd[0]/usr',
      properties: ['Name', 'Text', 'Changeable', 'Key'],
    });
    expect(nodes(root)).toContainEqual({
      properties: { Name: 'MAKT-MAKTX', Text: description, Changeable: 'false', Key: '' },
    });

    const missing = sap.channel.request('tree', { target, root: 'wnd[1]', properties: ['Id'] });
    await expect(missing).rejects.toMatchObject({ code: Code.notFoundById });
    const forbidden = sap.channel.request('tree', { target, properties: ['Id', 'Selected' as never] });
    await expect(forbidden).rejects.toMatchObject({ code: Code.invalidArgument });
    expect(await sap.targets()).toEqual([target]);
  },
});

export const windowCases: Case[] = [
  release('7.60', 7600, true),
  release('8.00', 8000, false),
  release('8.10', 8100, false),
  {
    name: 'gives the same tree with and without GetObjectTree',
    recording: 'same-tree',
    async run(sap) {
      const [target] = await sap.targets();
      const compare = async (root: string, properties: (typeof TREE_PROPERTIES)[number][]) => {
        const exported = await sap.bridge.request('tree', { target, root, properties });
        const walked = await sap.bridge.request('tree', { target, root, properties, walk: true });
        expect([exported.walked, walked.walked]).toEqual([false, true]);
        expect(JSON.stringify(walked.root)).toBe(JSON.stringify(exported.root));
        return nodes(walked.root).map(({ properties }) => properties);
      };
      const controls = await compare('wnd[0]/usr', [...TREE_PROPERTIES]);
      expect(controls.map(({ SubType }) => SubType)).toEqual(expect.arrayContaining(['', 'Splitter', 'Tree']));
      // The title bar and the status bar's panes have members that raise.
      await sap.values(target, start('MM03'));
      const window = await compare('wnd[0]', ['Type', 'Changeable']);
      expect(window).toContainEqual({ Type: 'GuiTitlebar', Changeable: '' });
    },
  },
  {
    name: 'passes what "doctor --live" asks of a real session',
    scene: 'grid-scene.json',
    async run(sap) {
      const [[target], [{ version }]] = [await sap.targets(), await sap.engines()];
      const outcomes = [];
      for await (const outcome of probe(sap.bridge, target, { version, walks: false })) outcomes.push(outcome);
      expect(outcomes.filter(({ state }) => state === 'DIFFERS')).toEqual([]);
      expect(outcomes).toContainEqual({ state: 'ok', text: 'Properties that a walk reads differently: none' });
    },
  },
  {
    name: 'makes no COM call that is not needed',
    async run(sap) {
      const [target] = await sap.targets();
      await sap.run(target);
      const cost = async (request: () => Promise<unknown>) => {
        const before = sap.farSide?.calls() ?? 0;
        await request();
        return (sap.farSide?.calls() ?? 0) - before;
      };
      // Busy, ActiveWindow, Id, GetObjectTree.
      expect(await cost(() => sap.bridge.request('tree', { target, properties: ['Id'] }))).toBe(4);
      expect(await cost(() => sap.bridge.request('tree', { target, root: 'wnd[0]', properties: ['Id'] }))).toBe(2);
      expect(await cost(() => sap.run(target, text('wnd[0]')))).toBe(2);
      expect(
        await cost(() => sap.run(target, { op: 'get', on: 'wnd[0]', member: 'IsVKeyAllowed', each: [[0, 1, 2]] })),
      ).toBe(4);
    },
  },
  {
    name: 'captures the active window or a named one, but not a minimised one',
    recording: 'capture',
    async run(sap) {
      const [target] = await sap.targets();
      await sap.values(target, ...openViews);

      const { png, method } = await sap.bridge.request('capture', { target });
      const image = sharp(Buffer.from(png, 'base64'));
      expect([method, (await image.metadata()).format]).toEqual(['hardcopy', 'png']);
      expect((await image.stats()).channels[0].stdev).toBeGreaterThan(0);

      await expect(sap.bridge.request('capture', { target, window: 'wnd[2]' })).rejects.toMatchObject({
        code: Code.notFoundById,
      });
      await sap.values(target, key('wnd[1]', 12), { op: 'call', on: 'wnd[0]', member: 'Iconify' });
      await expect(sap.bridge.request('capture', { target, window: 'wnd[0]' })).rejects.toMatchObject({
        code: Code.imageNotSaved,
      });
    },
  },
];
