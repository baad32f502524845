// Values that are hidden, unread or only look like text must not pass for something else.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditLog, withPolicy } from '../support/policy.ts';
import { grid, gridId, mainWindow, startScene } from '../support/scenes.ts';
import { approves, startDemo } from '../support/server.ts';
import { EXECUTE, openMaterial, openView, PURCHASE_ORDERS, SAVE, when } from '../support/steps.ts';

test('a ticked cell of a table control is read and compared as ticked', async () => {
  const sap = await startDemo();
  await sap.act(...openView('V_T005', 'Maintain'), { row: { where: { LAND1: 'AD' }, set: { XEGLD: true } } });
  const { elements } = await sap.json('sap_get_screen_elements', { expand_tables: true, max_depth: 20 });
  const { id } = elements.find((element) => /XEGLD\[\d+,0\]$/.test(element.id));
  expect((await sap.act({ read: [id] })).text).toContain('] = true');
  expect((await sap.act({ expect: { values: { [id]: false } } })).text).toContain('is true, not false');
});

test('dates in a column of text are compared as dates, and an empty exclusion excludes nothing', async () => {
  const rows = [['25.12.2025'], ['15.03.2026'], [''], ['21.07.2026']];
  const sap = await startScene([mainWindow([grid()])], {
    grids: { [gridId()]: { columns: [{ name: 'DUE', title: 'Due' }], rows } },
  });
  const matching = async (DUE) => (await sap.call('sap_table', { where: { DUE } })).text.split('\nDUE\n')[1];
  expect(await matching({ from: '2026-01-01' })).toBe('15.03.2026\n21.07.2026');
  expect(await matching({ exclude: [] })).toBe(rows.join('\n'));
});

test('a masked value decides no branch and no filter', async () => {
  const sap = await startDemo({ flags: withPolicy({ mask: ['MAKTX', 'EMATN'] }) });
  const branch = when({ values: { Description: 'High-Grade Steel Plate 10mm' } }, [], [{ key: 'Back' }]);
  const replies = [await sap.act(...openMaterial('MM03'), branch)];
  await sap.act(...PURCHASE_ORDERS);
  replies.push(await sap.call('sap_table', { where: { EMATN: { exclude: ['MAT-001'] } } }));
  for (const reply of replies)
    expect(reply).toMatchObject({ isError: true, text: expect.stringContaining('is masked, and cannot be compared') });
});

test('a list for a masked select-option stays out of the result and the log', async () => {
  const audit = auditLog();
  const sap = await startDemo({ person: approves, flags: [...withPolicy({ mask: ['EN_LIFNR'] }), ...audit.flags] });
  const { text } = await sap.act(
    { transaction: 'ME2M' },
    { set: { 'EN_LIFNR-LOW': ['100001', { from: '100003', to: '100004' }] } },
    SAVE,
  );
  expect(audit.entries('commit')).toHaveLength(1);
  expect(text + audit.text()).not.toMatch(/"[^"]*\b10000[134]\b/);
});

test('a masked lower limit stays when the upper one is typed over a multiple selection', async () => {
  const sap = await startDemo({ flags: withPolicy({ mask: ['EN_LIFNR'] }), switches: { 'last-run': 'remembered' } });
  await sap.act({ transaction: 'ME2M' }, { set: { 'EN_LIFNR-HIGH': '100004' } }, EXECUTE);
  expect(sap.log().actions.findLast(({ id }) => id.endsWith('EN_LIFNR-LOW')).args).toEqual(['100002']);
});

test('under read-only scripting, columns that may not be loaded are named', async () => {
  const switches = { scripting: 'read-only', 'grid-columns': 'lazy', start: '*ME2M' };
  const { text } = await (await startDemo({ switches })).call('sap_table', { columns: ['EBELN', 'NETPR'] });
  expect(text).toContain('May be partial: NETPR read as empty in every row');
});

test('"only" is an error where other selected rows may be out of reach', async () => {
  const sap = await startDemo({ switches: { 'table-scroll': 'raises' } });
  const { text } = await sap.act(...openView('V_T005'), { row: { where: {}, index: 1, select: 'only' } });
  expect(text).toContain('other rows may still be selected');
});

test('a report that is started past its selection screen is not given the criteria of the screen before', async () => {
  const sap = await startDemo({ person: approves });
  await sap.act({ transaction: 'ME2M' }, { set: { 'EM_WERKS-LOW': '1000' } }, { transaction: '/*ME2M' });
  expect((await sap.call('sap_table', { file: join(sap.folder, 'a.csv') })).text).toContain('Criteria: not seen');
});
