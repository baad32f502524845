import { describe, expect, test } from 'vitest';
import { open } from './driver.ts';

describe('ME22N', () => {
  test('has another subscreen and column order at each visit, and saves a delivery date in each', async () => {
    const sap = await open();
    const seen = [];
    for (const day of ['01.03.2027', '2.3.27', '03032027']) {
      await sap.command('/nME22N');
      const { Id, Text } = (await sap.elements()).find((one) => one.Id.includes('EEIND'));
      seen.push([/SAPLMEGUI:(\d+)/.exec(Id)[1], Id.slice(-5), Text]);
      await sap.type(Id, day);
      await sap.keys(11);
    }
    expect(seen).toEqual([
      ['0013', '[5,0]', '15.02.2027'],
      ['0016', '[2,0]', '01.03.2027'],
      ['0010', '[8,0]', '02.03.2027'],
    ]);
    expect(sap.commits()).toEqual(Array(3).fill('ME22N 4500000001'));
  });

  test('warns of a date in the past, and refuses one that does not exist', async () => {
    const sap = await open({ start: 'ME22N' });
    await sap.type('ctxtMEPO1211-EEIND[5,1]', '30.02.2027');
    await sap.keys(0);
    expect(await sap.status()).toBe('E Enter date in the format __.__.____');
    await sap.type('ctxtMEPO1211-EEIND[5,1]', '01.01.2020');
    await sap.keys(11);
    expect([await sap.status(), sap.commits()]).toEqual(['W Delivery date is in the past', []]);
    await sap.keys(0);
    expect(await sap.status()).toBe('S Standard PO 4500000001 changed');
  });

  test('has object services in a toolbar control', async () => {
    const sap = await open({ start: 'ME22N', 'toolbar-subtype': 'ToolbarControl' });
    const SERVICES = 'wnd[0]/titl/shellcont/shell';
    expect([await sap.get(SERVICES, 'SubType'), await sap.get(SERVICES, 'GetButtonType', 0)]).toEqual([
      'ToolbarControl',
      'Menu',
    ]);
    await sap.call(SERVICES, 'PressContextButton', '%GOS_TOOLBOX');
    await sap.call(SERVICES, 'SelectContextMenuItem', '%GOS_VIEW_ATTA');
    expect(await sap.text('txtMESSTXT1')).toBe('No attachments exist');
  });
});

describe('ME2M', () => {
  const GRID = 'wnd[0]/usr/cntlGRID1/shellcont/shell';

  test('has 67 rows of which 61 are loaded', async () => {
    const sap = await open({ start: '*ME2M' });
    const read = () => sap.last({ op: 'get', on: GRID, member: 'GetCellValue', each: [[60, 61, 62, 67], ['EBELN']] });
    expect(await read()).toEqual(['4500000013', '0000000062', '', { error: expect.objectContaining({ code: 613 }) }]);
    await sap.set(GRID, 'FirstVisibleRow', 61);
    expect([await sap.get(GRID, 'FirstVisibleRow'), (await read())[2]]).toEqual([47, '4500000014']);
  });

  test('a click on a hotspot out of view only scrolls', async () => {
    const sap = await open({ start: '*ME2M' });
    await sap.call(GRID, 'Click', 50, 'EBELN');
    expect(await sap.info('Transaction')).toBe('ME2M');
    expect(await sap.call(GRID, 'Click', 50, 'LIFNR')).toBe(613);
    await sap.call(GRID, 'Click', 50, 'EBELN');
    expect([await sap.info('Transaction'), await sap.text('txtMEPO_TOPLINE-EBELN')]).toEqual(['ME23N', '4500000010']);
  });

  test.each([
    ['toolbar', (sap) => sap.call(GRID, 'PressToolbarButton', '&DATA_SAVE')],
    ['context button, on 8.10', (sap) => sap.call(GRID, 'PressToolbarContextButton', '&DATA_SAVE')],
    [
      'context menu',
      (sap) => sap.call(GRID, 'ContextMenu').then(() => sap.call(GRID, 'SelectContextMenuItemByText', 'Save')),
    ],
  ])('saves edited cells by the %s', async (_, save) => {
    const sap = await open({ start: '*ME2M EN_LIFNR-LOW=100001' });
    await sap.call(GRID, 'ModifyCell', 1, 'MENGE', '1.234');
    await sap.call(GRID, 'ModifyCheckBox', 1, 'ELIKZ', true);
    expect(await sap.call(GRID, 'ModifyCheckBox', 1, 'TXZ01', true)).toBe(null);
    await save(sap);
    expect(sap.commits()).toEqual(['ME2M 4500000001']);
    await sap.command('/nME22N');
    expect([await sap.text('MENGE[3,1]'), await sap.get('ELIKZ[9,1]', 'Selected')]).toEqual(['1.234', true]);
    expect(await sap.text('TXZ01[2,1]')).toBe('High-Grade Steel Pipe 10mm');
  });

  test('reads a selection back, and lists its export menu', async () => {
    const sap = await open({ start: '*ME2M' });
    await sap.set(GRID, 'SelectedRows', '4,2,5,6');
    expect(await sap.get(GRID, 'SelectedRows')).toBe('2,4-6');
    await sap.call(GRID, 'PressToolbarContextButton', '&MB_EXPORT');
    const menu = { op: 'get', on: GRID, via: ['CurrentContextMenu'], member: 'Children', items: ['Name'] };
    expect(await sap.last(menu)).toEqual([['&XXL'], ['&PC']]);
    await sap.call(GRID, 'SelectContextMenuItem', '&PC');
    expect(await sap.screen()).toBe('SAPLSPO5 110');
  });
});

