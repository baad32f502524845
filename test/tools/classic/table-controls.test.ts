import { describe, expect, test } from 'vitest';
import { COUNTRIES, errorWith, LAND, onTable, openView, startCountries } from '../../support/classic-tables.ts';
import { RELEASES, startClassic, USR } from '../../support/classic.ts';

const NAME = 'V_T005-LANDX';
const indexes = ({ data }) => data.map((row) => row._absolute_row_index);

describe.each(RELEASES)('a table control on %s', (release) => {
  test('of 137 rows with 20 in view gives the 100 asked for, then the rest, each once', async () => {
    const sap = await startCountries(release);
    const first = await sap.rows();
    expect(first).toMatchObject({
      table_type: 'GuiTableControl',
      table_field_name: 'TCTRL_V_T005',
      rows_returned: 100,
      first_visible_row: 0,
      visible_rows: 20,
      next_start_row: 100,
      has_more: true,
    });
    expect(first.data[7]).toMatchObject({ [LAND]: 'AT', 'V_T005-SPRAS': 'D', 'V_T005-XEGLD': true });
    const rest = await sap.rows({ start_row: 100 });
    expect(rest).toMatchObject({ start_row: 100, first_visible_row: 100, has_more: false, empty_rows_from: 137 });
    expect([...indexes(first), ...indexes(rest)]).toEqual([...Array(137).keys()]);
    expect(new Set([...first.data, ...rest.data].map((row) => row[LAND])).size).toBe(137);
    expect(await sap.rows({ start_row: 130, max_rows: 7 })).toMatchObject({ rows_returned: 7, has_more: false });
    for (const start_row of [137, 150, 9999]) {
      const { data, has_more, warning } = await sap.rows({ start_row });
      expect([data, has_more, warning]).toEqual([[], false, undefined]);
    }
  });

  test('describes its columns, with IDs that the field tools take', async () => {
    const sap = await startCountries(release);
    const { column_info, data } = await sap.rows({ columns_only: true });
    expect([data, column_info[1]]).toEqual([
      [],
      {
        index: 1,
        name: NAME,
        title: 'Name',
        tooltip: 'Name',
        cell_type: 'GuiTextField',
        cell_id: `${COUNTRIES}/txt${NAME}[1,{row}]`,
      },
    ]);
    expect(await sap.alv('sap_get_column_info')).toEqual({
      grid_id: COUNTRIES,
      table_type: 'GuiTableControl',
      column_count: 7,
      columns: column_info,
    });
    expect((await sap.read(column_info[1].cell_id.replace('{row}', '7'))).value).toBe('Austria');
    expect(await sap.alv('sap_get_alv_toolbar')).toMatchObject(errorWith('GuiTableControl'));
  });

  test('that opens scrolled says so, and is scrolled up for the first row', async () => {
    const sap = await startCountries(release, { switches: { 'table-top': 14 } });
    const page = await sap.rows({ max_rows: 2 });
    expect([indexes(page), page.note]).toEqual([[14, 15], expect.stringContaining('14 rows lie above')]);
    await sap.alv('sap_modify_cell', { row: 0, column: 'Name', value: 'Changed' });
    expect((await sap.rows({ start_row: 0, max_rows: 1 })).data).toMatchObject([{ [LAND]: 'AD', [NAME]: 'Changed' }]);
  });

  test('whose scroll lands short changes the row that was named', async () => {
    const sap = await startCountries(release, { switches: { 'table-scroll': 'short' } });
    const before = (await sap.rows({ max_rows: 500 })).data;
    expect(await sap.table('sap_scroll_table_control', { position: 9 })).toEqual({
      table_id: COUNTRIES,
      status: 'success',
      position: 9,
      visible_rows: 20,
      total_rows: 156,
      scroll_max: 136,
    });
    for (const [row, column, value] of [
      [9, '1', 'Nine'],
      [48, 'Language', 'J'],
      [48, 'V_T005-XEGLD', 'true'],
    ])
      expect((await sap.alv('sap_modify_cell', { row, column, value })).status).toBe('success');
    expect((await sap.rows({ start_row: 0, max_rows: 500 })).data).toEqual(
      before
        .with(9, { ...before[9], [NAME]: 'Nine' })
        .with(48, { ...before[48], 'V_T005-SPRAS': 'J', 'V_T005-XEGLD': true }),
    );
    expect(await sap.table('sap_scroll_table_control', { position: 999 })).toMatchObject({
      position: 117,
      requested_position: 999,
    });
  });

  test('that does not scroll changes nothing out of view, and reads as partial', async () => {
    const sap = await startCountries(release, { switches: { 'table-scroll': 'raises' } });
    expect(await sap.alv('sap_modify_cell', { row: 48, column: NAME, value: 'x' })).toMatchObject(
      errorWith('Nothing was changed'),
    );
    expect(sap.log().actions.filter(({ id }) => id.includes('LANDX'))).toEqual([]);
    expect(await sap.rows()).toMatchObject({
      rows_returned: 20,
      has_more: true,
      warning: expect.stringContaining('not read'),
    });
    expect(await sap.rows({ start_row: 20 })).toMatchObject(errorWith('does not scroll'));
    expect(await sap.table('sap_scroll_table_control', { position: 500 })).toMatchObject({
      ...errorWith('scroll'),
      requested_position: 500,
      clamped_position: 136,
      scroll_max: 136,
    });
    expect(await sap.table('sap_select_multiple_rows', { rows: [1, 48] })).toMatchObject({
      ...errorWith('stay selected'),
      selected_rows: [1],
    });
  });

  test('keeps its selection and cursor by absolute row', async () => {
    const sap = await startCountries(release);
    expect((await sap.table('sap_select_multiple_rows', { rows: [2, 64] })).count).toBe(2);
    expect((await sap.table('sap_select_table_row', { row: 4 })).selected_row).toBe(4);
    const inView = await sap.table('sap_get_table_control_row_info');
    expect([inView.row_count, inView.rows[0]]).toEqual([20, { row: 4, selectable: true, selected: true }]);
    expect((await sap.table('sap_get_table_control_row_info', { rows: [2, 3, 64, 999] })).rows).toMatchObject([
      { selected: true },
      { selected: false },
      { selected: true },
      { row: 999, ...errorWith('no index 999') },
    ]);
    await sap.alv('sap_set_current_cell', { row: 70, column: 'Nationality' });
    expect(await sap.table('sap_get_current_cell')).toMatchObject({
      table_type: 'GuiTableControl',
      current_row: 70,
      current_col: 2,
    });

    expect((await sap.table('sap_select_all_table_control_columns')).status).toBe('all_selected');
    expect([sap.sent('SelectAllColumns').length, sap.sent('DeselectAllColumns').length]).toEqual([1, 0]);
    expect((await sap.table('sap_select_all_table_control_columns', { select: false })).status).toBe('all_deselected');
    expect(sap.sent('DeselectAllColumns')).toHaveLength(1);
  });

  test.each(['empty', 'underscores'])('with 2 entries and 8 padding rows (%s) has 2 records', async (blanks) => {
    const server = await startClassic(release, { switches: { 'table-blanks': blanks } });
    await openView(server, 'V_T001L');
    await server.set(await server.idOf('LOWER_LIMIT[0,37]', 'wnd[1]/usr'), '1000');
    await server.popup('confirm');
    expect(await onTable(server, `${USR}/tblSAPL0ORGTCTRL_V_T001L`).rows()).toMatchObject({
      data: [{ 'V_T001L-LGORT': '0001', 'V_T001L-ZZUSE': '1' }, { 'V_T001L-LGORT': '0002' }],
      empty_rows_from: 2,
      has_more: false,
    });
  });

  test('gives a record that stands after an empty row', async () => {
    const sap = await startCountries(release);
    await sap.key('F5');
    for (const [row, value] of [
      [0, 'Z1'],
      [2, 'Z2'],
    ])
      await sap.alv('sap_modify_cell', { row, column: LAND, value });
    expect(indexes(await sap.rows())).toEqual([0, 2]);
  });
});
