import { describe, expect, test } from 'vitest';
import { approves, declines, ERAS, startDemo } from '../support/server.ts';
import { startSharedDesktop } from '../support/shared-desktop.ts';
import { ENTER, openMaterial, SAVE } from '../support/steps.ts';

const CHANGE = [...openMaterial('MM02'), { set: { Description: 'Steel Plate 12mm' } }];
const receipt = (material: string) => [{ set: { Material: material, Quantity: 5, Plant: '1000' } }, { click: 'Post' }];
const MIGO = { transaction: 'MIGO' };
const DESCRIPTION = 'wnd[0]/usr/tabsTABSPR1/tabpSP01/ssubTABFRA1:SAPLMGMM:2004/subSUB1:SAPLMGD1:1002/txtMAKT-MAKTX';

describe.each(ERAS)('with a %s client', (era) => {
  test('a change is asked once, with old and new values, and saved once', async () => {
    const sap = await startDemo({ era, person: approves });
    expect((await sap.act(...CHANGE, SAVE)).text).toContain('Material MAT-001 changed');
    expect(sap.questions).toHaveLength(1);
    expect(sap.questions[0]).toMatch(/"Save" \(F11\) in DEV, client 100, as DEMO[^]*MM02/);
    expect(sap.questions[0]).toContain('Description: "High-Grade Steel Plate 10mm" → "Steel Plate 12mm"');
    expect(sap.log().commits).toEqual([{ event: 'commit', transaction: 'MM02', key: 'MAT-001' }]);
    expect((await sap.act(...openMaterial('MM03'), { read: ['Description'] })).text).toContain(
      'Description = "Steel Plate 12mm"',
    );
  });

  describe.each([
    ['Save in MM02', [...CHANGE, SAVE]],
    ["MIGO's Post button", [MIGO, ...receipt('MAT-001')]],
  ])('%s commits nothing', (_, steps) => {
    test.each([
      ['after a no', { person: declines }, 'declined by user'],
      ['when nobody can be asked', {}, 'does not support elicitation'],
      ['when the client answers by itself', { person: approves, thinkMs: 0 }, 'without showing a dialog'],
    ])('%s', async (_, options, reason) => {
      const sap = await startDemo({ era, ...options });
      expect(await sap.act(...steps)).toMatchObject({ isError: true, text: expect.stringContaining(reason) });
      expect(sap.log().commits).toEqual([]);
    });
  });

  test('two postings in one call are asked twice, each with its own values, and no step runs twice', async () => {
    const sap = await startDemo({ era, person: approves });
    const { text } = await sap.act(MIGO, ...receipt('MAT-001'), ...receipt('MAT-002'));
    expect(text).toMatch(/3\. click Post .*5000000001[^]*5\. click Post .*5000000002/);
    expect(sap.questions.map((question) => [...new Set(question.match(/MAT-\d+/g))])).toEqual([
      ['MAT-001'],
      ['MAT-002'],
    ]);
    expect(sap.log().commits.map(({ key }) => key)).toEqual(['5000000001', '5000000002']);
    expect(sap.log().actions.filter(({ member }) => member === 'StartTransaction')).toHaveLength(1);
  });

  test('a no to the second posting still reports the first', async () => {
    const sap = await startDemo({ era, person: (question) => question.includes('MAT-001') });
    const { text, isError } = await sap.act(MIGO, ...receipt('MAT-001'), ...receipt('MAT-002'));
    expect([isError, text]).toEqual([true, expect.stringMatching(/5000000001[^]*Stopped at step 5/)]);
    expect(sap.log().commits).toHaveLength(1);
  });

  test('a value that changes while the question is open voids the yes', async () => {
    const person = () => sap.user.type(DESCRIPTION, 'Something else').then(approves);
    const sap = await startSharedDesktop({ era, person });
    expect((await sap.act(...CHANGE, SAVE)).text).toContain('The approval no longer holds');
    expect(sap.log().commits).toEqual([]);
  });

  test('a call made while a question is open is told so, and does not disturb it', async () => {
    let other;
    const person = async () => Boolean((other = await sap.act({ transaction: 'MM03' })));
    const sap = await startDemo({ era, person });
    await sap.act(...CHANGE, SAVE);
    expect(other).toMatchObject({ isError: true, text: expect.stringContaining("waiting for the user's answer") });
    expect(sap.log().commits).toHaveLength(1);
  });
});

test('an answer that is replayed, unsolicited or for other arguments does nothing', async () => {
  const sap = await startDemo({ era: 'modern', person: approves });
  const call = { name: 'sap_act', arguments: { steps: [MIGO, ...receipt('MAT-001')] } };
  const send = (extra: object) => sap.modern.callTool({ ...call, ...extra }, { allowInputRequired: true });
  const inputResponses = { approval: { action: 'accept', content: { value: true } } };
  const nothing = { isError: true, content: [{ text: expect.stringContaining('no open question') }] };

  expect(await send({ inputResponses })).toMatchObject(nothing);
  const { requestState } = await send({});
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(await send({ inputResponses, requestState: 'guessed' })).toMatchObject(nothing);
  expect(await send({ inputResponses, requestState, arguments: { steps: [SAVE] } })).toMatchObject(nothing);
  expect(sap.log().commits).toHaveLength(0);
  await send({ inputResponses, requestState });
  expect(await send({ inputResponses, requestState })).toMatchObject(nothing);
  expect(sap.log().commits).toHaveLength(1);
});

