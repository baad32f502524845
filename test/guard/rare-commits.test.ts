// The commits that the random walk does not reach.
import { expect, test } from 'vitest';
import { startDemo } from '../support/server.ts';
import { EXECUTE, SAVE } from '../support/steps.ts';

test.each([
  [
    "a warehouse monitor's method",
    [
      { transaction: '/SCWM/MON' },
      { set: { P_LGNUM: '1710' } },
      EXECUTE,
      { node: 'Documents > Warehouse Task' },
      EXECUTE,
      { row: { where: { TANUM: '100000002' }, select: true } },
    ],
    { click: 'More Methods > Confirm in Background' },
    /Confirm in Background[^]*Marked rows:\n {2}Row 2 \(100000002/,
    '100000002',
  ],
  [
    'saving a variant',
    [{ transaction: 'ME2M' }, SAVE, { set: { 'RSVAR-VARIANT': 'MINE', 'RSVAR-VTEXT': 'My orders' } }],
    SAVE,
    /Variant Attributes[^]*→ "MINE"/,
    'MINE',
  ],
])('%s commits after a yes, and not after a no', async (_, opening, step, question, key) => {
  let answer = true;
  const sap = await startDemo({ person: () => answer });
  expect((await sap.act(...opening)).isError).toBe(false);
  answer = false;
  expect((await sap.act(step)).text).toContain('declined by user');
  expect([sap.questions.at(-1), sap.log().commits]).toEqual([expect.stringMatching(question), []]);
  answer = true;
  await sap.act(step);
  expect(sap.log().commits).toMatchObject([{ key }]);
});
