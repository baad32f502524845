import { describe, expect, test, vi } from 'vitest';
import { CHANGE, MIGO, receipt, soon, withConsole } from '../support/console.ts';
import { auditLog } from '../support/policy.ts';
import { approves, ERAS, startDemo } from '../support/server.ts';
import { startSharedDesktop } from '../support/shared-desktop.ts';

const DESCRIPTION = 'wnd[0]/usr/tabsTABSPR1/tabpSP01/ssubTABFRA1:SAPLMGMM:2004/subSUB1:SAPLMGD1:1002/txtMAKT-MAKTX';
const SLOW_JOB = { flags: ['--job-after', '0.5'], switches: { slow: 'StartTransaction', 'slow-ms': 1000 } };
const NOT_ASKED = { isError: true, text: expect.stringContaining('The console page could not ask either') };

async function resultOf(sap) {
  await soon(async () => (await sap.call('sap_job')).text.includes(': done'));
  return (await sap.call('sap_job', { action: 'wait' })).text;
}

describe.each(ERAS)('with a %s client', (era) => {
  test('an automatic yes saves nothing, and the console decides', async () => {
    const audit = auditLog();
    const sap = await withConsole({ era, person: approves, thinkMs: 0, flags: audit.flags });
    const saving = sap.act(...CHANGE);
    const page = await sap.visit();
    await page.question();
    expect(sap.log().commits).toEqual([]);
    await page.answer(true);
    expect((await saving).text).toContain('Material MAT-001 changed');
    expect(sap.questions).toHaveLength(1);
    expect(audit.entries('commit')).toMatchObject([{ channel: 'console', outcome: 'sent' }]);
  });

  test("a no on the console stands against a later yes in the client's dialog", async () => {
    const person = async () => {
      await page.answer(false);
      return soon(() => page.state.questions?.length === 0);
    };
    const sap = await withConsole({ era, person, flags: ['--console'] });
    const page = await sap.visit();
    expect((await sap.act(...CHANGE)).text).toContain('declined by user');
    expect(sap.log().commits).toEqual([]);
  });
});

test("an answer on the console withdraws the client's dialog, and an answer in the dialog withdraws nothing", async () => {
  const person = (question: string) =>
    question.includes('MAT-001') || page.answer(true).then(() => new Promise(() => {}));
  const sap = await withConsole({ person, flags: ['--console'] });
  const page = await sap.visit();
  const { transport } = sap.client;
  const received = vi.spyOn(transport, 'onmessage');
  await sap.act(MIGO, ...receipt('MAT-001'));
  await soon(() => page.state.questions?.length === 0);
  await sap.act(...receipt('MAT-002'));
  const methods = received.mock.calls.flatMap(([{ method }]) => method ?? []);
  expect(methods).toEqual(['elicitation/create', 'elicitation/create', 'notifications/cancelled']);
  expect(sap.log().commits).toHaveLength(2);
});

test("a job's question is answered on the console or through a wait, whichever is first", async () => {
  const sap = await withConsole({ ...SLOW_JOB, person: approves, flags: [...SLOW_JOB.flags, '--console'] });
  const page = await sap.visit();
  expect((await sap.act(MIGO, ...receipt('MAT-001'), ...receipt('MAT-002'))).text).toMatch(/^job-1/);
  const first = await page.question();
  await page.answer(true);
  await page.question(first.id);
  await sap.call('sap_job', { action: 'wait' });
  expect(await resultOf(sap)).toContain('5000000002');
  expect(sap.questions).toEqual([expect.stringContaining('MAT-002')]);
  await soon(() => page.state.questions?.length === 0);
  expect(sap.log().commits).toHaveLength(2);
});

test('a job that nobody waits for opens the console, and a wait says where its question is', async () => {
  const sap = await withConsole(SLOW_JOB);
  await sap.act(MIGO, ...receipt('MAT-001'));
  const page = await sap.visit();
  await page.question();
  expect((await sap.call('sap_job', { action: 'wait' })).text).toMatch(
    /waiting_for_approval[^]*on the Sapwright console/,
  );
  await page.answer(true);
  expect(await resultOf(sap)).toContain('5000000001');
});