test.each([
  ['wait', 1],
  ['cancel', 0],
])('a client that has lost its question can %s it as a job', async (action, commits) => {
  const sap = await startDemo({ era: 'modern', person: approves });
  const steps = [...openMaterial('MM02'), { set: { Description: 'New' } }, SAVE];
  await sap.client.callTool({ name: 'sap_act', arguments: { steps } }, { allowInputRequired: true });
  const [id] = /job-\d+/.exec((await sap.call('sap_snapshot')).text) ?? [];
  expect((await sap.call('sap_job', { id, action })).isError).toBe(false);
  expect((await sap.call('sap_snapshot')).isError).toBe(false);
  expect(sap.log().commits).toHaveLength(commits);
});

test('a client that fails while asking gets the report of what ran', async () => {
  const person = (question: string) => question.includes('MAT-001') || Promise.reject(new Error('no window'));
  const sap = await startDemo({ person });
  expect((await sap.act(MIGO, ...receipt('MAT-001'), ...receipt('MAT-002'))).text).toMatch(
    /5000000001[^]*Stopped at step 5/,
  );
  expect(sap.log().commits).toHaveLength(1);
});

describe('a warning that holds back a save', () => {
  const STOCK = [...openMaterial('MM02'), { click: 'MRP 2' }, { set: { 'Safety stock': 120 } }];

  test.each([
    ['is not confirmed by a plain Enter that follows', [SAVE, ENTER]],
    ['is not confirmed for another message', [{ ...SAVE, accept: ['M3 999'] }]],
    ['is not confirmed by an Enter meant for another', [SAVE, { ...ENTER, accept: ['M3 999'] }]],
  ])('%s', async (_, steps) => {
    const sap = await startDemo({ person: approves });
    expect(await sap.act(...STOCK, ...steps)).toMatchObject({
      isError: true,
      text: expect.stringContaining('warning M3 551'),
    });
    expect(sap.log().commits).toEqual([]);
  });

  test.each([
    ['on the step', [{ ...SAVE, accept: ['M3 551'] }]],
    ['on the next Enter', [SAVE, { ...ENTER, accept: 'm3551' }]],
  ])('is put to the person when accepted %s', async (_, steps) => {
    const sap = await startDemo({ person: approves });
    expect((await sap.act(...STOCK, ...steps)).isError).toBe(false);
    expect(sap.questions[1]).toMatch(/M3 551[^]*Safety stock: "100" → "120"/);
    expect(sap.log().commits).toHaveLength(1);
  });
});

test.each([
  ['the Save button', [...CHANGE, { click: 'Save' }]],
  ['the menu', [...CHANGE, { click: 'Material > Save' }]],
  ['=SAVE', [...CHANGE, { set: { okcd: '=SAVE' } }, ENTER]],
  ['/11', [...CHANGE, { set: { 'wnd[0]/tbar[0]/okcd': '/11' } }, ENTER]],
  ['Back and Yes', [...CHANGE, { key: 'Back' }, { click: 'Yes' }]],
  ["Back and the popup's default", [...CHANGE, { key: 'Back' }, ENTER]],
  ['Enter in a customer program', [{ transaction: 'ZPOST' }, ENTER]],
  ['a harmless-sounding button there', [{ transaction: 'ZPOST' }, { click: 'Refresh' }]],
])('a commit by %s is asked first', async (_, steps) => {
  const sap = await startDemo({ person: () => sap.log().commits.length === 0 });
  await sap.act(...steps);
  expect([sap.questions.length, sap.log().commits.length]).toEqual([1, 1]);
});

test('changes that were discarded are not in the next question', async () => {
  const sap = await startDemo({ person: declines });
  await sap.act(
    ...CHANGE,
    { key: 'Back' },
    { click: 'No' },
    { set: { Material: 'MAT-002' } },
    ENTER,
    ENTER,
    { set: { 'Old material number': 'X1' } },
    SAVE,
  );
  expect(sap.questions).toEqual([expect.stringContaining('→ "X1"')]);
  expect(sap.questions[0]).not.toContain('Steel Plate');
});

test("a person's own input is shown in the question, and is not thrown away unasked", async () => {
  const sap = await startSharedDesktop({ person: declines });
  await sap.act(...openMaterial('MM02'));
  await sap.user.type(DESCRIPTION, 'Typed by hand');
  expect((await sap.act({ transaction: 'MM03' })).isError).toBe(true);
  expect(sap.questions[0]).toContain('"High-Grade Steel Plate 10mm" → "Typed by hand" (typed in SAP GUI)');
  expect(await sap.snapshot()).toContain('Typed by hand');
});

test('--read-only reads, and sends SAP nothing', async () => {
  const sap = await startDemo({
    person: approves,
    flags: ['--read-only'],
    switches: { start: '*MM02 RMMG1-MATNR=MAT-001' },
  });
  for (const step of [ENTER, SAVE, { transaction: 'MM03' }, { click: 'tbar[0]/btn[0]' }]) {
    expect(await sap.act(step)).toMatchObject({ isError: true, text: expect.stringContaining('read-only') });
  }
  expect((await sap.act({ expect: { transaction: 'MM02' } })).isError).toBe(false);
  expect([sap.questions, sap.log().actions]).toEqual([[], []]);
});

test('a blocked transaction is not started, and once reached shows nothing until it is left', async () => {
  const sap = await startDemo();
  expect((await sap.act({ transaction: 'su01' })).text).toContain('blocked by security policy');
  expect(sap.log().actions).toEqual([]);
  const replies = [
    await sap.act({ transaction: 'ZUSER' }),
    await sap.call('sap_snapshot'),
    await sap.call('sap_screenshot'),
    await sap.act({ key: 'F7' }),
  ];
  for (const reply of replies)
    expect(reply).toMatchObject({ isError: true, image: undefined, text: expect.not.stringContaining('User') });
  expect((await sap.act({ transaction: 'MM03' })).isError).toBe(false);
});
