import { describe, expect, test } from 'vitest';
import { Code } from '../../bridge/errors.ts';
import { launch, open } from './driver.ts';

const POST = 'wnd[0]/usr/btnBTN_REFRESH';
const POSTED = ['ZPOST 9000000001'];
const press = { op: 'call', on: POST, member: 'Press' };
const failing = (fault, rest = {}) => open({ start: 'ZPOST', sessions: '2', [fault]: 'refresh.press', ...rest });
const busyFlags = async (sap) => (await sap.engines())[0].connections[0].sessions.map(({ busy }) => busy);

test('a batch logs its actions, and as many calls as SAP counted', async () => {
  const simulator = launch({ start: 'ZPOST' });
  const [sap] = await simulator.sessions();
  await sap.run(press);
  await sap.run(press);
  const counts = simulator.log('calls').map(({ count }) => count);
  expect([counts.at(-1), counts.reduce((sum, count) => sum + count)]).toEqual([2, simulator.desktop.calls]);
  expect(simulator.log('action')[0]).toEqual({ event: 'action', id: POST, member: 'Press', args: [] });
});

describe('faults', () => {
  test('a rejected call alone is made again', async () => {
    const sap = await failing('reject', { 'fault-after': '1' });
    await sap.run(press);
    await sap.run(press);
    expect([sap.commits().length, sap.log('calls').at(-1).count]).toEqual([2, 3]);
  });

  test('a hung call holds its own session only, which is not busy', async () => {
    const sap = await failing('hang');
    const outcomes = Promise.allSettled([sap.run(press), sap.info('User')]);
    await expect.poll(sap.commits).toEqual(POSTED);
    expect(await busyFlags(sap)).toEqual([false, false]);
    expect(await (await sap.sessions())[1].info('User')).toBe('DEMO');
    await sap.channel.close();
    expect(await outcomes).toMatchObject([{ reason: { kind: 'crashed' } }, { reason: { kind: 'crashed' } }]);
    expect(await sap.status()).toBe('S Document 9000000001 posted');
  });

  test('a busy session answers Busy at once, and other calls when it has ended', async () => {
    const sap = await failing('busy', { 'busy-ms': '800' });
    await sap.press(POST);
    expect(await busyFlags(sap)).toEqual([true, false]);
    await expect(sap.tree(['Id'])).rejects.toMatchObject({ code: Code.retryLater });
    expect([await sap.status(), await busyFlags(sap)]).toEqual(['S Document 9000000001 posted', [false, false]]);
  });

  test('a session is busy during a round trip', async () => {
    const sap = await open({ start: 'ZPOST', 'round-trip-ms': '500' });
    const pressed = sap.press(POST);
    await expect.poll(() => busyFlags(sap)).toEqual([true]);
    await pressed;
    expect(await busyFlags(sap)).toEqual([false]);
  });

  test('after a dropped link, only cached information answers', async () => {
    const sap = await failing('drop');
    await sap.press(POST);
    expect([await sap.text('wnd[0]'), await sap.info('Transaction'), sap.commits()]).toEqual([
      Code.disconnected,
      'ZPOST',
      POSTED,
    ]);
  });

  test('a crash loses the answer and the rest of the batch, not the document', async () => {
    const sap = await failing('crash');
    await expect(sap.run(press, press)).rejects.toMatchObject({ kind: 'crashed' });
    expect([await sap.status(), sap.commits()]).toEqual(['S Document 9000000001 posted', POSTED]);
  });

  test('a session closes while its sibling stays', async () => {
    const sap = await failing('close');
    await sap.press(POST);
    expect((await sap.sessions()).map(({ target }) => target.session.number)).toEqual([2]);
  });

  test('a person types, which is no scripting action', async () => {
    const sap = await failing('user', { 'user-does': 'ZPOST-SGTXT=Mine' });
    await sap.press(POST);
    await expect.poll(() => sap.text('txtZPOST-SGTXT')).toBe('Mine');
    expect([await sap.get('txtZPOST-SGTXT', 'Modified'), sap.log('action').length]).toEqual([true, 1]);
  });
});
