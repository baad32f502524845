import { buildSync } from 'esbuild';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { chromiumMissing, openPage } from '../support/browser.ts';
import { ERAS, startDemo } from '../support/server.ts';
import { ENTER, openMaterial } from '../support/steps.ts';

const CARD_TYPE = 'text/html;profile=mcp-app';
const capabilities = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [CARD_TYPE] } } };
const CHANGE = {
  note: 'The supplier now delivers 12 mm plate.',
  pending_fields: { Description: 'Steel Plate 12mm', 'Safety stock': '1.250', 'RSYST-BCODE': 'hunter2' },
};

test('a preview gives the screen, the pending values and a picture, and does nothing in SAP', async () => {
  const sap = await startDemo();
  await sap.act({ transaction: 'MM02' }, { set: { Material: 'NONE' } }, ENTER);
  const before = sap.log().actions;
  const { text, image } = await sap.call('sap_preview', CHANGE);
  expect(text.split('\n')).toEqual([
    expect.stringMatching(/^Preview of MM02: "Change Material/),
    'System DEV, client 100, user DEMO, program SAPLMGMM, window wnd[0]',
    expect.stringMatching(/^Message: E .*NONE/),
    'Note: The supplier now delivers 12 mm plate.',
    'Pending values:',
    '  Description: Steel Plate 12mm',
    '  Safety stock: 1.250',
    '  RSYST-BCODE: ***',
    'Screenshot: included',
    'Nothing was written. A preview is not an approval.',
  ]);
  expect((await sharp(image).metadata()).format).toBe('png');
  expect(sap.log().actions).toEqual(before);
});

test('values are masked, flattened, cut and counted', async () => {
  const sap = await startDemo({ flags: ['--tools', 'classic'] });
  const rest = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`Field ${index}`, 'x']));
  const pending_fields = { 'Password/PIN': 'hunter2', 'Two\nlines': 'a\r\nb', Long: 'y'.repeat(201), ...rest };
  const { text, image } = await sap.call('sap_preview', { pending_fields, include_screenshot: false });
  expect(text).toContain(`  Password/PIN: ***\n  Two lines: a b\n  Long: ${'y'.repeat(200)}…\n`);
  expect(text).toContain('  Field 46: x\n  and 3 more\nScreenshot: omitted');
  expect(image).toBeUndefined();
});

test('a failed capture does not fail the call', async () => {
  const sap = await startDemo({ switches: { window: 'minimised' } });
  expect(await sap.call('sap_preview')).toEqual({
    isError: false,
    text: expect.stringMatching(/Screenshot: unavailable\. .+\nNothing was written/),
  });
});

test('a blocked transaction is not previewed', async () => {
  const sap = await startDemo({ switches: { start: 'SU01' }, capabilities });
  const result = await sap.client.callTool({ name: 'sap_preview' });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('SU01') }] });
  expect(result._meta?.['sapwright/preview']).toBeUndefined();
});

test.each(ERAS)('a %s client that shows cards gets the picture on the card only', async (era) => {
  const sap = await startDemo({ era, capabilities });
  const result = await sap.client.callTool({ name: 'sap_preview', arguments: CHANGE });
  expect(result.content.map(({ type }) => type)).toEqual(['text']);
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect((await sharp(Buffer.from(result._meta['sapwright/preview'].png, 'base64')).metadata()).width).toBe(960);
});

describe.skipIf(chromiumMissing())('the card in Chromium', () => {
  async function showCard(toolArguments: object, switches = {}) {
    const sap = await startDemo({ capabilities, switches });
    if (!('start' in switches)) await sap.act(...openMaterial('MM02'));
    const { tools } = await sap.client.listTools();
    const uri = tools.find(({ name }) => name === 'sap_preview')._meta.ui.resourceUri;
    const [{ text: html, mimeType }] = (await sap.client.readResource({ uri })).contents;
    expect(mimeType).toBe(CARD_TYPE);
    const result = await sap.client.callTool({ name: 'sap_preview', arguments: toolArguments });
    const browser = await openPage();
    const [host] = buildSync({ entryPoints: ['test/support/app-host.js'], bundle: true, write: false }).outputFiles;
    await browser.page.addScriptTag({ content: host.text });
    await browser.page.evaluate((app) => window.showApp(app), { html, result, theme: 'light' });
    const card = browser.page.frameLocator('iframe');
    await card.getByText('Reading the SAP screen').waitFor({ state: 'detached' });
    return { ...browser, card, html };
  }

  test('shows values and picture, fits its frame, follows the theme and loads nothing', async () => {
    const { page, card, html, requests, errors } = await showCard(CHANGE);
    expect(await card.locator('main').innerText()).toMatch(
      /MM02 · Change Material[^]*DEV \/ 100 · DEMO[^]*WRITE[^]*12 mm plate[^]*Nothing was written/,
    );
    expect(await card.locator('td').allInnerTexts()).toEqual(['Steel Plate 12mm', '1.250', '***']);
    await expect.poll(() => card.locator('img').evaluate((image) => image.naturalWidth)).toBe(960);
    await expect.poll(() => card.locator('html').evaluate((root) => root.scrollHeight - innerHeight)).toBe(0);

    const paper = () => card.locator('main').evaluate((main) => getComputedStyle(main).backgroundColor);
    expect(await paper()).toBe('rgb(255, 255, 255)');
    await page.evaluate(() => window.bridge.setHostContext({ theme: 'dark' }));
    await expect.poll(paper).toBe('rgb(28, 31, 36)');
    expect(await page.evaluate(() => window.bridge.teardownResource({}))).toEqual({});
    expect([requests, errors]).toEqual([[], []]);
    expect(html.length).toBeLessThan(10_000);
  });

  test('shows markup as text', async () => {
    const markup = '<i>slanted</i></script>';
    const { card } = await showCard({ note: markup, pending_fields: { [markup]: markup } });
    expect(await card.locator('#note p, th, td').allInnerTexts()).toEqual([markup, markup, markup]);
  });

  test('without values it is a READ card', async () => {
    const { card } = await showCard({ include_screenshot: false });
    const text = await card.locator('main').innerText();
    expect(text).toMatch(/READ\s+Screenshot omitted\s+Nothing was written/);
  });

  test('a refused preview shows the reason', async () => {
    const { card } = await showCard({}, { start: 'SU01' });
    expect(await card.locator('main').innerText()).toMatch(/SU01[^]*Nothing was written/);
  });
});
