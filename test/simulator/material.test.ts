import { describe, expect, test } from 'vitest';
import { open } from './driver.ts';

async function openMaterial(start, options = {}) {
  const sap = await open({ start, ...options });
  await sap.type('ctxtRMMG1-MATNR', 'mat-001');
  await sap.keys(0, 0);
  return sap;
}

describe('MM03 and MM02', () => {
  test.each(['8.10', '7.60'])('Enter, Enter reaches the description on %s', async (release) => {
    const sap = await openMaterial('MM03', { release });
    expect(await sap.text('txtMAKT-MAKTX')).toBe('High-Grade Steel Plate 10mm');
    expect(await sap.type('txtMAKT-MAKTX', 'x')).toBe(613);
    expect(await sap.keys(11)).toBe(617);
  });

  test.each([
    ['key', (sap) => sap.keys(11)],
    ['button', (sap) => sap.press('tbar[0]/btn[11]')],
    ['menu', (sap) => sap.menu('Save')],
    ['=BU', (sap) => sap.command('=BU')],
    ['=SAVE', (sap) => sap.command('=save')],
    ['/11 typed', (sap) => sap.type('okcd', '/11').then(() => sap.keys(0))],
    ['Back and Yes', (sap) => sap.keys(3).then(() => sap.press('btnSPOP-OPTION1'))],
    ['Enter through the last view and its default button', (sap) => sap.keys(0, 0, 0, 0, 0, 0)],
  ])('saves by %s', async (_, save) => {
    const sap = await openMaterial('MM02');
    await sap.type('txtMAKT-MAKTX', 'Größe 東京');
    await save(sap);
    expect(await sap.status()).toBe('S Material MAT-001 changed');
    expect(sap.commits()).toEqual(['MM02 MAT-001']);
    await sap.command('/nmm03');
    await sap.keys(0, 0);
    expect(await sap.text('txtMAKT-MAKTX')).toBe('Größe 東京');
  });

  test('a warning holds the save until the next Enter', async () => {
    const sap = await openMaterial('MM02');
    await sap.call('tabpSP13', 'Select');
    await sap.type('txtMARC-EISBE', '1.500');
    await sap.keys(11);
    expect(await sap.status()).toMatch(/^W /);
    expect(sap.commits()).toEqual([]);
    await sap.keys(0);
    expect(sap.commits()).toEqual(['MM02 MAT-001']);
  });

  test('input in another notation is refused with the cursor on it', async () => {
    const sap = await openMaterial('MM02');
    await sap.type('txtMARA-NTGEW', '1,234.5');
    await sap.keys(11);
    expect(await sap.status()).toBe('E Input must be in the format ___.___.__~,___V');
    expect(await sap.last({ op: 'get', on: 'wnd[0]', via: ['SystemFocus'], member: 'Text' })).toBe('1,234.5');
  });

  test('MAT-013 is locked, in the logon language', async () => {
    const sap = await open({ start: '*MM02 RMMG1-MATNR=MAT-013', language: 'DE' });
    expect(await sap.status()).toBe('E Die Konzerndaten des Materials MAT-013 sind durch Benutzer PLANNER01 gesperrt');
    expect(await sap.get('wnd[0]/sbar', 'MessageId')).toBe('M3'.padEnd(20));
    expect(await sap.get('tbar[0]/btn[11]', 'Tooltip')).toBe('Sichern   (Strg+S)');
  });

  test.each([
    ['', '1', '1.250,500', '23.11.2026'],
    ['X', 'MM/DD/YYYY', '1,250.500', '11/23/2026'],
    ['1 234,56', '6', '1 250,500', '2026-11-23'],
  ])('shows values in notation "%s" and date format %s', async (decimal, date, weight, day) => {
    const sap = await openMaterial('MM02', { decimal, date });
    expect(await sap.text('txtMARA-BRGEW')).toBe(weight);
    await sap.keys(0);
    expect(await sap.text('ctxtMARC-MMSTD')).toBe(day);
  });

  test('the long text is saved, with lines that end in CR', async () => {
    const sap = await openMaterial('MM02');
    await sap.call('tabpSP11', 'Select');
    await sap.type('shellcont/shell', 'one\ntwo');
    await sap.keys(11, 0, 0, 0, 0);
    expect(await sap.text('shellcont/shell')).toBe('one\rtwo\r');
  });
});

describe('MIGO', () => {
  test('posts by its button and by Save, each time with a new number', async () => {
    const sap = await open({ start: 'MIGO' });
    await sap.press('tbar[1]/btn[23]');
    expect(await sap.status()).toBe('E Document does not contain any items');
    for (const [button, cell] of [
      ['tbar[1]/btn[23]', () => ''],
      ['tbar[0]/btn[11]', (column) => `[${column},0]`],
    ]) {
      await sap.type(`ctxtGOITEM-MATNR${cell(1)}`, 'MAT-002');
      await sap.type(`txtGOITEM-ERFMG${cell(2)}`, '5');
      await sap.type(`ctxtGOITEM-WERKS${cell(3)}`, '1000');
      await sap.press(button);
    }
    expect(sap.commits()).toEqual(['MIGO 5000000001', 'MIGO 5000000002']);
    expect(await sap.get('cmbGOITEM-MIGO_INSMK[7,0]', 'Key')).toBe(' ');
  });
});