test('an unsolicited or replayed approval does nothing', async () => {
  const sap = await withConsole({ flags: ['--console'] });
  const page = await sap.visit();
  const approve = (id: string) => page.send({ type: 'answer', id, approved: true });
  approve('');
  const posting = sap.act(MIGO, ...receipt('MAT-001'), ...receipt('MAT-001'));
  const first = await page.question();
  approve(first.id);
  approve(first.id);
  const second = await page.question(first.id);
  for (const id of [first.id, '', 'guessed']) approve(id);
  await page.answer(false);
  approve(second.id);
  expect((await posting).text).toMatch(/5000000001[^]*declined by user/);
  expect(sap.log().commits).toHaveLength(1);
});

test('an approval does nothing once the screen has changed, or the call was cancelled', async () => {
  const sap = await withConsole({}, startSharedDesktop);
  const saving = sap.act(...CHANGE);
  const page = await sap.visit();
  const first = await page.question();
  await sap.user.type(DESCRIPTION, 'Something else');
  await page.answer(true);
  expect((await saving).text).toContain('The approval no longer holds');

  const cancellation = new AbortController();
  sap.call('sap_act', { steps: [{ key: 'Save' }] }, cancellation).catch(() => {});
  const { id } = await page.question(first.id);
  cancellation.abort();
  await soon(() => page.state.questions?.length === 0);
  page.send({ type: 'answer', id, approved: true });
  await page.settled();
  expect(await sap.snapshot()).toContain('Something else');
  expect(sap.log().commits).toEqual([]);
});

test('a popup that cannot be read opens the console with its picture, though the client can ask', async () => {
  const person = async (question: string) => {
    if (!question.includes('cannot be read')) return true;
    const page = await sap.visit();
    picture = (await page.question()).picture;
    return false;
  };
  let picture;
  const sap = await withConsole({ person });
  await sap.act({ transaction: 'ZPOST' }, { click: 'Edit > Reverse' }, { click: 'Yes' });
  expect(Buffer.from(picture, 'base64')).toEqual((await sap.call('sap_screenshot')).image);
  expect(sap.log().commits).toEqual([]);
});

test('a page out of view is opened anew for a question, and one in view is not', async () => {
  const sap = await withConsole({ flags: ['--console'] });
  const page = await sap.visit();
  await Promise.all([sap.act(...CHANGE), page.answer(true)]);
  expect(sap.links()).toHaveLength(1);
  page.send({ type: 'visibility', isVisible: false });
  await page.settled();
  const posting = sap.act(MIGO, ...receipt('MAT-001'));
  await (await sap.visit(2)).answer(true);
  expect((await posting).isError).toBe(false);
});

describe('the action is refused', () => {
  test('under --no-console, which starts no browser', async () => {
    const sap = await withConsole({ flags: ['--no-console'] });
    expect(await sap.act(...CHANGE)).toMatchObject(NOT_ASKED);
    expect([sap.links(), sap.log().commits]).toEqual([[], []]);
  });

  test.each([
    ['is missing', 'no-such-browser-here', 'No browser could be started'],
    ['fails', `"${process.execPath}" -e "process.exit(3)"`, 'No browser could be started'],
    ['never shows the page', `"${process.execPath}" -e 0`, 'did not show the page within 15 s'],
  ])('when the browser %s', async (_, BROWSER, cause) => {
    const sap = await startDemo({ env: { BROWSER } });
    expect(await sap.act(...CHANGE)).toMatchObject(NOT_ASKED);
    await soon(() => sap.stderr().includes(cause));
    expect(sap.log().commits).toEqual([]);
  });

  test('when the page is closed', async () => {
    const sap = await withConsole();
    const saving = sap.act(...CHANGE);
    const page = await sap.visit();
    await page.question();
    page.socket.close();
    expect(await saving).toMatchObject(NOT_ASKED);
    expect(sap.log().commits).toEqual([]);
  });
});
