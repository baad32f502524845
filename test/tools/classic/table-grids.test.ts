import { describe, expect, test } from 'vitest';
import { errorWith, GRID, onTable, startFixedGrid, startOrders } from '../../support/classic-tables.ts';
import { RELEASES, startClassic, USR } from '../../support/classic.ts';
import { approves, declines } from '../../support/server.ts';

const indexes = ({ data }) => data.map((row) => row._absolute_row_index);
const cell = (row: number, column: string) => ({ row, column });

describe.each(RELEASES)('an ALV grid on %s', (release) => {
  test('of 67 rows with 61 loaded gives 67 true rows, whole or in pages', async () => {
    const sap = await startOrders(release);
    const last = await sap.rows({ start_row: 61, max_rows: 2, columns: 'EBELP, EBELN' });
    expect(last).toEqual({
      table_id: GRID,
      table_type: 'GuiGridView',
      total_rows: 67,
      rows_returned: 2,
      start_row: 61,
      columns: ['EBELN', 'EBELP'],
      column_info: [expect.objectContaining({ name: 'EBELN' }), { name: 'EBELP', title: 'Item', tooltip: 'Item' }],
      data: [61, 62].map((index) => ({
        EBELN: expect.stringMatching(/^45/),
        EBELP: expect.any(String),
        _absolute_row_index: index,
      })),
    });
    const all = await sap.rows({ max_rows: 9999, start_row: -3 });
    expect(all).toMatchObject({ capped_to: 500, start_row: 0, rows_returned: 67 });
    expect(new Set(all.data.map(({ EBELN, EBELP }) => EBELN.startsWith('45') && EBELN + EBELP)).size).toBe(67);
    expect(all.data.slice(61, 63)).toMatchObject(last.data);
    expect(indexes(await sap.rows({ start_row: 30, max_rows: 25 }))).toEqual(indexes(all).slice(30, 55));
    expect(sap.sent('FirstVisibleRow').at(-1).args).toEqual([0]);
    expect(await sap.rows({ start_row: 67 })).toMatchObject({ data: [], total_rows: 67 });
    expect(await sap.rows({ columns_only: true })).toMatchObject({
      data: [],
      columns_only: true,
      columns: all.columns,
    });
  });

  test('that may not be scrolled gives its loaded rows, and says where it stopped', async () => {
    const sap = await startOrders(release, { switches: { scripting: 'read-only' } });
    expect(await sap.rows()).toMatchObject({
      rows_returned: 61,
      unread_from_row: 61,
      note: 'The read is partial.',
      warning: expect.stringContaining('6 lines are not loaded'),
    });
    expect(await sap.alv('sap_get_cell_info', cell(61, 'EBELN'))).toMatchObject(errorWith('not loaded'));
  });

  test('describes its columns, cells and cursor', async () => {
    const sap = await startOrders(release);
    const { column_count, columns } = await sap.alv('sap_get_column_info');
    expect([column_count, columns[1], columns[5].data_type]).toEqual([
      13,
      { name: 'EBELP', index: 1, title: 'Item', tooltip: 'Item', data_type: 'string', key: true },
      'decimal',
    ]);
    expect(await sap.alv('sap_get_cell_info', cell(65, 'EBELN'))).toMatchObject({
      ...cell(65, 'EBELN'),
      value: expect.stringMatching(/^45/),
      cell_type: 'Normal',
      changeable: false,
      state: 'Normal',
      f4_help: false,
      hotspot: true,
      max_length: 10,
    });
    expect(await sap.alv('sap_set_current_cell', cell(64, 'MENGE'))).toEqual({
      grid_id: GRID,
      ...cell(64, 'MENGE'),
      status: 'success',
    });
    expect(await sap.table('sap_get_current_cell')).toEqual({
      table_id: GRID,
      table_type: 'GuiGridView',
      current_row: 64,
      current_column: 'MENGE',
    });
    expect(await sap.alv('sap_get_cell_info', cell(67, 'EBELN'))).toMatchObject(errorWith('0 to 66'));
    expect(await sap.alv('sap_set_current_cell', cell(1, 'NOPE'))).toMatchObject(errorWith('no column "NOPE"'));
    expect(await sap.table('sap_scroll_table_control', { position: 1 })).toMatchObject(errorWith('GridView'));
    expect(await sap.rows({ table_id: USR })).toMatchObject(errorWith('not a grid or table control'));
    expect((await sap.call('sap_read_table', { table_id: GRID, max_rows: -1 })).isError).toBe(true);
  });

  test('reads back the rows and columns that were selected', async () => {
    const sap = await startOrders(release);
    const state = () => sap.rows({ columns_only: true });
    expect(await sap.table('sap_select_multiple_rows', { rows: [2, 4, 2] })).toEqual({
      table_id: GRID,
      selected_rows: [2, 4],
      count: 2,
      status: 'success',
    });
    expect(await sap.table('sap_select_multiple_rows', { rows: [1, 67] })).toMatchObject(errorWith('no index 67'));
    expect(await state()).toMatchObject({ selected_rows: '2,4', selected_row_count: 2 });
    expect(await sap.table('sap_select_table_row', { row: 64 })).toMatchObject({ selected_row: 64, status: 'success' });
    expect((await state()).selected_rows).toBe('64');
    expect((await sap.alv('sap_select_all_rows')).status).toBe('all_selected');
    expect(await state()).toMatchObject({ selected_rows: '0-66', selected_row_count: 67 });

    await sap.alv('sap_select_alv_columns', { columns: 'LIFNR' });
    await sap.alv('sap_select_alv_columns', { columns: 'WERKS, Item', add: true });
    expect((await state()).selected_columns).toEqual(['LIFNR', 'WERKS', 'EBELP']);
    expect(await sap.alv('sap_select_alv_columns', { columns: '' })).toMatchObject({
      selected_columns: [],
      status: 'success',
    });
  });

  test('takes cell values, refuses those that SAP would ignore, and asks before its toolbar saves', async () => {
    const sap = await startOrders(release, { person: approves });
    const write = (column, value) => sap.alv('sap_modify_cell', { ...cell(64, column), value });
    const tick = (row, column) => sap.alv('sap_alv_cell_action', { action: 'set_checkbox', ...cell(row, column) });
    expect(await write('TXZ01', 'x')).toMatchObject(errorWith(/row 65 is locked.*counts from 1/));
    expect(await write('MENGE', '1'.repeat(40))).toMatchObject(errorWith('at most'));
    expect(await write('ELIKZ', 'perhaps')).toMatchObject(errorWith('true or false'));
    expect(await tick(64, 'TXZ01')).toMatchObject({ status: 'rejected', ...errorWith('not a checkbox') });
    expect([...sap.sent('ModifyCell'), ...sap.sent('ModifyCheckBox')]).toEqual([]);

    expect(await write('MENGE', '7')).toEqual({ grid_id: GRID, ...cell(64, 'MENGE'), value: '7', status: 'success' });
    await write('ELIKZ', 'X');
    expect(await tick(65, 'ELIKZ')).toMatchObject({ status: 'success', checked: true });
    expect((await sap.alv('sap_alv_cell_action', { action: 'enter' })).status).toBe('success');
    expect([sap.sent('PressEnter').length, sap.questions]).toEqual([1, []]);
    expect(await sap.alv('sap_get_cell_info', cell(65, 'ELIKZ'))).toMatchObject({
      cell_type: 'CheckBox',
      checked: true,
    });
    expect((await sap.rows({ start_row: 64 })).data[0]).toMatchObject({
      MENGE: expect.stringMatching(/^7/),
      ELIKZ: 'X',
    });

    expect(await sap.alv('sap_press_alv_toolbar_button', { button_id: '&DATA_SAVE' })).toMatchObject({
      status: 'pressed',
      confirmed_by_user: true,
    });
    expect(sap.questions).toEqual([expect.stringMatching(/Order Quantity: ".+" → "7"/)]);
    expect(sap.log().commits).not.toEqual([]);
  });

  test('does not save by any route after a no', async () => {
    const sap = await startOrders(release, { person: declines });
    await sap.alv('sap_modify_cell', { ...cell(0, 'MENGE'), value: '7' });
    await sap.call('sap_press_alv_toolbar_button', { grid_id: GRID, button_id: '&DATA_SAVE' });
    for (const [select_by, menu_item_id] of [
      ['id', '&DATA_SAVE'],
      ['text', 'save'],
      ['position', '7'],
    ]) {
      const { text } = await sap.call('sap_select_alv_context_menu_item', { grid_id: GRID, select_by, menu_item_id });
      expect(text).not.toContain('"selected"');
    }
    expect([sap.questions.length, sap.log().commits]).toEqual([4, []]);
  });

  test.each([
    ['sap_alv_cell_action', { action: 'click', ...cell(50, 'EBELN') }],
    ['sap_alv_cell_action', { action: 'press_button', ...cell(50, 'HISTORY') }],
    ['sap_double_click_cell', cell(50, 'TXZ01')],
  ])('opens a row that is out of view by %s %j', async (name, args) => {
    const sap = await startOrders(release, { person: approves });
    const order = (await sap.column('EBELN'))[50];
    const { screen } = await (name === 'sap_alv_cell_action' ? sap.alv : sap.table)(name, args);
    expect(screen).toMatchObject({ transaction: 'ME23N', title: expect.stringContaining(order) });
  });

  test('sorts by its header and toolbar, and opens menus and value help, without a question', async () => {
    const sap = await startOrders(release);
    const { button_count, buttons } = await sap.alv('sap_get_alv_toolbar');
    expect([button_count, buttons[0], buttons[2].type]).toEqual([
      8,
      { index: 0, id: '&SORT_ASC', text: '', type: 'Button', tooltip: 'Sort in Ascending Order', enabled: true },
      'ButtonAndMenu',
    ]);
    const choose = (menu_item_id, rest = {}) => sap.alv('sap_select_alv_context_menu_item', { menu_item_id, ...rest });
    const press = (button_id) => sap.alv('sap_press_alv_toolbar_button', { button_id });
    const vendors = (await sap.column('LIFNR')).toSorted();
    expect((await sap.alv('sap_press_column_header', { column: 'LIFNR' })).status).toBe('pressed');
    await press('&SORT_DSC');
    expect(await sap.column('LIFNR')).toEqual(vendors.toReversed());
    const menu = await sap.alv('sap_alv_cell_action', { action: 'context_menu', ...cell(1, 'LIFNR') });
    expect(menu.menu_items[0]).toEqual({ text: 'Sort in Ascending Order', function_code: '&SORT_ASC' });
    expect((await choose('Sort in Ascending Order')).status).toBe('selected');
    expect(await sap.column('LIFNR')).toEqual(vendors);

    expect(await press('&MB_VARIANT')).toMatchObject({
      status: 'menu_opened',
      menu_items: [{ function_code: '&LOAD' }],
    });
    expect((await choose('&LOAD')).screen.title).toBe('Choose Layout');
    expect(await sap.rows()).toMatchObject(errorWith('behind the popup'));
    await sap.popup('cancel');
    expect((await choose('0', { toolbar_button_id: '&MB_FILTER', select_by: 'position' })).screen.title).toContain(
      'Filter',
    );
    await sap.popup('cancel');
    expect((await sap.alv('sap_alv_cell_action', { action: 'f4', ...cell(40, 'WERKS') })).screen.active_window).toBe(
      'wnd[1]',
    );
    await sap.popup('cancel');

    expect(await press('NOPE')).toMatchObject(errorWith('&SORT_ASC, &SORT_DSC'));
    expect(await choose('NOPE')).toMatchObject(errorWith('3 &FILTER "Set Filter"'));
    expect(await choose('x', { toolbar_button_id: '&DATA_SAVE' })).toMatchObject(errorWith('has no menu'));
    for (const args of [
      { action: 'click' },
      { action: 'click', ...cell(0, 'TXZ01') },
      { action: 'toggle_total', row: 0 },
    ])
      expect((await sap.alv('sap_alv_cell_action', args)).status).toBe('rejected');
  });

  test('marks its totals and its closed group, which can be opened', async () => {
    const server = await startClassic(release, {
      switches: { start: '*FBL1N KD_BUKRS-LOW=1000', items: 30, 'grid-groups': 'one-closed' },
    });
    const sap = onTable(server, `${GRID}/shellcont[1]/shell`);
    const records = ({ data }) => data.filter((row) => !row._total_level).length;
    const closed = await sap.rows();
    expect(closed).toMatchObject({
      totals_lines: { highest_level: 2, above_entries: false },
      note: expect.stringContaining('not a record'),
      warning: expect.stringContaining('Closed subtotal groups hide records'),
    });
    expect([records(closed), closed.data[0]._collapsed]).toEqual([25, true]);
    await sap.alv('sap_alv_cell_action', { action: 'toggle_total', row: 0 });
    const open = await sap.rows();
    expect([records(open), open.warning]).toEqual([30, undefined]);
  });

  test('keeps identical rows, and names an unknown column and a row that raises', async () => {
    const sap = await startFixedGrid(
      release,
      ['A', 'B'],
      [
        ['x', '1'],
        ['x', '1'],
        ['y', '2'],
      ],
      { raisingRows: [2], title: 'Stock ' },
    );
    expect(await sap.rows({ columns: 'A,NOPE,B' })).toMatchObject({
      title: 'Stock',
      data: [
        { A: 'x', B: '1' },
        { A: 'x', B: '1' },
        { A: null, B: null },
      ],
      unknown_columns: ['NOPE'],
      unreadable_rows: [2],
      unreadable_cells: 2,
      warning: expect.stringMatching(/NOPE.*could not be read/),
    });
    expect(await sap.rows({ columns: 'NOPE' })).toMatchObject({ ...errorWith('NOPE'), available_columns: ['A', 'B'] });
  });

  test.each([[['A']], [[]]])('with no rows and the columns %j has zero records', async (columns) => {
    const result = await (await startFixedGrid(release, columns, [])).rows();
    expect([result.error, result.total_rows, result.columns, result.data]).toEqual([undefined, 0, columns, []]);
  });
});

test('under --read-only a grid is read and never changed', async () => {
  const sap = await startOrders('8.10', { flags: ['--read-only'] });
  expect((await sap.rows()).rows_returned).toBe(67);
  expect(await sap.call('sap_select_all_rows', { grid_id: GRID })).toMatchObject({
    isError: true,
    text: expect.stringContaining('read-only'),
  });
});

test('a grid that forgets rows and loads columns late is read the same', async () => {
  const odd = await startOrders('8.10', { switches: { 'grid-memory': 'evicts', 'grid-columns': 'lazy' } });
  const page = { start_row: 15, max_rows: 50 };
  expect(await odd.rows(page)).toEqual(await (await startOrders('8.10')).rows(page));
});
