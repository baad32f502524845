// Whose input a screen holds, and whether it is still there.
import { describe, expect, test } from 'vitest';
import { mainWindow, part, startScene } from '../support/scenes.ts';
import { approves, declines, startDemo } from '../support/server.ts';
import { startSharedDesktop } from '../support/shared-desktop.ts';
import { EXECUTE, openMaterial, PURCHASE_ORDERS, SAVE } from '../support/steps.ts';

const DESCRIPTION = 'wnd[0]/usr/tabsTABSPR1/tabpSP01/ssubTABFRA1:SAPLMGMM:2004/subSUB1:SAPLMGD1:1002/txtMAKT-MAKTX';
const DRILL_DOWN = { click: 'Environment > Display Changes' };
const ELSEWHERE = { transaction: 'VA03' };

describe("a person's input", () => {
  async function typedByHand() {
    const sap = await startSharedDesktop({ person: (question) => question.startsWith('Choose') });
    await sap.act(...openMaterial('MM02'));
    await sap.user.type(DESCRIPTION, 'By hand');
    return sap;
  }

  test('behind a drill-down is not thrown away unasked, and Back leads to it', async () => {
    const sap = await typedByHand();
    await sap.act(DRILL_DOWN);
    for (const transaction of ['VA03', '/n']) {
      expect((await sap.act({ transaction })).text).toContain('declined by user');
      expect(sap.questions.at(-1)).toMatch(/open behind this one[^]*MAT-001.*→ "By hand" \(typed in SAP GUI\)/);
    }
    expect((await sap.act({ key: 'Back' })).text).toContain('"By hand"');
    expect(sap.questions).toHaveLength(3);
  });

  test.each([
    ['saved', (user) => user.call('wnd[0]', 'SendVKey', 11)],
    ['left for the menu', (user) => user.call(undefined, 'SendCommand', '/n')],
  ])('that they have %s is not asked about', async (_, finish) => {
    const sap = await typedByHand();
    await sap.snapshot();
    await finish(sap.user);
    expect([(await sap.act(ELSEWHERE)).isError, sap.questions]).toEqual([false, []]);
  });

  test('on the selection screen behind a list is not asked about', async () => {
    const sap = await startSharedDesktop({ person: declines });
    await sap.act({ transaction: 'ME2M' });
    await sap.user.type('wnd[0]/usr/ctxtEM_WERKS-LOW', '1000');
    expect([(await sap.act(EXECUTE, ELSEWHERE)).isError, sap.questions]).toEqual([false, []]);
  });
});

describe('after a write whose answer was lost', () => {
  async function lostWrite(crash) {
    const sap = await startSharedDesktop({ person: declines, switches: { crash } });
    await sap.act(...openMaterial('MM02'));
    const { text } = await sap.act({ set: { Description: 'Ours', 'Old material number': 'ours-2' } });
    expect(text).toMatch(/Outcome unknown.*checking in SAP\.$/);
    return sap;
  }

  test('what arrived is listed as ours, the rest is not listed, and leaving asks nothing', async () => {
    const sap = await lostWrite('txtMAKT-MAKTX.Text');
    await sap.act(SAVE);
    expect(sap.questions[0]).toMatch(/Changes:\n {2}Description: "High-Grade Steel Plate 10mm" → "Ours"\n\n/);
    expect([(await sap.act(ELSEWHERE)).isError, sap.questions.length]).toEqual([false, 1]);
  });

  test("what a person has typed over it is the person's", async () => {
    const sap = await lostWrite('txtMAKT-MAKTX.Text');
    await sap.user.type(DESCRIPTION, 'By hand');
    await sap.act(ELSEWHERE);
    expect(sap.questions).toEqual([expect.stringContaining('"By hand" (typed in SAP GUI)')]);
  });

  test("a grid's cell is in the question of the next save", async () => {
    const sap = await startDemo({ person: declines, switches: { crash: 'ModifyCell' } });
    await sap.act(...PURCHASE_ORDERS, { row: { where: {}, nth: 1, set: { MENGE: '7' } } });
    await sap.act({ click: '&DATA_SAVE' });
    expect(sap.questions).toEqual([expect.stringMatching(/Order Quantity \(may not have arrived\): .* → "7"/)]);
  });

  test('the screen from before a posting is not shown as the new one', async () => {
    const sap = await startDemo({ person: approves, switches: { crash: 'btn[23].Press' } });
    await sap.act({ transaction: 'MIGO' }, { set: { Material: 'MAT-001', Quantity: 5, Plant: '1000' } });
    expect((await sap.act({ click: 'Post' })).text).toMatch(/Outcome unknown.*checking in SAP\.$/);
  });
});

test('a change is still listed when another transaction did not start', async () => {
  const window = mainWindow([part('txtVBKD-BSTKD', 'Old')]);
  window.children.splice(-1, 1, part('sbar', 'Transaction NOPE does not exist', { MessageType: 'S' }));
  const sap = await startScene([window], {}, { person: declines });
  expect((await sap.act({ set: { 'VBKD-BSTKD': 'New' } }, { transaction: 'NOPE' })).text).toContain('did not start');
  await sap.act(SAVE);
  expect(sap.questions).toEqual([expect.stringContaining('"Old" → "New"')]);
});
