import { describe, expect, test } from 'vitest';
import { Code } from '../../bridge/errors.ts';
import { open } from './driver.ts';

const TREE = 'wnd[0]/usr/cntlIMAGE_CONTAINER/shellcont/shell/shellcont[0]/shell';

describe('logon', () => {
  async function logOn(sap, entry, password) {
    await sap.application.call(undefined, 'OpenConnection', entry, true);
    const session = (await sap.sessions()).at(-1);
    await session.type('txtRSYST-BNAME', 'demo');
    await session.type('pwdRSYST-BCODE', password);
    await session.keys(0);
    return session;
  }

  test('needs the exact entry and the right password, which is never logged', async () => {
    const sap = await open();
    expect(await sap.application.call(undefined, 'OpenConnection', 'P01')).toBe(1000);
    const failed = await logOn(sap, 'P01 - Production', 'wrong-secret');
    expect([await failed.screen(), await failed.status()]).toEqual([
      'SAPMSYST 20',
      'E Name or password is incorrect (repeat logon)',
    ]);
    const session = await logOn(sap, 'P01 - Production', 'demo-password');
    expect([await session.info('SystemName'), await session.info('Transaction')]).toEqual(['PRD', 'SESSION_MANAGER']);
    expect(
      sap
        .log('action')
        .filter(({ id }) => id.includes('pwd'))
        .map(({ args }) => args),
    ).toEqual([['***'], ['***']]);
  });

  test.each([
    [undefined, [0]],
    ['radMULTI_LOGON_OPT1', [1]],
    ['radMULTI_LOGON_OPT2', [0, 1]],
  ])('a second one with %s leaves connections %j', async (option, left) => {
    const sap = await open();
    const session = await logOn(sap, 'D01 - Development System', 'demo-password');
    if (option) await session.call(option, 'Select');
    await session.keys(0);
    const [{ connections }] = await sap.engines();
    expect([0, 1].filter((index) => connections[index].sessions.length > 0)).toEqual(left);
  });
});

describe('OK codes', () => {
  test.each([
    ['/n su01', 'SU01'],
    ['/n/nSU01', 'SU01'],
    ['/*SU01 USR02-BNAME=X', 'SU01'],
    ['/nzuser', 'SU01'],
    ['/n/OPT/VIM_WP', '/OPT/VIM_WP'],
    ['/nf-02', 'F-02'],
    ['/n', 'SESSION_MANAGER'],
    ['SU01', 'MM03'],
  ])('%s leads from MM03 to %s', async (okCode, transaction) => {
    const sap = await open({ start: 'MM03' });
    await sap.command(okCode);
    expect(await sap.info('Transaction')).toBe(transaction);
  });

  test('an unknown transaction is a message, not an error', async () => {
    const sap = await open();
    expect([await sap.command('xx01'), await sap.status()]).toEqual([null, 'S Transaction XX01 does not exist']);
  });

  test('/o opens a window late, and /i closes it', async () => {
    const sap = await open({ 'window-ms': '200' });
    await sap.command('/oMM03');
    expect(await sap.sessions()).toHaveLength(1);
    await expect.poll(sap.sessions).toHaveLength(2);
    const [, second] = await sap.sessions();
    expect(await second.info('Transaction')).toBe('MM03');
    await second.command('/i');
    expect(await second.info('User')).toBe(Code.disconnected);
    await expect(second.info('User')).rejects.toMatchObject({ code: Code.disconnected });
  });

  test('/nend asks with No as the default, and /nex does not ask', async () => {
    const sap = await open({ sessions: '2' });
    await sap.command('/nend');
    await sap.keys(0);
    expect(await sap.sessions()).toHaveLength(2);
    await sap.command('/nex');
    expect(await sap.engines()).toMatchObject([{ connections: [{ sessions: [] }] }]);
  });

  test('/h stops the next step in the debugger', async () => {
    const sap = await open({ start: 'ZPOST' });
    await sap.command('/h');
    await sap.keys(0);
    expect([await sap.text('wnd[0]'), sap.commits()]).toEqual(['ABAP Debugger', []]);
    await sap.keys(8);
    expect(sap.commits()).toEqual(['ZPOST 9000000001']);
  });
});

test('a favourite starts its transaction', async () => {
  const sap = await open();
  await sap.call(TREE, 'DoubleClickNode', 'F00004');
  expect(await sap.info('Transaction')).toBe('SU01');
});

describe('ZPOST', () => {
  test.each([
    ['edge', Code.typeMismatch],
    ['ie', 'Reverse the last document?'],
  ])('has a question that under %s reads as %s', async (browser, question) => {
    const sap = await open({ start: 'ZPOST', browser });
    await sap.menu('Reverse');
    const on = await sap.id('shellcont/shell');
    expect(await sap.last({ op: 'get', on, via: ['BrowserHandle', 'Document', 'body'], member: 'innerText' })).toBe(
      question,
    );
    expect(await sap.type('wnd[0]/usr/txtZPOST-SGTXT', 'x')).toBe(613);
    await sap.call('wnd[0]', 'SendVKey', 0);
    expect(sap.commits()).toHaveLength(1);
  });

  test('has an error that only its icon gives away', async () => {
    const sap = await open({ start: 'ZPOST' });
    await sap.keys(6);
    expect([await sap.get('txtIK1', 'IconName'), await sap.text('txtMESSTXT1'), await sap.status()]).toEqual([
      'M_ERRO',
      '记账期间 2027/01 尚未打开',
      '',
    ]);
  });
});
