// Files past each limit, with what the refusal says. Each is made only when its turn comes.
import { truncateSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { row, saved, text, workbook } from '../files/sheet/samples.ts';
import { script } from './recordings.ts';

type Case = [name: string, cause: string, make: () => string];

const MB = 2 ** 20;
const HEADER = row('Material', 'Description');
const csv = (rows: string) => saved('a.csv', `Material,Description\n${rows}`);
const vbs = (lines: string) => saved('a.vbs', lines);
const packed = (rows: Parameters<typeof workbook>[0], book = {}) => workbook(rows, { ...book, level: 1 });
const filled = (piece: string, megabytes: number) => piece.repeat((megabytes * MB) / piece.length);
const shared = (length: number) => ({ strings: `<si><t>東${'x'.repeat(length)}</t></si>` });
const FIRST_TEXT = '<c t="s"><v>0</v></c>';
const before = (end: string, xml: string) => ({ edit: (part: string) => part.replace(end, xml + end) });

function sized(path: string, megabytes: number) {
  truncateSync(path, megabytes * MB);
  return path;
}

function claiming(size: number) {
  const bytes = Buffer.from(zipSync({ '_rels/.rels': strToU8(`<a>${' '.repeat(1e6)}</a>`) }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return saved('a.xlsx', bytes);
}

function parts(count: number) {
  return saved('a.xlsx', zipSync(Object.fromEntries(Array.from({ length: count }, (_, at) => [at, strToU8('')]))));
}

export const JUST_PAST: Case[] = [
  ['file size', 'larger than 50 MB', () => sized(csv(''), 51)],
  ['CSV rows', 'more than 50,000 rows', () => csv('A,1\n'.repeat(50_001))],
  ['CSV columns', 'more than 16,384 columns', () => csv(','.repeat(16_384))],
  ['CSV row length', 'more than 1,000,000 characters', () => csv(`A,${'x'.repeat(1_000_002)}`)],
  ['no header', 'no column "Material"', () => saved('a.csv', `${'a,b\n'.repeat(100)}Material,Description`)],
  ['zip bomb', 'unpacks to more than 250 MB', () => claiming(2 ** 30)],
  ['zip bomb that hides its size', 'too many bytes', () => claiming(100)],
  ['parts', 'more than 10,000 parts', () => parts(10_001)],
  ['nesting', 'nested more than 100', () => workbook('<a>'.repeat(200))],
  [
    'rows',
    'more than 50,000 rows',
    () => workbook(HEADER + '<row><c><v>1</v></c><c><v>1</v></c></row>'.repeat(50_001)),
  ],
  ['columns', 'more than 16,384 columns', () => workbook(`<row>${'<c/>'.repeat(16_385)}</row>`)],
  [
    'dimensions',
    'past row 1,048,576',
    () =>
      workbook(HEADER + row('A', '1').replace('<row', '<row r="9000000000000"'), {
        afterRows: '<mergeCells><mergeCell ref="A2:A9000000000000"/></mergeCells>',
      }),
  ],
  [
    'row length',
    'more than 1,000,000 characters',
    () => workbook(`<row>${FIRST_TEXT.repeat(9000)}</row>`, shared(32_000)),
  ],
  [
    'text in the wanted columns',
    'more than 60,000,000 characters',
    () => workbook(HEADER + `<row>${FIRST_TEXT}${FIRST_TEXT}</row>`.repeat(9000), shared(32_000)),
  ],
  ['styles', 'more than 100,000 styles', () => workbook(HEADER, before('</cellXfs>', '<xf/>'.repeat(100_001)))],
  ['script size', 'larger than 2 MB', () => sized(vbs(''), 3)],
  ['statements', 'more than 5000 statements', () => vbs('x\n'.repeat(5001))],
  ['blocks', 'nested too deeply at line 101', () => vbs('Do\n'.repeat(200))],
  ['steps', 'line 501 it has more than the 500 steps', () => vbs(script(...Array(501).fill('wnd[0]/usr/btnA press')))],
];

/** As large as the other limits let them be. */
export const FAR_PAST: Case[] = [
  ['CSV of rows', 'more than 50,000 rows', () => csv(filled('東,1\n', 30))],
  ['CSV of separators', 'more than 1,000,000 characters', () => csv('A,1\n'.repeat(400) + filled(',', 49))],
  ['CSV of empty rows', 'past row 1,048,576', () => csv(filled(',\n', 49))],
  ['CSV of one open quote', 'more than 1,000,000 characters', () => csv(`"東${filled('x', 49)}`)],
  ['CSV of wide rows', 'more than 50,000 rows', () => csv(`東,${'x'.repeat(1000)}\n`.repeat(50_001))],
  ['one cell', 'more than 1,000,000 characters', () => packed(row(`東${filled('x', 240)}`))],
  ['one attribute', 'more than 1,000,000 characters', () => packed(`<row a="東${filled('x', 240)}"/>`)],
  [
    'one shared text in pieces',
    'more than 1,000,000 characters',
    () => packed(HEADER, { strings: `<si>${filled('<t>xy</t>', 240)}</si>` }),
  ],
  ['empty shared texts', 'more than 5,000,000 texts', () => packed(HEADER, { strings: filled('<si/>', 240) })],
  [
    'long shared texts, then rows',
    'more than 50,000 rows',
    () =>
      packed(HEADER + row('A', '1').repeat(50_001), { strings: filled(`<si><t>東${'x'.repeat(200)}</t></si>`, 230) }),
  ],
  [
    'one shared text in other columns',
    'unpacks to more than 250 MB',
    () => packed(HEADER + `<row>${text('A')}<c/>${FIRST_TEXT.repeat(30)}</row>`.repeat(50_000), shared(32_000)),
  ],
  [
    'wide rows',
    'more than 50,000 rows',
    () =>
      packed(
        HEADER + row('東京 Material 0001', 'Description of it', ...Array(20).fill('x'.repeat(150))).repeat(50_001),
      ),
  ],
  [
    'rows that end in the last column',
    'more than 50,000 rows',
    () => packed(HEADER + `<row>${text('A')}${text('B')}<c r="XFD1"><v>1</v></c></row>`.repeat(50_001)),
  ],
  ['empty rows', 'past row 1,048,576', () => packed(HEADER + filled('<row><c r="XFD1"/></row>', 240))],
  ['relations', 'more than 10,000 parts', () => packed(HEADER, before('</Relationships>', filled('<a/>', 40)))],
  [
    'one part as many worksheets',
    'damaged',
    () => packed(filled('<row/>', 5), before('</sheets>', '<sheet name="A" r:id="r0"/>'.repeat(9000))),
  ],
  ['script of statements', 'more than 5000 statements', () => vbs(filled('x:', 2))],
  ['script of one line', 'Not saved', () => vbs(filled('(', 2))],
  ['script of one text', 'Not saved', () => vbs(`"${filled('x', 1.99)}`)],
];
