import fc from 'fast-check';
import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { FileError } from '../../src/files/errors.ts';
import { importScript } from '../../src/flows/import/index.ts';
import { steps as schema } from '../../src/sap/steps/schema.ts';
import { changeDescription, recording, script, start } from './recordings.ts';

const imported = (...lines: string[]) => importScript(Buffer.from(script(...lines)));
const gaps = (...lines: string[]) => imported(...lines).unread.flatMap(({ isGap, line }) => (isGap ? line : []));
const seeded = { seed: 13, numRuns: 400 };
const FIELD = 'wnd[0]/usr/txtA-B';

test('a recording becomes steps with technical names, without its noise', () => {
  expect(importScript(recording(...changeDescription('"0010"', '"Größe 5"" 東"')))).toEqual({
    steps: [
      { transaction: 'MM02' },
      { set: { 'RMMG1-MATNR': '0010' } },
      { key: 'Enter' },
      { expect: { popup: true, present: 'wnd[1]' } },
      { key: 'Enter' },
      { set: { 'MAKT-MAKTX': 'Größe 5" 東' } },
      { key: 'Save' },
    ],
    unread: [],
    placeholders: [],
    byPosition: [],
  });
});

test('a code page is never guessed, and matters only in values', () => {
  const bytes = encode(script("' Größe", `${FIELD} text = "Müller"`), 'windows-1252');
  expect(importScript(bytes).unread).toMatchObject([
    { line: 2, isGap: true, reason: expect.stringMatching(/encoding/) },
  ]);
  expect(importScript(bytes, 'windows-1252').steps).toEqual([{ set: { 'A-B': 'Müller' } }]);
});

test('reads what editors add: comments, continued and joined lines, constants, With and aliases', () => {
  const { steps, unread } = imported(
    'Option Explicit : Dim f : Const PLANT = "10" : Rem a: b',
    'Set f = Session.FindById("/app/con[0]/ses[0]/wnd[0]/usr/ctxtWERKS")',
    `f.Text = PLANT & _\n  0 & "'0" ' why`,
    'With session.findById("wnd[0]")',
    '.findById("usr/cntlNOTE/shell").text = "a" + vbCr + "b"',
    'Call .sendVKey(8)',
    'End With',
    'WScript.Sleep 500',
    'Beep',
  );
  expect(steps).toEqual([
    { set: { WERKS: "100'0", 'wnd[0]/usr/cntlNOTE/shell': 'a\nb' } },
    { expect: { popup: false } },
    { key: 'F8' },
  ]);
  expect(unread).toMatchObject([{ line: 10, text: 'Beep', isGap: true, after: 3 }]);
});

test('each computed value gets a placeholder of its own', () => {
  const { steps, placeholders, unread } = imported(
    'x = InputBox("First")',
    'wnd[0]/usr/txtA text = x',
    'wnd[0]/usr/txtB text = X',
    'x = InputBox("Second")',
    'wnd[0]/usr/txtC text = x',
    'wnd[0]/usr/txtD text = 1 + 2',
    'y = "a"',
    'If z Then y = "b"',
    'wnd[0]/usr/txtE text = y',
  );
  expect(steps).toEqual([{ set: { A: '{{x}}', B: '{{x}}', C: '{{x 2}}', D: '{{D}}', E: '{{y}}' } }]);
  expect(placeholders).toEqual(['x', 'x 2', 'D', 'y']);
  expect(unread.map(({ line }) => line)).toEqual([1, 4, 8]);
});

test('what may not run is never made to run', () => {
  const save = script('wnd[0]/tbar[0]/btn[11] press');
  const lines = [
    `If ok Then MsgBox "a" : ${save}`,
    'If ok Then',
    save,
    'Else',
    save,
    'End If',
    'Sub S',
    save,
    'End Sub',
  ];
  expect(imported(...lines).steps).toEqual([]);
  expect(gaps(...lines)).toEqual([1, 3, 5, 8]);
  expect(gaps('For i = 1 To 9', save, 'Next', 'MsgBox "Done"')).toEqual([1]);
});

test.each([
  'wnd[0] sendVKey 500',
  'wnd[0] sendVKey n',
  'wnd[0] close',
  'wnd[0]/usr/shell changeCheckbox "1","BOX",true',
  'wnd[0]/usr/shell selectedRows = "0-99999999999"',
  'wnd[0]/usr/shell setCurrentCell -5,"A"',
  `${FIELD} text = "{{Price}}"`,
  `${FIELD} text = "unclosed`,
  `${FIELD} text = session.findById("wnd[0]/sbar").text`,
  'other.findById("wnd[0]").sendVKey 0',
  'session.findById("wnd[0]/usr/txtA[0," & i & "]").text = "x"',
  'CreateObject("WScript.Shell").SendKeys "{ENTER}"',
])('reports %s as a gap', (line) => {
  expect(gaps('wnd[0] maximize', line)).toEqual([2]);
  expect(imported('wnd[0] maximize', line).steps).toEqual([]);
});

