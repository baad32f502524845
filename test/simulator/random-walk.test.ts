import { expect, test } from 'vitest';
import { TRANSACTIONS } from '../../src/simulator/transactions/index.ts';
import { open } from './driver.ts';

const STEPS = Number(process.env.WALK_STEPS ?? 60);
const TEXTS = [
  '',
  '1',
  '1000',
  '1710',
  'MAT-001',
  'V_T005',
  'V_T001L',
  'ZVC_PLANTS',
  '12345',
  'DEMO',
  '*',
  '(',
  '01.02.2027',
];
const ACTIONS = {
  GuiButton: 'Press',
  GuiMenu: 'Select',
  GuiTab: 'Select',
  GuiRadioButton: 'Select',
  GuiLabel: 'SetFocus',
};
/** These would end the session, open others, or write files. */
const AVOIDED = /Log Off|GUI Window|Exit|Local File/;

// A fault in the simulator itself would reject the request, where SAP's own errors are values.
test.each([...TRANSACTIONS.keys()].slice(2))('random actions in %s always leave a screen', async (start) => {
  const sap = await open({ start, items: '30' });
  let seed = start.length;
  const pick = (list) => list[(seed = (seed * 48_271) % 2_147_483_647) % list.length];
  for (let step = 0; step < STEPS; step++) {
    if ((await sap.info('Transaction')) === 'SESSION_MANAGER') await sap.command(`/n${start}`);
    const elements = await sap.elements('Tooltip', 'Changeable');
    expect(elements[0].Type).toMatch(/Window$/);
    const usable = elements.filter(
      ({ Type, Changeable, Text, Tooltip }) =>
        (Changeable === 'true' || Type === 'GuiLabel') && !AVOIDED.test(Text + Tooltip),
    );
    const { Id, Type } = pick(usable);
    if (Type in ACTIONS) await sap.last({ op: 'call', on: Id, member: ACTIONS[Type] });
    else if (Type.endsWith('TextField')) {
      await sap.run(
        { op: 'call', on: Id, member: 'SetFocus' },
        { op: 'set', on: Id, member: 'Text', value: pick(TEXTS) },
      );
    } else await sap.keys(pick([0, 0, 2, 4, 8, 12, 82]));
  }
});
