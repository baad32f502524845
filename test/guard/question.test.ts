// The question must list all that a save would write, and nothing else.
import { expect, test } from 'vitest';
import { grid, gridId, mainWindow, part, startScene } from '../support/scenes.ts';
import { declines, startDemo } from '../support/server.ts';
import { startSharedDesktop } from '../support/shared-desktop.ts';
import { ENTER, openMaterial, openView, PURCHASE_ORDERS, SAVE, when } from '../support/steps.ts';

const COUNTRIES = openView('V_T005', 'Maintain');
const rename = (LAND1, LANDX) => ({ row: { where: { LAND1 }, set: { LANDX } } });
const changesIn = (question) =>
  /Changes:\n([^]*?)(\n\n|$)/
    .exec(question)?.[1]
    .split('\n')
    .map((line) => line.trim());

async function questionsAfter(...steps) {
  const sap = await startDemo({ person: (question) => !question.includes('"Save" (F11)') });
  const { text } = await sap.act(...steps, SAVE);
  expect(text).toContain('declined by user');
  return sap.questions;
}

test('a change keeps its value when a deletion shifts the rows, and the deletion names its row', async () => {
  const [deletion, ...later] = await questionsAfter(
    ...COUNTRIES,
    rename('AT', 'Ostmark'),
    { row: { where: { LAND1: 'AD' }, select: 'only' } },
    { click: 'tbar[1]/btn[14]' },
    when({ popup: true }, [ENTER]),
  );
  expect(deletion).toMatch(/Marked rows:\n {2}Row 1 \(AD\)/);
  expect(changesIn(later.at(-1))).toEqual([expect.stringMatching(/\(AT\): .*"Austria" → "Ostmark"$/)]);
  expect(later.at(-1)).toMatch(/Done before.*\n.*Delete.* on Row 1 \(AD\)/);
  expect(later.at(-1)).toMatch(/Opened with:\n {2}Table\/View: "V_T005"/);
});

test('changes that have left the screen are still listed', async () => {
  const add = (LAND1) => [
    { key: 'F5' },
    { append: { rows: [{ LAND1, LANDX: `Land ${LAND1}` }] } },
    ENTER,
    { key: 'Back' },
  ];
  const [question] = await questionsAfter(...COUNTRIES, rename('AD', 'Renamed'), ...add('GR'), ...add('ZZ'));
  expect(changesIn(question)).toEqual(
    ['"Renamed"', '"Land GR"', '"Land ZZ"'].map((value) => expect.stringContaining(value)),
  );
});

test("one order's discarded change is not listed for the next, and choosing that asks nothing", async () => {
  const date = (EBELP, EEIND) => ({ row: { where: { EBELP }, set: { EEIND } } });
  const questions = await questionsAfter(
    { transaction: 'ME22N' },
    date('20', '01.07.2027'),
    { key: 'Shift+F5' },
    { click: 'No' },
    { set: { 'MEPO_SELECT-EBELN': '4500000002' } },
    ENTER,
    date('10', '02.07.2027'),
  );
  expect(questions.map(changesIn)).toEqual([[expect.stringContaining('→ "02.07.2027"')]]);
});

test('a grid cell is listed once, however its row was found', async () => {
  const sap = await startDemo({ person: declines });
  await sap.act(
    ...PURCHASE_ORDERS,
    { row: { where: { EBELN: '4500000001' }, nth: 1, set: { MENGE: '7' } } },
    { row: { where: {}, nth: 1, set: { MENGE: '8' } } },
    { click: '&DATA_SAVE' },
  );
  expect(changesIn(sap.questions[0])).toEqual([expect.stringMatching(/→ "8"$/)]);
});

