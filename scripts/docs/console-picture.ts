// Takes docs/console.png: the console in Chromium, asking about a change in the simulator.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { launchChromium } from '../../test/support/browser.ts';
import { connect, MATERIAL_LOOKUP } from '../client.ts';
import { notingBrowser } from '../noting-browser.ts';

const CHANGE = [
  { transaction: 'MM02' },
  { set: { Material: 'MAT-001' } },
  { key: 'Enter' },
  { key: 'Enter' },
  { set: { Description: 'High-Grade Steel Plate 12mm', 'Old material number': 'SP-10' } },
  { key: 'Save' },
];

const folder = mkdtempSync(join(tmpdir(), 'sapwright-'));
const { command, link } = notingBrowser(folder);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1200, height: 890 }, colorScheme: 'light' });
const { client, call } = await connect(['--demo'], undefined, { BROWSER: command, SAPWRIGHT_HOME: folder });
try {
  await call('sap_act', { steps: MATERIAL_LOOKUP });
  const saved = call('sap_act', { steps: CHANGE });
  await page.goto(await link());
  await page.getByRole('img').waitFor();
  const approve = page.getByRole('button', { name: 'Approve', disabled: false });
  await approve.waitFor();
  await sharp(await page.screenshot())
    .png({ palette: true, dither: 0 })
    .toFile('docs/console.png');
  await approve.click();
  await saved;
} finally {
  await Promise.all([client.close(), browser.close()]);
  rmSync(folder, { recursive: true });
}
