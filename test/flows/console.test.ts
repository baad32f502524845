import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chromiumMissing, openPage } from '../support/browser.ts';
import { sapwright } from '../support/cli.ts';
import { soon, withConsole } from '../support/console.ts';
import { numbers, RENAME, renames, startWithFlow } from '../support/flows.ts';

const start = (options = {}) => withConsole({ ...options, person: undefined }, (all) => startWithFlow(RENAME, all));
const unattended = (folder: string) =>
  sapwright(['run', 'rename', '--data', join(folder, 'rows.csv'), '--demo', '--output-dir', folder], { folder });

test('a yes on the console holds for a scheduler', async () => {
  const { run, visit, folder } = await start();
  const running = run(renames([1, 13]));
  await (await visit()).answer(true);
  expect((await running).text).toContain('1 done, 1 failed');
  expect(await unattended(folder)).toMatchObject({ code: 1, stdout: expect.stringContaining('1 skipped, 1 failed') });
});

test.skipIf(chromiumMissing())('the page shows the plan and its progress, and Stop withdraws the yes', async () => {
  const [sap, { page, errors }] = await Promise.all([
    start({ switches: { 'round-trip-ms': 100 } }),
    openPage({ width: 1200, height: 1100 }),
  ]);
  const button = (name: string) => page.getByRole('button', { name, disabled: false });
  const running = sap.run(renames(numbers(100, 20)));
  await page.goto(await sap.link());
  expect(await page.getByRole('article').innerText()).toMatch(/"rename" for 100 rows in DEV[^]*Steps:[^]*"Part 20"/);
  await button('Approve').click();
  await page.getByText(/[1-9]\d* of 100 rows/).waitFor();
  await button('Stop').click();
  const { text } = await running;
  const done = sap.committed().length;
  expect(text).toContain(`${done} done, ${100 - done} not run.`);
  expect(text).toContain('The user pressed Stop');
  await soon(() => button('Resume').isVisible());
  expect([(await unattended(sap.folder)).code, sap.committed().length, errors]).toEqual([3, done, []]);
});