test("a list's ticked row is named by its content", async () => {
  const sap = await startDemo({ person: declines });
  await sap.act(
    { transaction: 'SM37' },
    { key: 'F8' },
    { row: { where: {}, nth: 44, select: true } },
    { click: 'Release' },
  );
  expect(sap.questions[0]).toMatch(/Marked rows:\n {2}Row \d+ \([A-Z]\w+/);
});

test.each([
  ['a cell', (user) => user.call(gridId(), 'ModifyCell', 0, 'MENGE', '999')],
  ['the selection', (user) => user.call(gridId(), 'SelectAll')],
])('%s of a grid that changes while the question is open voids the yes', async (_, change) => {
  const sap = await startSharedDesktop({ person: () => change(sap.user).then(() => true) });
  expect((await sap.act(...PURCHASE_ORDERS, { click: '&DATA_SAVE' })).text).toContain('no longer holds');
  expect(sap.log().commits).toEqual([]);
});

test("in a customer program a link asks unless it is a document's number", async () => {
  const columns = ['DOC', 'ICON', 'WORD', 'OTHER'].map((name) => ({ name, title: name, hotspot: true }));
  const grids = { [gridId()]: { columns, rows: [['4711', '@2L@', 'Post', 'Go']] } };
  const sap = await startScene(
    [mainWindow([grid()])],
    { transaction: 'ZLIST', program: 'ZLIST', grids },
    { person: declines },
  );
  const asked = [];
  for (const { name } of columns)
    if ((await sap.act({ row: { where: { DOC: '4711' }, open: name } })).isError) asked.push(name);
  expect([asked, sap.questions.length]).toEqual([['ICON', 'WORD', 'OTHER'], 3]);
});

test('a change is still listed after a drill-down into another transaction', async () => {
  const sap = await startDemo({ person: declines });
  const row = { where: { EBELN: '4500000001' }, nth: 1 };
  await sap.act(...PURCHASE_ORDERS, { row: { ...row, set: { MENGE: '7' } } }, { row: { ...row, open: 'EBELN' } });
  expect(await sap.snapshot()).toContain('ME23N');
  await sap.act({ key: 'Back' }, { click: '&DATA_SAVE' });
  expect(sap.questions.map(changesIn)).toEqual([[expect.stringMatching(/→ "7"$/)]]);
});

test('Enter still asks when value help has wiped off the warning that holds a save', async () => {
  const sap = await startDemo({ person: (question) => question.includes('"Save" (F11)') });
  await sap.act(...openMaterial('MM02'), { click: 'MRP 2' }, { set: { 'MARC-EISBE': '5' } }, SAVE);
  await sap.act({ key: 'F4' }, when({ popup: true }, [{ key: 'Cancel' }]));
  expect((await sap.json('sap_get_screen_info')).message_type).not.toBe('W');
  await sap.act(ENTER);
  expect(sap.questions).toEqual([expect.anything(), expect.stringContaining('may hold back a save')]);
});

test.each([
  ['ie', 'No', 1],
  ['edge', 'No', 2],
  ['edge', 'Cancel', 1],
])('a question drawn as HTML by %s and answered with %s makes %i questions', async (browser, click, count) => {
  const sap = await startDemo({ person: () => true, switches: { browser } });
  await sap.act({ transaction: 'ZPOST' }, { click: 'Edit > Reverse' }, { click });
  expect([sap.questions.length, sap.log().commits]).toEqual([count, []]);
});

test('a question drawn as HTML is quoted to the person', async () => {
  const sap = await startDemo({ person: () => true, switches: { browser: 'ie' } });
  await sap.act({ transaction: 'ZPOST' }, { click: 'Edit > Reverse' }, { click: 'Yes' });
  expect(sap.questions[1]).toMatch(/Popup .*Reverse the last document\?"$/m);
  expect(sap.questions[1]).not.toContain('cannot be read');
});

test("a customer list's line that says Post asks, and a document's number does not", async () => {
  const lines = ['4711', 'Post'].map((text, row) => part(`lbl[1,${row}]`, text));
  const scene = { transaction: 'ZLIST', program: 'SAPMSSY0', screen: 120 };
  const sap = await startScene([mainWindow(lines)], scene, { person: declines });
  const asked = [];
  for (const click of ['lbl[1,0]', 'lbl[1,1]']) {
    await sap.act({ click: `wnd[0]/usr/${click}` });
    asked.push(sap.questions.length);
  }
  expect(asked).toEqual([0, 1]);
});
