import { expect, test } from 'vitest';
import { line, mainWindow, part, popup, startScene } from '../support/scenes.ts';
import { approves, startDemo } from '../support/server.ts';
import { ENTER, openMaterial, SAVE } from '../support/steps.ts';

const failure = (text: string | RegExp) => ({ isError: true, text: expect.stringMatching(text) });
const writes = (sap) => sap.log().actions.map(({ id, member, args }) => [id.replace(/.*\//, ''), member, ...args]);

test('an error message stops the steps, and names the field at fault', async () => {
  const sap = await startDemo();
  const reply = await sap.act(...openMaterial('MM03', 'NOPE'));
  expect(reply).toMatchObject(
    failure(/Stopped at step 3.*\n.*error M3 305 .*NOPE.* at the field "Material".*No later step ran/),
  );
  expect(sap.log().actions.filter(({ member }) => member === 'SendVKey')).toHaveLength(1);
});

test('an error that is only an icon and Chinese text is an error', async () => {
  const sap = await startDemo({ person: approves });
  expect(await sap.act({ transaction: 'ZPOST' }, { key: 'F6' }, ENTER)).toMatchObject(
    failure(/Stopped at step 2.*\n.*error "\p{Script=Han}/u),
  );
});

test('an unknown transaction is a failure', async () => {
  expect(await (await startDemo()).act({ transaction: 'NOPE' })).toMatchObject(failure('NOPE did not start'));
});

test.each([{ read: ['Description'] }, { transaction: 'MM02' }, { set: { Material: 'MAT-002' } }])(
  'a popup stops %j, which does not address it',
  async (step) => {
    const sap = await startDemo();
    expect(await sap.act(...openMaterial('MM03').slice(0, 3), step)).toMatchObject(
      failure(/Stopped at step 4[^]*popup "Select View\(s\)"/),
    );
  },
);

test('if handles a popup that may come, and expect stops what follows', async () => {
  const sap = await startDemo();
  // oxlint-disable-next-line unicorn/no-thenable
  const maybe = { if: { popup: 'select view' }, then: [ENTER], else: [{ read: ['Material'] }] };
  const holds = {
    transaction: 'mm03',
    title: 'MAT-001',
    popup: false,
    present: 'Purchasing',
    values: { 'Gross weight': 1250.5, 'MAKT-MAKTX': 'High-Grade Steel Plate 10mm' },
  };
  const reply = await sap.act(
    ...openMaterial('MM03').slice(0, 3),
    maybe,
    maybe,
    { expect: holds },
    { expect: { values: { Material: 'MAT-00' } } },
    ENTER,
  );
  expect(reply).toMatchObject(
    failure('4. if true\n4.1. key Enter\n5. if false\n5.1. read Material = "MAT-001"\n6. expect\nStopped at step 7'),
  );
  expect(reply.text).toContain('"Material" is "MAT-001", not "MAT-00"');
});

test('every kind of field is written and reads back', async () => {
  const sap = await startDemo();
  const text = 'Zeile 1\n二行目';
  const editor =
    /(e\d+) .*\(editor\)/.exec((await sap.act(...openMaterial('MM02'), { click: 'Purchase order text' })).text)?.[1] ??
    '';
  expect((await sap.act({ set: { [editor]: text } }, { read: [editor] })).text).toContain(
    `read ${editor} = ${JSON.stringify(text)}`,
  );

  const content = [
    ...line(0, part('lblKIND', 'Kind'), part('cmbKIND')),
    part('chkURGENT', 'Urgent'),
    part('radA', 'Open'),
    part('radB', 'Cleared'),
  ];
  const scene = await startScene([mainWindow(content)], {
    entries: {
      'wnd[0]/usr/cmbKIND': [
        ['A', 'All'],
        ['O', 'Open items'],
      ],
    },
  });
  const reply = await scene.act({ set: { Kind: 'open ITEMS', Urgent: true, Cleared: true } });
  expect(reply.text).toContain('1. set Kind = "Open items", Urgent = true, Cleared = true');
  expect(writes(scene)).toEqual([
    ['cmbKIND', 'Key', 'O'],
    ['chkURGENT', 'Selected', true],
    ['radB', 'Select'],
  ]);
  expect(await scene.act({ set: { Kind: 'Z' } })).toMatchObject(failure('no entry "Z".*A "All", O "Open items"'));
});

test.each([
  ['too long', { Description: 'x'.repeat(41) }, 'takes 40 characters at most'],
  ['locked', { Material: 'MAT-002' }, 'locked for input'],
  ['of two lines', { Description: 'a\nb' }, 'takes one line'],
  ['for no field', { Descriptio: 'a' }, 'no field "Descriptio".*Candidates: e\\d+ "Description"'],
])('a value that is %s is refused before anything is typed', async (_, values, message) => {
  const sap = await startDemo();
  await sap.act(...openMaterial('MM02'));
  const before = sap.log().actions.length;
  expect(await sap.act({ set: { 'Old material number': 'B1', ...values } })).toMatchObject(failure(message));
  expect(sap.log().actions).toHaveLength(before);
});

test('two fields with one label are both listed, and nothing is typed', async () => {
  const content = [
    ...line(0, part('chkX', 'First')),
    ...line(1, part('lblA', 'Amount'), part('txtNET')),
    ...line(2, part('lblB', 'Amount'), part('txtGROSS')),
  ];
  const sap = await startScene([mainWindow(content)]);
  expect(await sap.act({ set: { First: true, amount: '1' } })).toMatchObject(
    failure(/matches 2 elements: .*NET.*GROSS/),
  );
  expect(writes(sap)).toEqual([]);
});

test('three select-options, each with a "to", pair by name', async () => {
  const option = (row, name, label) =>
    line(
      row,
      part(`txt%_${name}_%_APP_%-TEXT`, label, { Changeable: false }),
      part(`ctxt${name}-LOW`),
      part(`txt%_${name}_%_APP_%-TO_TEXT`, 'to', { Changeable: false }),
      part(`ctxt${name}-HIGH`),
    );
  const sap = await startScene([
    mainWindow([...option(0, 'S_A', 'Vendor'), ...option(1, 'S_B', 'Plant'), ...option(2, 'S_C', 'Date')]),
  ]);
  await sap.act({ set: { Plant: '1000', 'Plant to': '2000' } });
  expect(writes(sap)).toEqual([
    ['ctxtS_B-LOW', 'Text', '1000'],
    ['ctxtS_B-HIGH', 'Text', '2000'],
  ]);
});

test('an ID survives a shifted subscreen number', async () => {
  const sap = await startScene([mainWindow([part('subSUB0:SAPLMEGUI:0013', '', {}, part('txtQTY', '7'))])]);
  expect((await sap.act({ read: ['/app/con[0]/ses[0]/wnd[0]/usr/subSUB0:SAPLMEGUI:0019/txtQTY'] })).text).toContain(
    '= "7"',
  );
});

test('a ref works on its screen, and is an error on another', async () => {
  const sap = await startDemo();
  const ref = /(e\d+) Material =/.exec((await sap.act({ transaction: 'MM03' })).text)?.[1] ?? '';
  const { text } = await sap.act({ set: { [ref]: 'MAT-002' } });
  expect(text).toMatch(new RegExp(`\n${ref} Material = "MAT-002"\n\\(the rest is unchanged\\)$`));
  expect(await sap.act({ transaction: 'MIGO' }, { set: { [ref]: 'MAT-002' } })).toMatchObject(
    failure(`${ref} is not on this screen`),
  );
});

test('keys go to the top window, at any depth', async () => {
  const sap = await startScene([mainWindow([]), popup(1, 'First', []), popup(2, 'Second', [part('lblQ', 'Really?')])]);
  expect(await sap.snapshot()).toContain('Popup: Second\n"Really?"');
  await sap.act({ key: 'cancel' });
  expect(sap.log().actions).toMatchObject([{ id: 'wnd[2]', member: 'SendVKey', args: [12] }]);
});

test('a key that is not active asks nobody', async () => {
  const sap = await startDemo({ person: approves });
  expect(await sap.act(...openMaterial('MM03'), SAVE)).toMatchObject(failure('F11 is not active'));
  expect(sap.questions).toEqual([]);
});

test('a password appears in no result and no question', async () => {
  const sap = await startScene(
    [
      mainWindow([
        ...line(0, part('lblP', 'Password'), part('pwdP')),
        ...line(1, part('lblT', 'Key'), part('txtAPI_TOKEN')),
      ]),
    ],
    {},
    { person: approves },
  );
  const { text } = await sap.act({ set: { Password: 'hunter2', Key: 'hunter3' } }, { read: ['Password', 'Key'] }, SAVE);
  expect(sap.questions[0]).toContain('Password: ***');
  expect(text + sap.questions[0] + (await sap.snapshot('Key'))).not.toContain('hunter');
});

test.each([
  [[{ transaction: 'MM03' }, { key: 'F99' }], 'F99. is not a key'],
  [[{ transaction: 'MM03' }, { press: 'Enter' }], 'press'],
  [[{ transaction: 'MM03', key: 'Enter' }], 'exactly one of'],
  [[{ transaction: 'MM03' }, { expect: {} }], 'something to check'],
  [Array.from({ length: 501 }, () => ENTER), '500'],
  [[JSON.parse(`${'{"if":{"popup":true},"else":['.repeat(30)}${']}'.repeat(30)}`)], 'nested'],
])('bad steps are refused before any runs (%#)', async (steps, message) => {
  const sap = await startDemo();
  expect(await sap.act(...steps)).toMatchObject(failure(message));
  expect(sap.log().actions).toEqual([]);
});