test('VA03 opens an item by F2', async () => {
  const sap = await open({ start: '*VA03 VBAK-VBELN=12345' });
  await sap.call('wnd[0]/usr/tabsTAXI_TABSTRIP_OVERVIEW/tabpT\\02', 'Select');
  expect(await sap.get('TCTRL_U_ERF_AUFTRAG', 'RowCount')).toBe(31);
  await sap.call('txtVBAP-POSNR[0,13]', 'SetFocus');
  await sap.keys(2);
  expect([await sap.screen(), await sap.text('txtVBAP-NETWR')]).toEqual(['SAPMV45A 4003', '       8.641,50 ']);
});

describe('SM37', () => {
  const line = async (sap, row) =>
    (await sap.elements('ColorIndex')).filter(({ Id }) => new RegExp(`lbl\\[\\d+,${row}]`).test(Id));
  const texts = async (sap, row) => (await line(sap, row)).map(({ Text }) => Text.trim());

  test('is a coloured list with a repeated heading, empty cells and columns out of view', async () => {
    const sap = await open({ start: '*SM37 DYNP_OKCODE=DOIT' });
    expect(await texts(sap, 4)).toEqual([
      'Z_MRP_RUN_001',
      'DEMO',
      'Finished',
      '04.01.2027',
      '00:10:00',
      '0',
      '0',
      'sapde',
    ]);
    expect((await line(sap, 8)).find(({ Text }) => Text === 'Canceled').ColorIndex).toBe('6');
    await sap.keys(82, 82);
    expect([await sap.position('usr'), (await texts(sap, 2))[0], (await texts(sap, 26))[0]]).toEqual([
      35,
      'Job name',
      '*Summary',
    ]);
    await sap.scroll('usr', 999, 'HorizontalScrollbar');
    expect((await texts(sap, 4)).slice(-2)).toEqual(['sapdev_DEV_00', '100']);
  });

  test('deletes a ticked job after a question', async () => {
    const sap = await open({ start: '*SM37 DYNP_OKCODE=DOIT' });
    await sap.set('chk[1,4]', 'Selected', true);
    await sap.keys(14, 0);
    expect([sap.commits(), (await texts(sap, 4))[0]]).toEqual([['SM37 Z_MRP_RUN_001'], 'Z_INVOICE_OUTPUT_002']);
  });
});

test('/SCWM/MON fills its grid from a node, up to a hit limit', async () => {
  const sap = await open({ start: '/SCWM/MON' });
  const [TREE, GRID, PAGE] = ['0]', '1]/shell/shellcont[0]', '1]/shell/shellcont[1]'].map(
    (id) => `wnd[0]/usr/shell/shellcont[${id}/shell`,
  );
  await sap.type('wnd[1]/usr/ctxtP_LGNUM', '1710');
  await sap.keys(8);
  expect([await sap.get(GRID, 'ColumnCount'), await sap.get(PAGE, 'BrowserHandle')]).toEqual([0, null]);
  await sap.call(TREE, 'ExpandNode', 'C000000011');
  await sap.call(TREE, 'DoubleClickNode', 'N0000000137');
  await sap.keys(8);
  expect([await sap.get(GRID, 'RowCount'), await sap.status()]).toEqual([
    200,
    'S Selection was restricted to 200 hits',
  ]);
});

describe('F4', () => {
  async function help(start, field) {
    const sap = await open({ start });
    await sap.call(field, 'SetFocus');
    await sap.keys(4);
    return sap;
  }

  test('a hit list', async () => {
    const sap = await help('ME2M', 'ctxtEN_LIFNR-LOW');
    await sap.call('wnd[1]/usr/lbl[1,5]', 'SetFocus');
    await sap.keys(0);
    expect(await sap.text('ctxtEN_LIFNR-LOW')).toBe('100003');
  });

  test('a restriction dialog', async () => {
    const sap = await help('MM03', 'ctxtRMMG1-MATNR');
    await sap.type('txtG_SELFLD_TAB-LOW[0,24]', 'high*brass rod 10*');
    await sap.keys(0);
    await sap.call('lbl[1,3]', 'SetFocus');
    await sap.keys(2);
    expect(await sap.text('ctxtRMMG1-MATNR')).toBe('MAT-018');
  });

  test('a calendar', async () => {
    const sap = await help('SM37', 'ctxtBTCH2170-TO_DATE');
    expect(await sap.get('shellcont/shell', 'FocusDate')).toBe('20270104');
    await sap.set('shellcont/shell', 'SelectionInterval', '20270304,20270304');
    expect(await sap.text('ctxtBTCH2170-TO_DATE')).toBe('04.03.2027');
  });

  test('a time picker', async () => {
    const sap = await help('SM37', 'ctxtBTCH2170-TO_TIME');
    await sap.set('cmbSHL3_TIME-SHOUR', 'Key', '14');
    await sap.keys(0);
    expect(await sap.text('ctxtBTCH2170-TO_TIME')).toBe('14:00:00');
  });
});

test('F8 commits in an updating report, unless it is a test run', async () => {
  const sap = await open({ start: '*F.13' });
  await sap.command('/*F.13 X_TESTL=');
  await sap.command('/*ZUPDATE S_MATNR-LOW=MAT-001;S_MATNR-HIGH=MAT-003;P_NEW=5');
  expect([sap.commits(), await sap.status()]).toEqual([['F.13 BSAK', 'ZUPDATE MBEW'], 'S 3 materials updated']);
});
