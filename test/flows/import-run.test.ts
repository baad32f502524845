import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importScript } from '../../src/flows/import/index.ts';
import { approves, declines, startDemo } from '../support/server.ts';
import { openMaterial } from '../support/steps.ts';
import { changeDescription, recording, start } from './recordings.ts';

const GRID = 'wnd[0]/usr/cntlGRID1/shellcont/shell';
const ORDERS = [...start('/nME2M'), 'wnd[0]/tbar[1]/btn[8] press'];

async function replay(lines: string[], options: Parameters<typeof startDemo>[0] = { person: approves }) {
  const { steps, unread } = importScript(recording(...lines));
  expect(unread).toEqual([]);
  const sap = await startDemo(options);
  return { ...sap, ...(await sap.act(...steps)) };
}

test.each(['EN', 'DE'])('a recorded change saves, once approved, in %s', async (language) => {
  const sap = await replay(changeDescription('"MAT-002"', '"Größe 5"'), { person: approves, switches: { language } });
  expect(sap.questions).toEqual([expect.stringContaining('→ "Größe 5"')]);
  expect(sap.log().commits).toMatchObject([{ key: 'MAT-002' }]);
  expect((await sap.act(...openMaterial('MM03', 'MAT-002'), { read: 'MAKT-MAKTX' })).text).toContain('= "Größe 5"');
});

test('a key does not answer a popup that the recording did not meet', async () => {
  const sap = await replay([...changeDescription('"MAT-002"', '""').slice(0, 5), 'wnd[0] sendVKey 0']);
  expect(sap.text).toMatch(/Stopped at step 4. expect\n.*the popup .* is open/);
});

test('a table control is scrolled, typed into and marked', async () => {
  const table = 'wnd[0]/usr/tblSAPL0SAPTCTRL_V_T005';
  const sap = await replay([
    ...start('/nSM30'),
    'wnd[0]/usr/ctxtVIEWNAME text = "V_T005"',
    'wnd[0]/usr/btnUPDATE_PUSH press',
    `${table} verticalScrollbar.position = 40`,
    `${table}/txtV_T005-LANDX[1,2] text = "Renamed"`,
    `${table} getAbsoluteRow(41).selected = true`,
    'wnd[0]/tbar[0]/btn[11] press',
    'wnd[1]/tbar[0]/btn[0] press',
  ]);
  expect(sap.isError, sap.text).toBe(false);
  expect(sap.questions[0]).toMatch(/Row 43 .*→ "Renamed"/);
  expect(sap.questions[0]).toMatch(/Marked rows:\n +Row 42/);
  expect(sap.log().commits).toHaveLength(1);
});

test("a grid is edited, and its context menu's save asks", async () => {
  const lines = [
    ...ORDERS,
    `${GRID} firstVisibleRow = 50`,
    `${GRID} modifyCell 64,"MENGE","77"`,
    `${GRID} contextMenu`,
    `${GRID} selectContextMenuItem "&DATA_SAVE"`,
  ];
  const sap = await replay(lines, { person: declines });
  expect(sap.questions).toEqual([expect.stringMatching(/Row 65 .*→ "77"/)]);
  expect(sap.log().commits).toEqual([]);
});

test('a grid is sorted, its toolbar menu used, and its current cell opened', async () => {
  const sap = await replay([
    ...ORDERS,
    `${GRID} setCurrentCell -1,"EBELN"`,
    `${GRID} selectColumn "EBELN"`,
    `${GRID} pressToolbarButton "&SORT_DSC"`,
    `${GRID} pressToolbarContextButton "&MB_EXPORT"`,
    `${GRID} selectContextMenuItem "&PC"`,
    'wnd[1]/usr/subSUBSCREEN_STEPLOOP:SAPLSPO5:0150/sub:SAPLSPO5:0150/radSPOPLI-SELFLAG[1,0] select',
    'wnd[1] close',
    `${GRID} setCurrentCell 1,"EBELN"`,
    `${GRID} currentCellRow = 0`,
    `${GRID} selectedRows = "0"`,
    `${GRID} clickCurrentCell`,
  ]);
  expect(sap.isError, sap.text).toBe(false);
  expect(sap.text).toMatch(/ME23N.*4500000015/s);
});

test('a favourite is opened by its key, and a menu item by its place', async () => {
  const tree = 'wnd[0]/usr/cntlIMAGE_CONTAINER/shellcont/shell/shellcont[0]/shell';
  const sap = await replay([
    `${tree} selectedNode = "F00002"`,
    `${tree} topNode = "Favo"`,
    `${tree} doubleClickNode "F00002"`,
    ...start('/nSM30'),
    'wnd[0]/usr/ctxtVIEWNAME text = "V_T005"',
    'wnd[0]/usr/btnSHOW_PUSH press',
    'wnd[0]/mbar/menu[3]/menu[0] select',
  ]);
  expect(sap.isError, sap.text).toBe(false);
  expect(sap.text).toMatch(/control open node .*MM03.*menu\[0\] → popup/s);
});

test('a key of a blocked favourite shows nothing of it', async () => {
  const sap = await replay([
    'wnd[0]/usr/cntlIMAGE_CONTAINER/shellcont/shell/shellcont[0]/shell doubleClickNode "F00004"',
  ]);
  expect([sap.isError, sap.text]).toEqual([true, expect.stringMatching(/SU01.*blocked/)]);
});

async function importing(lines: string[], args = {}) {
  const sap = await startDemo({ person: approves, flags: ['--output-dir', '.'] });
  writeFileSync(join(sap.folder, 'Script1.vbs'), recording(...lines));
  const flow = (action: string, rest = {}) => sap.call('sap_flow', { action, name: 'recorded', ...rest });
  return { ...sap, flow, ...(await flow('import', { file: 'Script1.vbs', ...args })) };
}

test('sap_flow imports a recording, and runs it for a sheet', async () => {
  const lines = [...changeDescription('"MAT-002"', 'text'), 'MsgBox "Done"'];
  const sap = await importing(lines, { values: { Material: 'MAT-002' } });
  expect(sap.text).toMatch(/^Saved.*Columns: Material, text.*Left out:\n +Line 26, before step 8: MsgBox "…"/s);
  writeFileSync(join(sap.folder, 'rows.csv'), 'Material,Text\nMAT-004,Four\nMAT-005,Five');
  expect((await sap.flow('run', { data: 'rows.csv' })).text).toContain('2 done');
  expect(sap.log().commits).toMatchObject([{ key: 'MAT-004' }, { key: 'MAT-005' }]);
  expect(sap.questions).toHaveLength(1);
});

test('with a line missing nothing is saved, and every such line is named', async () => {
  const sap = await importing([...start('/nMM02'), ...Array(30).fill('Unknown'), '', 'Unknown']);
  expect(sap.isError).toBe(true);
  expect(sap.text).toMatch(
    /^Not saved.*\n1. \{"transaction":"MM02"\}.*Line 18, before step 2.*Line 42,.*Lines 43-47, 49 /s,
  );
  expect((await sap.flow('list')).text).toBe('No flows.');
  expect((await sap.flow('import', { file: 'gone.vbs' })).text).toContain('There is no file');
});