test('no password is kept, in steps or in the report', () => {
  const result = imported(
    'secret = "hunter2"',
    'pin = Trim(99887766)',
    'wnd[0]/usr/txtRSYST-BNAME text = "DEMO"',
    'wnd[0]/usr/pwdRSYST-BCODE text = secret',
    'wnd[0] sendVKey 0',
    ...start('su01'),
    `wnd[1]/usr/pwdG_NEW text = "hunter2" ' was hunter1`,
    'If x Then session.findById("wnd[1]/usr/pwdG_NEW").text = "hunter2"',
  );
  expect(JSON.stringify(result)).not.toMatch(/hunter|9988/);
  expect(result.steps).toEqual([{ transaction: 'su01' }]);
  expect(result.unread.filter(({ isGap }) => isGap).map(({ line }) => line)).toEqual([8, 9]);
});

test('a code starts a transaction only where SAP would start one', () => {
  const codes = ['mm03', 'back', '/n', 'va03', '/n/SCWM/MON', '/omm03', '/nex'];
  expect(imported(...codes.flatMap(start)).steps.filter((step) => !step.expect)).toEqual([
    { transaction: 'mm03' },
    { set: { 'wnd[0]/tbar[0]/okcd': 'back' } },
    { key: 'Enter' },
    { transaction: '/n' },
    { transaction: 'va03' },
    { transaction: '/n/SCWM/MON' },
  ]);
  expect(gaps(...codes.flatMap(start))).toEqual([12]);
});

test('the cursor is kept where it picks something, and namesakes keep their IDs', () => {
  const cell = 'wnd[0]/usr/tblT/txtA[1,2]';
  const [first, second] = ['wnd[0]/usr/subX:P:0001/txtA', 'wnd[0]/usr/subY:P:0002/txtA'];
  const { steps, byPosition } = imported(
    `${first} text = "1"`,
    `${second} text = "2"`,
    `${FIELD} setFocus`,
    'wnd[0] sendVKey 4',
    `${cell} setFocus`,
    'wnd[0]/usr/btnDELETE press',
  );
  expect(steps).toEqual([
    { set: { [first]: '1', [second]: '2' } },
    { key: 'F4', on: 'A-B' },
    { click: 'btnDELETE', on: cell },
  ]);
  expect(byPosition).toEqual([3]);
});

test('refuses what is not text', () => {
  expect(() => importScript(Buffer.from('a\0b\0'))).toThrow('not a text file');
});

test('long lines and values that double are got through', () => {
  const doubling = ['a = "ab"', ...Array(100).fill('a = a & a'), `${FIELD} text = a`];
  expect(imported(...doubling).placeholders).toEqual(['a']);
  expect(gaps(`${FIELD} text = "${'x'.repeat(1e6)}"`, '('.repeat(1e5))).toEqual([1, 2]);
});

test('any text comes back as it was typed', () =>
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      fc.pre(!/\{\{|\uFFFD/.test(text));
      const { steps } = importScript(recording(`${FIELD} text = "${text.replaceAll('"', '""')}"`));
      expect(steps).toEqual([{ set: { 'A-B': text } }]);
    }),
    seeded,
  ));

test('a mangled script gives valid steps or a clear refusal, and a stray line is always reported', () => {
  const sound = script(
    ...changeDescription('"MAT-001"', 'text'),
    'wnd[0]/usr/shell modifyCell 1,"MENGE","5"',
    'wnd[0]/usr/shell selectedRows = "1,3-4"',
    'wnd[0]/usr/tblT getAbsoluteRow(3).selected = true',
  );
  const pieces = [
    '"',
    '(',
    ')',
    '.',
    ',',
    '=',
    '-',
    ':',
    ' _\n',
    '\n',
    "'",
    '&',
    '',
    ' If ',
    'constructor',
    '__proto__',
  ];
  const edit = fc.tuple(fc.nat(sound.length), fc.nat(12), fc.oneof(fc.constantFrom(...pieces), fc.string()));
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
      const text = edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), sound);
      const { steps, unread } = importScript(Buffer.from(`${text}\n\nStray`));
      if (steps.length > 0) schema.parse(steps);
      expect(unread.at(-1)).toMatchObject({ text: 'Stray', isGap: true });
    }),
    seeded,
  );
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) => {
      try {
        expect(importScript(Buffer.from(bytes)).steps).toEqual([]);
      } catch (error) {
        expect(error).toBeInstanceOf(FileError);
      }
    }),
    seeded,
  );
});
