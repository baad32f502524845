import { describe, expect, test } from 'vitest';
import { chromiumMissing, openPage } from '../support/browser.ts';
import { CHANGE, soon, withConsole } from '../support/console.ts';
import { line, mainWindow, part, sceneFile } from '../support/scenes.ts';
import { openMaterial, SAVE } from '../support/steps.ts';

async function start(options = {}) {
  const [sap, browser] = await Promise.all([withConsole(options), openPage({ width: 1200, height: 800 })]);
  const { page } = browser;
  return {
    ...browser,
    sap,
    card: page.getByRole('article'),
    button: (name: string) => page.getByRole('button', { name, disabled: false }),
    open: async () => page.goto(await sap.link()),
  };
}

describe.skipIf(chromiumMissing())('in a browser', () => {
  test('a client without elicitation saves a change after a click, also after a reload', async () => {
    const { sap, page, card, button, open, requests, errors } = await start();
    const saving = sap.act(...CHANGE);
    await open();
    expect(await card.innerText()).toMatch(/"Save" \(F11\) in DEV[^]*DEV, client 100, as DEMO[^]*MM02/);
    expect(await card.getByRole('cell').allInnerTexts()).toEqual(['High-Grade Steel Plate 10mm', 'Steel Plate 12mm']);
    expect(page.url()).not.toContain('#');
    await page.reload();
    await page.getByRole('img', { name: /Change Material/ }).waitFor();
    expect(sap.log().commits).toEqual([]);

    await button('Approve').click();
    expect((await saving).text).toContain('Material MAT-001 changed');
    expect(sap.log().commits).toEqual([{ event: 'commit', transaction: 'MM02', key: 'MAT-001' }]);
    await page.getByText('Material MAT-001 changed').waitFor();
    expect([errors, requests.filter((url) => !url.startsWith(page.url()))]).toEqual([[], []]);

    await sap.client.close();
    await page.getByRole('alert').getByText('Sapwright has ended').waitFor();
    expect(await page.locator('img, button').count()).toBe(0);
  });

  test('the keyboard does everything, and a stray key approves nothing', async () => {
    const { sap, page, card, button, open } = await start();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const steps = [{ transaction: 'ZPOST' }, { click: 'Refresh' }];
    const declined = sap.act(...steps);
    await open();
    await button('Approve').waitFor();
    await press('Enter', 'Space', 'Tab', 'Tab', 'Enter');
    expect((await declined).text).toContain('declined by user');
    await card.waitFor({ state: 'detached' });

    const remembered = sap.act(...steps);
    await button('Approve').waitFor();
    await press('Tab', 'Space', 'Tab', 'Tab', 'Enter');
    await remembered;
    await sap.act(...steps);
    expect(sap.log().commits).toHaveLength(2);

    await press('Shift+Tab', 'Enter');
    await button('Resume').waitFor();
    expect((await sap.act(...steps)).text).toContain('The user pressed Stop');
    await press('Enter');
    await button('Stop').waitFor();
    expect((await sap.act(...steps)).isError).toBe(false);
  });

  test('a click in the moment in which a question appears approves nothing', async () => {
    const { sap, page, button, open } = await start({ flags: ['--console'] });
    await open();
    await page.evaluate(() => {
      const click = () => document.querySelector('.approve')?.click();
      new MutationObserver(click).observe(document.getElementById('questions'), { childList: true });
    });
    const saving = sap.act(...CHANGE);
    await button('Approve').waitFor();
    await button('Decline').click();
    expect([(await saving).isError, sap.log().commits]).toEqual([true, []]);
  });

  test('a choice needs an option, and a plain question shows its text', async () => {
    const { sap, page, card, button, open } = await start({
      switches: { sessions: 2 },
      flags: ['--confirm', 'attach', 'transactions'],
    });
    const attaching = sap.json('sap_connect_existing');
    await open();
    await button('Approve').click();
    await page.getByRole('radio', { name: 'DEV (2)' }).check();
    await button('Approve').click();
    expect(await attaching).toMatchObject({ chosen_by: 'dialog', session_number: 2 });

    const starting = sap.act({ transaction: 'MM03' });
    await card.getByRole('heading', { name: /^Run the step transaction/ }).waitFor();
    expect(await card.locator('pre').innerText()).toMatch(/confirmation point[^]*\n {2}transaction: "MM03"/);
    await button('Approve').click();
    expect((await starting).isError).toBe(false);
  });

  test('a long text is shown whole and across the table, and is not sent back whole', async () => {
    const { sap, card, button, open } = await start();
    const text = `${'Deliver on pallets.\n'.repeat(500)}The end.`;
    await sap.act(...openMaterial('MM02'), { click: 'Purchase order text' });
    const saving = sap.act({ set: { Text: text } }, SAVE);
    await open();
    const cell = card.locator('.new');
    expect(await cell.locator('bdi').textContent()).toBe(text);
    expect((await cell.boundingBox()).width).toBeCloseTo((await card.getByRole('table').boundingBox()).width, -1);
    await button('Approve').click();
    expect((await saving).text).toMatch(/^1\. set Text = "Deliver.{250,400}" and 9708 more characters\n.*changed/);
  });

  test("SAP's text, the assistant's and the client's name stay text", async () => {
    const markup = '<img src=x onerror=alert(1)><b>bold</b>';
    const window = mainWindow(line(0, part('lblNOTE', markup), part('txtNOTE', markup)));
    window.properties.Text = markup;
    const { sap, page, card, open, errors } = await start({
      name: markup,
      flags: ['--demo-scene', sceneFile([window])],
    });
    sap.act({ set: { NOTE: '</td>1\u202e00\u200f12 500' } }, { key: 'Save' }).catch(() => {});
    await open();
    await soon(async () => (await page.locator('figcaption').allInnerTexts()).join().includes(markup));
    expect(await card.getByRole('cell').allInnerTexts()).toEqual([markup, '</td>1\\u202e00\\u200f12 500']);
    expect([await page.locator('[onerror], article b').count(), errors]).toEqual([0, []]);
  });
});
