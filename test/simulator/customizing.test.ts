import { describe, expect, test } from 'vitest';
import { open } from './driver.ts';

const TABLE = 'wnd[0]/usr/tblSAPL0SAPTCTRL_V_T005';
const key = (row) => `${TABLE}/txtV_T005-LAND1[0,${row}]`;
const countries = (options = {}) => open({ start: '*SM30 VIEWNAME=V_T005;DYNP_OKCODE=UPD', ...options });

async function byCountry(sap, wanted) {
  await sap.call('wnd[0]/mbar/menu[3]/menu[0]', 'Select');
  await sap.last({
    op: 'set',
    on: 'wnd[1]/usr/tblSAPLSVIXTCTRL_SEL_FLDS',
    via: [['GetAbsoluteRow', 0]],
    member: 'Selected',
    value: true,
  });
  await sap.keys(0);
  await sap.type('wnd[1]/usr/tblSAPLSVIXTCTRL_QUERY/txtQUERY_TAB-BUFFER[3,0]', wanted);
  await sap.keys(8);
  return sap.status();
}

describe('SM30', () => {
  test('has 137 rows, a padded row count and a last page that overlaps', async () => {
    const sap = await countries();
    expect([await sap.text('txtVIM_POSITION_INFO'), await sap.get(TABLE, 'RowCount')]).toEqual(['Entry 1 of 137', 156]);
    await sap.scroll(TABLE, 120);
    expect([await sap.position(TABLE), await sap.text(key(19))]).toEqual([117, 'ZW']);
    expect(await sap.get(TABLE, 'GetAbsoluteRow', 0)).toBe(613);
    expect(await sap.type(key(0), 'XX')).toBe(613);
  });

  test('can open scrolled, and land on another row than asked', async () => {
    const sap = await countries({ 'table-top': '14', 'table-scroll': 'short' });
    expect(await sap.text(key(0))).toBe('BG');
    await sap.scroll(TABLE, 9);
    expect([await sap.position(TABLE), await sap.text(key(0))]).toEqual([7, 'AT']);
  });

  test('takes 30 new rows over two pages, and commits only at the transport request', async () => {
    const sap = await countries();
    await sap.press('tbar[1]/btn[5]');
    for (let row = 0; row < 30; row++) {
      if (row === 20) await sap.keys(0).then(() => sap.scroll(TABLE, 20));
      await sap.type(key(row % 20), `x${row}`);
    }
    await sap.keys(11);
    expect([await sap.screen(), await sap.text('ctxtKO008-TRKORR'), sap.commits()]).toEqual([
      'SAPLSTRD 300',
      'DEVK900123',
      [],
    ]);
    await sap.keys(0);
    expect([await sap.status(), sap.commits()]).toEqual(['S Data was saved', ['SM30 V_T005']]);
    await sap.command('/*SM30 VIEWNAME=V_T005;DYNP_OKCODE=SHOW');
    expect(await byCountry(sap, 'X*')).toBe('S Number of entries chosen: 30');
  });

  test('lacks GR, refuses a second DE, and forgets what was not saved', async () => {
    const sap = await countries();
    expect(await byCountry(sap, 'GR')).toBe('S Number of entries chosen: 0');
    expect(await sap.get(TABLE, 'GetCell', 0, 0)).toBe(613);
    await sap.keys(5);
    await sap.type(key(0), 'GR');
    await sap.type(key(1), 'DE');
    await sap.keys(11);
    expect(await sap.status()).toBe('E An entry already exists with the same key');
    expect(await sap.get(TABLE, 'CurrentRow')).toBe(1);
    await sap.keys(12, 3);
    await sap.press('btnSPOP-OPTION2');
    await sap.press('btnSHOW_PUSH');
    expect([await sap.text('txtVIM_POSITION_INFO'), sap.commits()]).toEqual(['Entry 1 of 137', []]);
  });
});

describe('SM34', () => {
  const TREE = 'wnd[0]/shellcont/shell';

  test('its docked tree has padded keys and listens for items; the child view is padded', async () => {
    const sap = await open({ start: '*SM34 VCLDIR-VCLNAME=ZVC_PLANTS;DYNP_OKCODE=SHOW' });
    const child = '          2';
    expect(await sap.items(TREE, 'GetAllNodeKeys')).toEqual(['          1', child]);
    expect(await sap.items(TREE, 'OcxEvents')).toContain(22);
    expect(await sap.call(TREE, 'DoubleClickItem', '2', 'Column1')).toBe(613);
    await sap.last({
      op: 'set',
      on: await sap.id('TCTRL_V_T001W'),
      via: [['GetAbsoluteRow', 1]],
      member: 'Selected',
      value: true,
    });
    await sap.call(TREE, 'DoubleClickNode', child);
    expect(await sap.text('wnd[0]')).toBe('Display View "Plants": Overview');
    await sap.call(TREE, 'DoubleClickItem', child, 'Column1');
    expect(await sap.text('ctxtV_T001L-WERKS')).toBe('1000');
    const dropdowns = (await sap.elements('Key')).filter(({ Type }) => Type === 'GuiComboBox');
    expect(dropdowns.map(({ Key }) => Key).join('')).toBe('12        ');
  });
});

describe('SPRO', () => {
  const TREE = 'wnd[0]/usr/cntlTREE_CONTROL_CONTAINER/shellcont/shell';
  const at = (sap, path) => sap.get(TREE, 'GetNodeKeyByPath', path);

  test('loads branches on demand, and opens an activity by its link', async () => {
    const sap = await open({ start: 'SPRO' });
    await sap.keys(5);
    const structure = await at(sap, '1\\2');
    expect([
      await sap.get(TREE, 'IsFolderExpandable', structure),
      await sap.get(TREE, 'GetSubNodesCol', structure),
    ]).toEqual([true, null]);
    await sap.call(TREE, 'ExpandNode', structure);
    await sap.call(TREE, 'ExpandNode', await at(sap, '1\\2\\1'));
    const plant = await at(sap, '1\\2\\1\\1');
    expect([await sap.get(TREE, 'GetNodeTextByKey', plant), await sap.get(TREE, 'GetItemText', plant, 'TEXT')]).toEqual(
      ['', 'Define Plant'],
    );
    await sap.call(TREE, 'ClickLink', plant, '2');
    expect(await sap.text('wnd[0]')).toBe('Change View "Plants": Overview');
  });

  test('a renumbered key names another node', async () => {
    const sap = await open({ start: '*SPRO DYNP_OKCODE=REFE', 'tree-keys': 'renumbered' });
    const structure = await at(sap, '1\\2');
    await sap.call(TREE, 'ExpandNode', structure);
    expect(await sap.get(TREE, 'GetItemText', structure, 'TEXT')).toBe('SAP NetWeaver');
  });
});
