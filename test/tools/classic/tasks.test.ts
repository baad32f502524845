// Whole tasks, with the classic tools alone.
import { describe, expect, test } from 'vitest';
import { COUNTRIES, GRID, LAND, onTable, openView, startCountries } from '../../support/classic-tables.ts';
import { RELEASES, startClassic, USR } from '../../support/classic.ts';
import { approves } from '../../support/server.ts';

describe.each(RELEASES)('on %s', (release) => {
  test("a vendor's purchase orders are listed in ME2M", async () => {
    const sap = onTable(await startClassic(release), GRID);
    await sap.start('ME2M');
    await sap.set(`${USR}/ctxtEN_LIFNR-LOW`, '100001');
    await sap.key('Execute');
    expect(await sap.column('LIFNR')).toEqual(Array(31).fill('100001'));
  });

  test("a sales order's items are read in VA03, and one is opened", async () => {
    const server = await startClassic(release);
    await server.start('VA03');
    await server.set(`${USR}/ctxtVBAK-VBELN`, '12347');
    await server.key('Enter');
    await server.json('sap_select_tab', { tab_id: await server.idOf('tabpT\\02') });
    const sap = onTable(server, await server.idOf('TCTRL_U_ERF_AUFTRAG'));
    expect(await sap.column('VBAP-POSNR')).toEqual(Array.from({ length: 45 }, (_, index) => String(10 * index + 10)));
    expect((await sap.table('sap_double_click_cell', { row: 40, column: 'Item' })).status).toBe('double_clicked');
    expect((await sap.read(await sap.idOf('txtVBAP-POSNR'))).value).toBe('410');
  });

  test('a view is filtered with Selection > By Contents', async () => {
    const sap = await startCountries(release);
    await sap.json('sap_select_menu', { menu_id: 'wnd[0]/mbar/menu[3]/menu[0]' });
    const fields = onTable(sap, 'wnd[1]/usr/tblSAPLSVIXTCTRL_SEL_FLDS');
    await fields.table('sap_select_table_row', { row: (await fields.column('FIELD_TB-SCRTEXT_L')).indexOf('Country') });
    await sap.popup('confirm');
    await onTable(sap, 'wnd[1]/usr/tblSAPLSVIXTCTRL_QUERY').alv('sap_modify_cell', {
      row: 0,
      column: 'Field contents',
      value: 'D*',
    });
    await sap.popup('press', 'Choose');
    expect(await sap.column(LAND)).toEqual(['DE', 'DK', 'DO', 'DZ']);
  });

  test('country GR is previewed, added and saved', async () => {
    const sap = await startCountries(release, { person: approves });
    await sap.key('F5');
    const pending_fields = { Country: 'GR', Name: 'Greece', Language: 'G', 'EU member': 'X' };
    expect((await sap.call('sap_preview', { pending_fields })).text).toContain('Greece');
    for (const [column, value] of Object.entries(pending_fields))
      await sap.alv('sap_modify_cell', { row: 0, column, value });
    expect([sap.questions, sap.log().commits]).toEqual([[], []]);
    await sap.key('Save');
    await sap.popup('confirm');
    expect(sap.questions).toEqual([
      expect.stringContaining('Country: "" → "GR"'),
      expect.stringContaining('DEVK900123'),
    ]);
    expect(sap.log().commits).toHaveLength(1);
    await openView(sap, 'V_T005');
    const { data } = await onTable(sap, COUNTRIES).rows({ max_rows: 200 });
    expect([data.length, data.find((row) => row[LAND] === 'GR')]).toMatchObject([
      138,
      { 'V_T005-LANDX': 'Greece', 'V_T005-SPRAS': 'G', 'V_T005-XEGLD': true },
    ]);
  });
});
