// SAP's own export of a list to a local file.
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Key } from '../server/keys.ts';
import type { Command, Dynpro, Values } from '../server/screen.ts';
import { message, Refusal, type Text } from '../server/text.ts';
import type { Alv } from './alv.ts';
import { area, subscreen } from './containers.ts';
import { checked, text } from './dictionary.ts';
import { encode, FORMATS } from './export-formats.ts';
import { form, radios } from './fields.ts';
import { cancelPopup, popupCommands } from './popups.ts';
import { hitList } from './value-help.ts';

const TITLE: Text = ['Save list in file...', 'Liste sichern in Datei...', '一覧をファイルに保存...'];
const FORMAT_NAMES: Text[] = [
  ['Unconverted', 'unkonvertiert', '無変換'],
  ['Text with Tabs', 'Text mit Tabulatoren', 'タブ付きテキスト'],
  ['Rich text format', 'Rich Text Format', 'リッチテキスト形式'],
  ['HTML Format', 'HTML Format', 'HTML 形式'],
  ['In the clipboard', 'In die Zwischenablage', 'クリップボード'],
];
const DIRECTORY: Text = ['Directory', 'Verzeichnis', 'ディレクトリ'];
const FILE_NAME: Text = ['File Name', 'Dateiname', 'ファイル名'];
const FIELDS = [
  text('DY_PATH', DIRECTORY, 255, { help: hitList(DIRECTORY, [[tmpdir(), '']]) }),
  text('DY_FILENAME', FILE_NAME, 255, { help: hitList(FILE_NAME, [['export.txt', '']]), required: true }),
  checked('DY_FILE_ENCODING', ['Encoding', 'Kodierung', 'エンコーディング'], 4, [
    ['1160', 'Windows-1252'],
    ['4103', 'UTF-16LE'],
    ['4110', 'UTF-8'],
  ]),
];
const TRUNCATED_TO = 0.6;

const notAuthorised = message('E013(PC)', [
  'You are not authorized to download lists',
  'Sie haben keine Berechtigung zum Download von Listen',
  '一覧をダウンロードする権限がありません',
]);
const exists = message('E011(FES)', [
  'File &1 already exists',
  'Datei &1 existiert bereits',
  'ファイル &1 はすでに存在します',
]);
const notWritten = message('E012(FES)', [
  'Access to &1 denied',
  'Zugriff auf &1 verweigert',
  '&1 へのアクセスが拒否されました',
]);
const transmitted = message('S028(FES)', ['&1 bytes transmitted', '&1 Bytes übertragen', '&1 バイトが転送されました']);
const copied = message('S029(FES)', [
  'The list was copied to the clipboard',
  'Die Liste wurde in die Zwischenablage gestellt',
  '一覧がクリップボードにコピーされました',
]);

function fileDialog(alv: Alv, format: (alv: Alv) => string[]): Dynpro {
  const { dialog } = alv;
  const values: Values = { DY_PATH: tmpdir() };
  const write = (flag: string): void => {
    const path = join(values.DY_PATH ?? '', values.DY_FILENAME ?? '');
    const lines = format(alv);
    // A file that is cut short ends at a line's end, and SAP reports success all the same.
    const kept =
      dialog.options.export === 'truncated' ? lines.slice(0, Math.floor(lines.length * TRUNCATED_TO)) : lines;
    const bytes = encode(`${kept.join('\r\n')}\r\n`, values.DY_FILE_ENCODING ?? '');
    try {
      writeFileSync(path, bytes, { flag });
    } catch (error) {
      throw new Refusal(((error as NodeJS.ErrnoException).code === 'EEXIST' ? exists : notWritten)(path));
    }
    dialog.leave();
    dialog.message = transmitted(String(bytes.length));
  };
  const writing = (code: string, key: number, text: Text, flag: string): Command => ({
    code,
    key,
    text,
    button: 'text',
    run: () => write(flag),
  });
  return () => ({
    program: 'SAPLSFES',
    number: 200,
    title: TITLE,
    popup: { width: 90, height: 4 },
    commands: [
      writing('GEN', Key.enter, ['Generate', 'Erzeugen', '生成'], 'wx'),
      writing('REPL', Key.save, ['Replace', 'Ersetzen', '置換'], 'w'),
      writing('APP', 7, ['Extend', 'Erweitern', '拡張'], 'a'),
      cancelPopup(dialog),
    ],
    body: form(FIELDS, values),
  });
}

export function exportToFile(alv: Alv): void {
  const { dialog } = alv;
  const choices = Object.fromEntries(FORMAT_NAMES.map((name, row) => [`SPOPLI-SELFLAG[${row},0]`, name]));
  const values: Values = { format: 'SPOPLI-SELFLAG[0,0]' };
  const proceed = (): void => {
    dialog.leave();
    if (dialog.options.export === 'denied') throw new Refusal(notAuthorised());
    const format = FORMATS[Object.keys(choices).indexOf(values.format ?? '')];
    if (format) dialog.call(fileDialog(alv, format));
    else dialog.message = copied();
  };
  const at = area(0, 5, 38);
  dialog.call(() => ({
    program: 'SAPLSPO5',
    number: 110,
    title: TITLE,
    popup: { width: 40, height: 6 },
    commands: popupCommands(dialog, proceed),
    body: subscreen(
      'SUBSCREEN_STEPLOOP:SAPLSPO5:0150',
      at,
      subscreen(':SAPLSPO5:0150', at, radios('format', choices, values, at)),
    ),
  }));
}
