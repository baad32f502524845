import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { inPicture } from '../../src/sap/screen/regions.ts';
import { startDemo } from '../support/server.ts';
import { openView } from '../support/steps.ts';

async function share(png: Buffer | undefined, [red, green, blue]: number[]) {
  const pixels = await sharp(png).removeAlpha().raw().toBuffer();
  let count = 0;
  for (let at = 0; at < pixels.length; at += 3)
    count += Number(pixels[at] === red && pixels[at + 1] === green && pixels[at + 2] === blue);
  return (count * 3) / pixels.length;
}

test('a screenshot is a PNG, saved at full size and never over a file', async () => {
  const sap = await startDemo();
  const saved = await sap.call('sap_screenshot', { save_path: 'shot.png' });
  const { format, width } = await sharp(saved.image).metadata();
  expect([format, JSON.parse(saved.text).width]).toEqual(['png', width]);
  expect(readFileSync(join(sap.folder, 'shot.png'))).toEqual(saved.image);
  expect((await sap.call('sap_screenshot', { save_path: 'shot.png' })).text).toContain('never overwritten');
  expect((await sap.call('sap_screenshot', { save_path: 'shot.exe' })).isError).toBe(true);
  expect(existsSync(join(sap.folder, 'shot.exe'))).toBe(false);
});

test('a screenshot is masked, highlighted, cropped and captioned', async () => {
  const sap = await startDemo();
  await sap.act(...openView('V_T005'));
  const shoot = async (options) => (await sap.call('sap_screenshot', options)).image;
  const column = { id: 'wnd[0]/usr/tblSAPL0SAPTCTRL_V_T005', column: 'V_T005-LANDX' };
  const cell = { ...column, row: 2 };
  expect(await share(await shoot({ isolate: [cell] }), [0, 0, 0])).toBeLessThan(0.2);
  expect(await share(await shoot({ isolate: [cell], mask: [column] }), [0, 0, 0])).toBe(1);
  expect(await share(await shoot({}), [255, 0, 0])).toBe(0);
  expect(await share(await shoot({ highlight: [cell] }), [255, 0, 0])).toBeGreaterThan(0);
  for (const mask of [[{ ...cell, row: 99 }], ['wnd[0]/usr/txtNOPE']])
    expect(await sap.call('sap_screenshot', { mask })).toMatchObject({ isError: true, image: undefined });

  const plain = await sap.json('sap_screenshot', { save_path: 'plain.png', inline: false });
  expect(plain).toMatchObject({ format: 'png', window: 'wnd[0]', capture: 'hardcopy' });
  const captioned = await sap.json('sap_screenshot', {
    save_path: 'c.png',
    caption: '<b>A & B',
    include_context: true,
  });
  expect(captioned.height).toBeGreaterThan(plain.height + 30);
  expect(await sharp(join(sap.folder, 'c.png')).metadata()).toMatchObject({
    width: plain.width,
    height: captioned.height,
  });
  expect((await shoot({ caption: 'A long caption for a small picture', isolate: [cell] }))?.length).toBeGreaterThan(0);
});

test("places allow for a maximised window's frame, and for scaling", () => {
  const field = { left: 100, top: 200, width: 50, height: 20 };
  const maximised = { left: -12, top: -12, width: 3224, height: 1940 };
  expect(inPicture(field, maximised, { width: 3200, height: 1916 })).toEqual(field);
  const window = { left: 0, top: 100, width: 1000, height: 800 };
  expect(inPicture(field, window, { width: 1500, height: 1200 })).toEqual({
    left: 150,
    top: 150,
    width: 75,
    height: 30,
  });
  expect(inPicture({ ...field, top: 2000 }, window, window)).toBeUndefined();
});
