import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/server.ts';
import { open } from './driver.ts';

const GRID = 'wnd[0]/usr/cntlGRID1/shellcont/shell/shellcont[1]/shell';
const list = (options = {}) => open({ start: '*FBL1N KD_BUKRS-LOW=1000', items: '60', ...options });
const cents = (text) => Number(text.replace(/\D/g, '')) * (text.endsWith('-') ? -1 : 1);

/** Each row's total level, then its cells. */
async function readAll(sap, columns) {
  const count = await sap.get(GRID, 'RowCount');
  const all = [];
  for (let first = 0; first < count; first += 20) {
    const rows = Array.from({ length: Math.min(20, count - first) }, (_, row) => first + row);
    const { values } = await sap.run(
      { op: 'set', on: GRID, member: 'FirstVisibleRow', value: first },
      { op: 'get', on: GRID, member: 'GetRowTotalLevel', each: [rows] },
      { op: 'get', on: GRID, member: 'GetCellValue', each: [rows, columns] },
    );
    all.push(...values[1].map((level) => [level, ...values[2].splice(0, columns.length)]));
  }
  return all;
}

async function exported(sap, format, encoding) {
  const folder = scratchFolder();
  await sap.command('%pc');
  await sap.call(
    `wnd[1]/usr/subSUBSCREEN_STEPLOOP:SAPLSPO5:0150/sub:SAPLSPO5:0150/radSPOPLI-SELFLAG[${format},0]`,
    'Select',
  );
  await sap.keys(0);
  await sap.type('ctxtDY_PATH', folder);
  await sap.type('ctxtDY_FILENAME', 'Items.txt');
  await sap.type('ctxtDY_FILE_ENCODING', encoding);
  await sap.press('wnd[1]/tbar[0]/btn[0]');
  return readFileSync(join(folder, 'Items.txt'), 'utf8').split('\r\n');
}

describe('FBL1N', () => {
  test('has 12,000 records whose sums are those of its total lines', async () => {
    const sap = await list({ items: '12000' });
    expect(await sap.status()).toBe('S 12000 items displayed');
    const rows = await readAll(sap, ['WRSHB', 'WAERS']);
    expect(rows[0]).toEqual([0, '1.234,56-', 'EUR']);
    const sum = (level, unit) =>
      rows.filter((row) => row[0] === level && row[2] === unit).reduce((total, row) => total + cents(row[1]), 0);
    for (const unit of ['EUR', 'USD']) {
      expect(sum(0, unit)).toBeLessThan(0);
      expect([sum(1, unit), sum(2, unit)]).toEqual([sum(0, unit), sum(0, unit)]);
    }
    expect([0, 1, 2].map((level) => rows.filter((row) => row[0] === level).length)).toEqual([12_000, 12, 2]);
  });

  test('a closed group leaves the grid until its total is pressed', async () => {
    const sap = await list({ 'grid-groups': 'one-closed' });
    expect([await sap.get(GRID, 'RowCount'), await sap.get(GRID, 'IsTotalRowExpanded', 0)]).toEqual([64, false]);
    await sap.call(GRID, 'PressTotalRow', 0, 'WRSHB');
    expect([await sap.get(GRID, 'RowCount'), await sap.get(GRID, 'IsTotalRowExpanded', 0)]).toEqual([74, 613]);
  });

  test('sorts within groups, and filters', async () => {
    const sap = await list();
    await sap.call(GRID, 'SelectColumn', 'BELNR');
    await sap.press('tbar[1]/btn[40]');
    expect(await sap.get(GRID, 'GetCellValue', 0, 'BELNR')).toBe('1900000054');
    await sap.call(GRID, 'SelectColumn', 'WAERS');
    await sap.press('tbar[1]/btn[29]');
    await sap.type('ctxt%%DYN001-LOW', 'usd');
    await sap.keys(0);
    expect(await sap.get(GRID, 'IsColumnFiltered', 'WAERS')).toBe(true);
    expect((await readAll(sap, ['WAERS'])).filter(([level]) => level === 0)).toEqual(Array(12).fill([0, 'USD']));
  });

  test('a drill-down is in another transaction until Back', async () => {
    const sap = await list();
    await sap.call(GRID, 'DoubleClick', 1, 'BELNR');
    expect([await sap.info('Transaction'), await sap.text('txtBSEG-BELNR')]).toEqual(['FB03', '1900000006']);
    await sap.keys(3);
    expect(await sap.info('Transaction')).toBe('FBL1N');
  });

  test('evicted rows and columns never scrolled to read as blanks', async () => {
    const sap = await list({ items: '200', 'grid-memory': 'evicts', 'grid-columns': 'lazy' });
    expect(await sap.get(GRID, 'GetCellValue', 0, 'XBLNR')).toBe('');
    await sap.set(GRID, 'FirstVisibleColumn', 'XBLNR');
    expect(await sap.get(GRID, 'GetCellValue', 0, 'XBLNR')).toBe('INV-000001');
    await sap.set(GRID, 'FirstVisibleRow', 100);
    expect(await sap.get(GRID, 'GetCellValue', 0, 'XBLNR')).toBe('');
  });
});

