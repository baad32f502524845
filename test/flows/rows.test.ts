import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { SheetCell } from '../../src/files/sheet/index.ts';
import type { SheetNotation } from '../../src/flows/cells.ts';
import { dataOfRecords } from '../../src/flows/data.ts';
import { documentsOf } from '../../src/flows/documents.ts';
import { parseFlow } from '../../src/flows/flow.ts';
import { row, text, workbook } from '../files/sheet/samples.ts';
import { RECEIVE, RENAME, renames, startWithFlow, writeWorkbook } from '../support/flows.ts';
import { ENTER } from '../support/steps.ts';

const flowOf = (draft: object) => parseFlow({ version: 1, name: 'f', ...draft });
const LATER = [{ transaction: 'X' }, { set: { K: '{{K}}' } }, ENTER];

/** What goes into a field for each cell of a column. */
function typed(cells: (string | SheetCell)[], value: unknown = '{{C}}', notation: SheetNotation = {}) {
  const rows = cells.map((cell, index) => ({
    number: index + 2,
    cells: {
      K: { type: 'text', text: 'k' } as const,
      C: typeof cell === 'string' ? ({ type: 'text', text: cell } as const) : cell,
    },
  }));
  const documents = documentsOf(flowOf({ steps: [...LATER, { set: { F: value } }] }), { rows, notation });
  return documents.map(({ steps }) => steps[LATER.length]?.set?.F);
}
const number = (decimal: string, shown = decimal) => ({ type: 'number', decimal, shown }) as const;
const date = (date: string) => ({ type: 'date', date }) as const;
const amounts = (...decimals: string[]) => decimals.map((decimal) => ({ decimal }));

