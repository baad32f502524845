import { expect, test } from 'vitest';
import { GRID, startCountries, startOrders } from '../../support/classic-tables.ts';
import { withPolicy } from '../../support/policy.ts';
import { declines } from '../../support/server.ts';

const masking = (...mask: string[]) => ({ flags: withPolicy({ mask }) });

test('a masked column of a grid is withheld, and its rows can still be worked on', async () => {
  const sap = await startOrders('8.10', masking('EBELN', 'ELIKZ'));
  expect(new Set(await sap.column('EBELN'))).toEqual(new Set(['***']));
  expect((await sap.alv('sap_modify_cell', { row: 64, column: 'ELIKZ', value: 'X' })).status).toBe('success');
  const { value, checked } = await sap.alv('sap_get_cell_info', { row: 64, column: 'ELIKZ' });
  expect([value, checked]).toEqual(['***', undefined]);
});

test("a masked dropdown's key is withheld", async () => {
  const sap = await startCountries('8.10', masking('SPRAS'));
  expect(new Set(await sap.column('V_T005-SPRAS', { max_rows: 30 }))).toEqual(new Set(['***']));
});

test('field_writes asks about writing and ticking cells, and not about selecting', async () => {
  const sap = await startOrders('8.10', { flags: ['--confirm', 'field_writes'], person: declines });
  await sap.table('sap_select_multiple_rows', { rows: [1, 2] });
  await sap.alv('sap_press_column_header', { column: 'LIFNR' });
  expect(sap.questions).toEqual([]);
  const cell = { grid_id: GRID, row: 1 };
  const write = await sap.call('sap_modify_cell', { ...cell, column: 'MENGE', value: '7' });
  const tick = await sap.call('sap_alv_cell_action', { ...cell, column: 'ELIKZ', action: 'set_checkbox' });
  expect([write.isError, tick.isError, sap.questions.length]).toEqual([true, true, 2]);
  expect([...sap.sent('ModifyCell'), ...sap.sent('ModifyCheckBox')]).toEqual([]);
});