describe("SAP's own export", () => {
  test('writes tab-separated text', async () => {
    const lines = await exported(await list(), 1, '4110');
    expect(lines[3].split('\t').slice(0, 3)).toEqual(['', 'Vendor', 'Document Number']);
    expect(lines[5].split('\t').slice(0, 7)).toEqual([
      '',
      '100001',
      '1900000000',
      '001',
      '15.01.2026',
      '       1.234,56-',
      'EUR',
    ]);
    expect(lines.filter((line) => line.startsWith('**'))).toHaveLength(2);
    expect(lines.join()).toContain('精密部品');
  });

  test('writes unconverted text, and loses other scripts without an encoding', async () => {
    const lines = await exported(await list(), 0, '');
    expect(lines[5]).toMatch(/^\| {2}100001 \|1900000000 +\|001 \|15\.01\.2026 +\| +1\.234,56-\|EUR /);
    expect(lines.join()).toContain('#### ##');
  });

  test('can be cut short, denied or absent', async () => {
    const cut = await list({ export: 'truncated' });
    expect(await exported(cut, 1, '4110')).toHaveLength(48);
    expect(await cut.status()).toMatch(/^S \d+ bytes transmitted/);
    const denied = await list({ export: 'denied' });
    await denied.keys(45, 0);
    expect(await denied.status()).toBe('E You are not authorized to download lists');
    expect(await (await list({ export: 'absent' })).keys(45)).toBe(617);
  });
});

describe('selection screens', () => {
  const MORE = 'btn%_KD_LIFNR_%_APP_%-VALU_PUSH';

  test('multiple selection takes ranges and exclusions, and is remembered', async () => {
    const sap = await open({ start: 'FBL1N KD_BUKRS-LOW=1000', items: '60' });
    expect(await sap.get(MORE, 'IconName')).toBe('B_MORE');
    await sap.press(MORE);
    expect(await sap.screen()).toBe('SAPLALDB 3000');
    await sap.call('tabpINTL', 'Select');
    await sap.type('tblSAPLALDBINTERVAL/ctxtRSCSEL_255-ILOW_I[1,0]', '100002');
    await sap.type('ctxtRSCSEL_255-IHIGH_I[2,0]', '100005');
    await sap.call('tabpNOSV', 'Select');
    await sap.type('SAPLALDB:3030/tblSAPLALDBSINGLE_E/ctxtRSCSEL_255-SLOW_E[1,0]', '100003');
    await sap.keys(8, 8);
    expect(await sap.status()).toBe('S 30 items displayed');
    await sap.command('/nFBL1N');
    expect([await sap.get(MORE, 'IconName'), await sap.text('ctxtKD_LIFNR-HIGH')]).toEqual(['BGMORE', '100005']);
    await sap.press(MORE);
    await sap.keys(16, 8, 8);
    expect(await sap.status()).toBe('S 60 items displayed');
  });

  test('typing over the first of several values leaves the others', async () => {
    const sap = await open({
      start: '*FBL1N KD_BUKRS-LOW=1000;KD_LIFNR-LOW=100002',
      items: '60',
      'last-run': 'remembered',
    });
    expect(new Set((await readAll(sap, ['KONTO'])).map((row) => row[1]))).toEqual(new Set(['100002', '100003', '']));
  });

  test("another user's variant is found only without the prefilled owner", async () => {
    const sap = await open({ start: 'FBL1N' });
    await sap.keys(17);
    await sap.type('txtV-LOW', 'MONTH*');
    await sap.keys(8);
    expect(await sap.status()).toBe('E No variants found for this selection');
    await sap.type('txtENAME-LOW', '');
    await sap.keys(8);
    await sap.call('cntlALV_CONTAINER_1/shellcont/shell', 'DoubleClickCurrentCell');
    expect([await sap.text('ctxtPA_STIDA'), await sap.get('chkX_SHBV', 'Selected')]).toEqual(['31.12.2026', true]);
  });
});