describe('cells', () => {
  test.each<[string, Parameters<typeof typed>, unknown[]]>([
    [
      'keys keep their zeros',
      [['0010', number('10', '0000010'), number('1', 'MAT-001')]],
      ['0010', '0000010', 'MAT-001'],
    ],
    ['a number is not what its format rounds it to', [[number('1234.567', '$1,234.57')]], amounts('1234.567')],
    ['one amount settles its column', [['1.500', '2,25', '7']], amounts('1500', '2.25', '7')],
    ['a whole number that a script wrote with a point', [['1000.0', '20.0']], amounts('1000', '20')],
    ['a declared notation', [['1.500'], '{{C}}', { decimal: '1,234.56' }], amounts('1.500')],
    ['one date settles its column', [['3/4/2027', '25/4/2027']], [{ date: '2027-04-03' }, { date: '2027-04-25' }]],
    ['a declared date format', [['03/04/2027'], '{{C}}', { date: 'MM/DD/YYYY' }], [{ date: '2027-03-04' }]],
    ['dates and text', [[date('2027-03-14'), '25/04/2027']], [{ date: '2027-03-14' }, { date: '2027-04-25' }]],
    ['a storage bin is no date', [['01-02-03']], ['01-02-03']],
    ['declared text', [['1.10', number('1.5', '1.50')], { text: '{{C}}' }], ['1.10', '1.50']],
    ['a checkbox', [['X', 'no', '<clear>', number('1')], { checkbox: '{{C}}' }], [true, false, false, true]],
    ['a blank is left alone', [[{ type: 'blank' }, '<clear>']], [undefined, '']],
    ['a value is never a placeholder', [['{{C}} $& 1.5'], 'Ref {{ C }}'], ['Ref {{C}} $& 1.5']],
  ])('%s', (_, given, values) => expect(typed(...given)).toEqual(values));

  test.each<[Parameters<typeof typed>, string]>([
    [[['1.500']], 'can be 1500 or 1.500'],
    [[['03/04/2027']], 'can be 2027-03-04 or 2027-04-03'],
    [[['03/04/27']], 'four-digit year'],
    [[['1,5', '2.5']], 'Row 3, C: "2.5" is not an amount'],
    [[['1.5', 'n/a']], '{"text": "{{C}}"}'],
    [[['100.200.300']], 'a code or an amount'],
    [[['0010', '1.5']], 'a code or an amount'],
    [[[number('5', '05.00')]], 'a code or an amount'],
    [[['.500']], 'is not an amount'],
    [[['31.02.2027']], 'is not a date'],
    [[[number('0.19', '19%')]], 'is stored as 0.19'],
    [[[{ type: 'date', date: '2027-01-04', time: '10:00:00' }]], 'has a time too'],
    [[['4,00638E+12']], 'has cut short'],
    [[[date('2027-03-04'), '25/04/2027']], 'day and month swapped'],
    [[['maybe'], { checkbox: '{{C}}' }], 'neither yes nor no'],
    [[[{ type: 'blank' }], ['a', '{{C}}']], 'blank in a selection'],
  ])('refuses %j', (given, problem) => expect(() => typed(...given)).toThrow(problem));

  test('an amount written as text is read as it was meant, or refused', () => {
    const amount = fc.tuple(fc.integer({ min: -99_999_999, max: 99_999_999 }), fc.integer({ min: 0, max: 3 }));
    const property = fc.property(
      fc.array(amount, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('en-US', 'de-DE'),
      fc.boolean(),
      (list, locale, useGrouping) => {
        const values = list.map(([digits, places]) => digits / 10 ** places);
        const texts = values.map((value) => value.toLocaleString(locale, { useGrouping }));
        const read = () => typed(texts).map((value) => Number((value as { decimal?: string }).decimal ?? value));
        try {
          return read().every((value, index) => value === values[index]);
        } catch (error) {
          return String(error).includes('can be');
        }
      },
    );
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

describe('rows', () => {
  const documents = (draft: object, records: Record<string, string>[]) =>
    documentsOf(flowOf(draft), dataOfRecords(flowOf(draft), records));
  const line = { Note: 'A', Material: 'M', Quantity: '1', Plant: '1' };
  const withText = { ...RECEIVE, steps: [...RECEIVE.steps, { set: { BKTXT: '{{Text}}' } }] };

  test.each<[object, Record<string, string>[], string]>([
    [{ steps: RENAME.steps }, [{ Material: '', Description: 'x' }], 'blank on the first screen'],
    [{ steps: [{ transaction: 'ME22N' }, { key: 'Shift+F5' }, { set: { A: '{{A}}' } }] }, [{ A: '' }], 'first screen'],
    [{ ...RENAME, key: 'Description' }, [{ Material: 'M', Description: '' }], 'blank in a key'],
    [{ steps: [...LATER, { row: { where: { A: '{{A}}' } } }] }, [{ K: 'k', A: '' }], 'blank in a "where"'],
    [{ steps: [{ set: { VIEW: 'V' } }, ENTER, { set: { A: '{{A}}' } }] }, [{ A: '' }], 'first screen'],
    [RECEIVE, [line, { ...line, Note: 'a' }], 'are one document, but differ in Note'],
    [RECEIVE, [{ ...line, Note: '' }], 'belongs to no document'],
    [
      withText,
      [
        { ...line, Text: 'a' },
        { ...line, Text: 'b' },
      ],
      'Rows 1 and 2 are one document, but differ in Text',
    ],
    [RENAME, [{ Material: 'M' }], 'no value for "Description"'],
  ])('are refused, case %#', (draft, records, problem) => expect(() => documents(draft, records)).toThrow(problem));

  test('a later line may leave a header value blank', () => {
    const [document] = documents(withText, [
      { ...line, Text: 'a' },
      { ...line, Text: '' },
    ]);
    expect(document?.steps.at(-1)).toEqual({ set: { BKTXT: 'a' } });
    expect(document?.steps[2]?.append?.rows).toHaveLength(2);
  });

  test('a password is typed, and shown nowhere', () => {
    const [document] = documents({ steps: [{ set: { 'RSYST-BCODE': '{{Code}}' } }] }, [{ Code: '1.50' }]);
    expect(document?.steps).toEqual([{ set: { 'RSYST-BCODE': '1.50' } }]);
    expect(JSON.stringify([document?.lines, document?.label])).not.toContain('1.50');
  });

  test("a column's name is one line", () => {
    const [document] = documents({ steps: [{ set: { F: '{{Net\nprice}}' } }] }, [{ 'Net price': 'x' }]);
    expect(document?.lines[0]?.values).toEqual({ 'Net price': 'x' });
  });

  test('a blank leaves the field alone in SAP, and <clear> empties it', async () => {
    const steps = RENAME.steps.toSpliced(4, 1, { set: { Description: '{{Description}}', 'MARA-BISMT': '{{Old}}' } });
    const { run, log, questions } = await startWithFlow({ ...RENAME, steps });
    const rows = [
      ['MAT-001', 'a', ''],
      ['MAT-002', 'b', ''],
      ['MAT-003', '', '<clear>'],
      ['MAT-004', 'd', ''],
    ];
    await run([['Material', 'Description', 'Old'], ...rows]);
    const written = log().actions.filter(({ id }) => /MAKTX|BISMT/.test(id));
    expect(written.map(({ id, args }) => `${id.slice(-5)}=${args[0]}`)).toEqual([
      'MAKTX=a',
      'MAKTX=b',
      'BISMT=',
      'MAKTX=d',
    ]);
    expect(questions[0]).toMatch(/empty their field:\n {2}Old: 1 row\n[^]*Row 4: Material "MAT-003", Old "<clear>"/);
  });

  test('under a title, with a formatted code and a hidden row, reach SAP as they are shown', async () => {
    const { call, log, questions } = await startWithFlow(RECEIVE);
    const item = (note: string, hidden = 0) =>
      `<row hidden="${hidden}">${text(note)}${text('MAT-001')}<c><v>5</v></c><c s="1"><v>10</v></c></row>`;
    const head = row('Receipts in January') + row('Note', 'Material', 'Quantity', 'Plant');
    const data = workbook(head + item('007') + item('008', 1), { formats: [0, '0000'] });
    const run = (sheet?: object) => call('sap_flow', { action: 'run', name: 'receive', data, sheet });
    expect((await run()).text).toContain('hidden or filtered rows: 4');
    const { text: answer } = await run({ hidden: 'skip' });
    for (const said of [answer, questions[0]]) expect(said).toContain('Hidden rows left out: 4.');
    const written = log().actions.flatMap(({ member, args }) => (member === 'Text' ? args : []));
    expect(written).toEqual(['007', 'MAT-001', '5', '0010']);
  });

  test('are all validated before SAP is touched', async () => {
    const { run, log } = await startWithFlow(RENAME);
    const { text, isError } = await run([...renames([1, 2]), ['', 'x'], ['', 'y']]);
    expect(text).toMatch(/Row 4, Material: it is blank[^]*Row 5, Material/);
    expect([isError, log().calls]).toEqual([true, []]);
  });

  test("go in in the SAP user's notation", async () => {
    const steps = [RECEIVE.steps[0], { set: { 'Posting Date': '{{Date}}' } }, ...RECEIVE.steps.slice(1)] as object[];
    const { call, folder, log } = await startWithFlow(
      { ...RECEIVE, steps },
      { flags: ['--decimal-notation', '1.234,56'] },
    );
    const data = await writeWorkbook(folder, [
      ['Note', 'Date', 'Material', 'Quantity', 'Plant'],
      ['A', { date: '2027-01-02' }, 'MAT-001', { decimal: '1234.5' }, '0010'],
    ]);
    expect((await call('sap_flow', { action: 'run', name: 'receive', data, sheet: 'Data' })).text).toContain('1 done');
    expect(log().actions.flatMap(({ args }) => args)).toEqual(expect.arrayContaining(['02.01.2027', '1234,5', '0010']));
  });
});
