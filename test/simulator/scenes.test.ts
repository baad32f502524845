import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CAPTURES } from '../../scripts/captures.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { open, sceneFile } from './driver.ts';

const CAPTURE = join(CAPTURES, 'bp-create-person.tree.json');
const GRID = 'wnd[0]/usr/cntlGRID1/shellcont/shell';

const node = (id, properties, ...children) => ({
  properties: { Id: `/app/con[0]/ses[0]/${id}`, ...properties },
  children,
});
const windowWith = (...elements) => ({ children: [node('wnd[0]', {}, node('wnd[0]/usr', {}, ...elements))] });

describe('scenes', () => {
  test.for(['8.10', '7.60'])('a captured screen reads back unchanged on %s', async (release, { skip }) => {
    skip(!existsSync(CAPTURE), 'the captured screens are not here');
    const [captured] = JSON.parse(readFileSync(CAPTURE, 'utf8')).children;
    const sap = await open({ release }, CAPTURE);
    expect((await sap.tree(Object.keys(captured.properties))).root).toEqual(captured);
    await sap.type('txtBUT000-NAME_LAST', 'Müller');
    await sap.keys(47);
    expect(await sap.text('txtBUT000-NAME_LAST')).toBe('Müller');
  });

  test('fields take input, and what the file lacks is empty', async () => {
    const tree = windowWith(
      node('wnd[0]/usr/ctxt/NS/FIELD', {}),
      node('wnd[0]/usr/txtSHORT', { MaxLength: '2' }),
      node('wnd[0]/usr/chkX', { Selected: 'true' }),
      node('wnd[0]/usr/cmbFREE', {}),
      node('wnd[0]/usr/cmbFIXED', { Key: 'A' }),
    );
    const sap = await open(
      {},
      sceneFile({ transaction: 'ZX', language: 'DE', tree, entries: { 'wnd[0]/usr/cmbFIXED': [['A', 'Alle']] } }),
    );
    expect([await sap.type('/NS/FIELD', 'x'.repeat(300)), await sap.get('/NS/FIELD', 'MaxLength')]).toEqual([null, '']);
    expect([await sap.type('txtSHORT', 'abc'), await sap.get('chkX', 'Selected')]).toEqual([613, true]);
    expect([await sap.set('cmbFREE', 'Key', 'B'), await sap.set('cmbFIXED', 'Key', 'B')]).toEqual([null, 613]);
    await sap.command('/nMM03');
    expect([await sap.info('Transaction'), await sap.info('Language'), await sap.get('cmbFREE', 'Key')]).toEqual([
      'ZX',
      'DE',
      'B',
    ]);
  });

  test('a grid loads lazily, and has totals and rows that raise', async () => {
    const grid = { columns: [{ name: 'N' }], rows: ['a', 'b', 'c', 'd', 'e'].map((cell) => [cell]), visibleRows: 2 };
    const grids = { [GRID]: { ...grid, loadedRows: 2, raisingRows: [1], totalLevels: { 4: 1 }, closedRows: [4] } };
    const sap = await open({}, sceneFile({ tree: windowWith(node(GRID, { Type: 'GuiShell' })), grids }));
    const cells = () => Promise.all([0, 1, 2, 3].map((row) => sap.get(GRID, 'GetCellValue', row, 'N')));
    expect(await cells()).toEqual(['a', 613, '0000000003', '']);
    await sap.set(GRID, 'FirstVisibleRow', 2);
    expect(await cells()).toEqual(['a', 613, 'c', 'd']);
    expect([await sap.get(GRID, 'GetRowTotalLevel', 4), await sap.get(GRID, 'IsTotalRowExpanded', 4)]).toEqual([
      1,
      false,
    ]);
  });

  test.each([
    [{ screens: [] }, /Unrecognized key: "screens".*transaction, program/s],
    [windowWith(node('wnd[1]/usr/txtA', {})), /wnd\[1]\/usr\/txtA is not inside its parent/],
    [{ tree: windowWith(), grids: { [GRID]: { columns: [], rows: [] } } }, /has no element wnd\[0]\/usr\/cntlGRID1/],
  ])('a bad file is refused with the reason', (scene, reason) => {
    expect(() => createSimulator({ sceneFile: sceneFile(scene) })).toThrow(reason);
  });
});
