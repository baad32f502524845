import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { Code } from '../../bridge/errors.ts';
import { TREE_PROPERTIES } from '../../bridge/protocol.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { TRANSACTIONS } from '../../src/simulator/transactions/index.ts';
import { scratchFolder } from '../support/server.ts';
import { launch, open } from './driver.ts';

const FIELD = 'wnd[0]/usr/ctxtRMMG1-MATNR';

describe('errors', () => {
  test.each([
    ['an unknown member', (sap) => sap.get(FIELD, 'Visible'), Code.unknownName],
    ['a wrong argument type', (sap) => sap.call('wnd[0]', 'SendVKey', 'Enter'), Code.typeMismatch],
    ['a missing argument', (sap) => sap.call('wnd[0]', 'SendVKey'), Code.badParameterCount],
    ['an unknown ID', (sap) => sap.text('wnd[0]/usr/txtNONE'), 619],
    ['a read-only property', (sap) => sap.set(FIELD, 'Name', 'x'), 609],
    ['text that is too long', (sap) => sap.type(FIELD, 'x'.repeat(19)), 613],
    ['a disabled key', (sap) => sap.keys(8), 617],
    ['a disabled button', (sap) => sap.press('tbar[0]/btn[11]'), 617],
    ['a disabled menu item', (sap) => sap.menu('Glossary'), 623],
    ['an index past the end', (sap) => sap.last({ op: 'get', via: ['Children'], member: 'ElementAt', args: [1] }), 614],
  ])('%s', async (_, act, code) => {
    expect(await act(await open({ start: 'MM03' }))).toBe(code);
  });

  test('an element dies at a round trip, which also clears Modified', async () => {
    const sap = await open({ start: 'MM03' });
    const { values } = await sap.run(
      { op: 'get', member: 'findbyid', args: [FIELD] },
      { op: 'set', on: 0, member: 'Text', value: 'none' },
      { op: 'get', on: 0, member: 'Modified' },
      { op: 'call', on: 'wnd[0]', member: 'SendVKey', args: [0] },
      { op: 'get', on: 0, member: 'Text' },
      { op: 'get', on: FIELD, member: 'Modified' },
      { op: 'get', on: FIELD, member: 'Text' },
    );
    const stale = { error: expect.objectContaining({ code: Code.staleReference }) };
    expect(values).toEqual([{ object: true }, null, true, null, stale, false, 'NONE']);
  });

  test('read-only scripting refuses scrolling too', async () => {
    const sap = await open({ start: '*ME2M', scripting: 'read-only' });
    expect(await sap.set('shellcont/shell', 'FirstVisibleRow', 40)).toBe(633);
    expect(await sap.get('shellcont/shell', 'GetCellValue', 0, 'EBELP')).toBe('10');
  });

  test('Item raises 618 in Business Client', async () => {
    const first = async (host) =>
      (await open({ host })).last({ op: 'get', via: ['Children', ['Item', 0]], member: 'Name' });
    expect([await first('saplogon'), await first('business-client')]).toEqual(['wnd[0]', 618]);
  });

  test('with after-error=locked, only the field at fault stays open', async () => {
    const sap = await open({ start: '*MM02 RMMG1-MATNR=NONE', 'after-error': 'locked' });
    expect([await sap.type('txtRMMG1-AENNR', '1'), await sap.type(FIELD, 'MAT-001')]).toEqual([613, null]);
  });

  test.each([
    [{ colour: 'red' }, /Unknown demo option "colour".*release, patch, host/],
    [{ release: '9' }, /release cannot be "9": choose one of 8.10, 8.00/],
    [{ decimal: 'Z' }, /decimal cannot be "Z": choose one of 1.234,56, 1,234.56/],
    [{ items: 'many' }, /items cannot be "many": give a whole number/],
    [{ start: 'XX01' }, /start cannot be "XX01".*MM03/],
  ])('the option %j is refused', (options, reason) => {
    expect(() => createSimulator({ options })).toThrow(reason);
  });
});

describe('the tree', () => {
  test.each([...TRANSACTIONS.keys()].map((code) => `*${code}`))(
    'of %s is the same when walked, in Japanese',
    async (start) => {
      const sap = await open({ start, language: 'JA', items: '10' });
      const exported = await sap.tree([...TREE_PROPERTIES]);
      expect(exported.walked).toBe(false);
      expect(await sap.tree([...TREE_PROPERTIES], { walk: true })).toEqual({ root: exported.root, walked: true });
      const ids = (await sap.elements()).map(({ Id }) => Id);
      expect(new Set(ids).size).toBe(ids.length);
    },
  );

  test('is walked before 7.70 PL3', async () => {
    expect((await (await open({ release: '7.70', patch: '2' })).tree(['Id'])).walked).toBe(true);
  });

  test('is JSON of strings with escaped slashes', async () => {
    expect(
      await (await open()).get(undefined, 'GetObjectTree', 'wnd[0]/titl', ['Id', 'TypeAsNumber', 'Changeable']),
    ).toBe(
      '{"children":[{"properties":{"Id":"\\/app\\/con[0]\\/ses[0]\\/wnd[0]\\/titl","TypeAsNumber":"102","Changeable":""}}]}',
    );
  });

  test('with Selected ends SAP GUI 8.00', async () => {
    const sap = await open({ release: '8.00', sessions: '2' });
    expect(await sap.get(undefined, 'GetObjectTree', 'wnd[0]', ['Selected'])).toBe(Code.callFailed);
    expect(await sap.engines()).toEqual([]);
    await expect(sap.info('User')).rejects.toMatchObject({ code: Code.engineUnavailable });
  });
});

describe('pictures', () => {
  const picture = async (sap) =>
    Buffer.from((await sap.channel.request('capture', { target: sap.target })).png, 'base64');

  test('show the screen as it is', async () => {
    const sap = await open({ start: 'MM03' });
    const before = await picture(sap);
    expect(await sharp(before).metadata()).toMatchObject({ format: 'png', width: 1400, height: 1068 });
    await sap.type(FIELD, '<&\u0001');
    expect((await picture(sap)).equals(before)).toBe(false);
  });

  test('are bitmaps unless the type is a number', async () => {
    const sap = await open();
    const file = await sap.get('wnd[0]', 'HardCopy', join(scratchFolder(), 'screen.png'), 'PNG');
    expect([readFileSync(file).toString('latin1', 0, 2), readFileSync(file).length]).toEqual([
      'BM',
      54 + 1400 * 1068 * 4,
    ]);
  });

  test('cannot be taken of a minimised window', async () => {
    await expect(picture(await open({ window: 'minimised' }))).rejects.toMatchObject({ code: 635 });
  });
});

test('Business Client names no connection, and SAP Logon may have none', async () => {
  expect(await launch({ host: 'business-client' }).engines()).toMatchObject([{ connections: [{ description: '' }] }]);
  expect(await launch({ sessions: '0' }).engines()).toMatchObject([{ version: { major: 8100 }, connections: [] }]);
});
