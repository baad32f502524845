import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect } from 'vitest';
import { FileError } from '../../../src/files/errors.ts';
import { readSheet, type Sheet } from '../../../src/files/sheet/index.ts';
import { scratchFolder } from '../../support/server.ts';

export const columns = ['Material', 'Plant'];

export function saved(name: string, content: string | Uint8Array) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Each row as its number and its cells' first values. */
export const plain = ({ rows }: Sheet) =>
  rows.map(({ number, cells }) => [number, ...Object.values(cells).map((cell) => Object.values(cell)[1] ?? null)]);

export async function refusal(path: string, options = {}) {
  const error = await readSheet(path, { columns, ...options }).catch((error) => error);
  expect(error).toBeInstanceOf(FileError);
  return error.message;
}

export const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
export const row = (...values: string[]) => `<row>${values.map(text).join('')}</row>`;
export const HEADER = row(...columns);

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const relations = (...targets: string[][]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([kind, target], id) => `<Relationship Id="r${id}" Type="${OFFICE}/${kind}" Target="${target}"/>`)
    .join('')}</Relationships>`;

const CONTENT_TYPES = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
</Types>`;

interface Book {
  /** By style: a built-in format's number, or a code. */
  formats?: (number | string)[];
  strings?: string;
  properties?: string;
  afterRows?: string;
  /** Alters each part. */
  edit?: (xml: string) => string;
  /** Of compression. */
  level?: 0 | 1;
}

/** A workbook from its worksheets' rows in XML, for forms that only other programs write. */
export function workbook(rows: string | Record<string, string>, book: Book = {}) {
  const { formats = [0], strings = '', properties = '', afterRows = '', edit = (xml) => xml, level = 0 } = book;
  const sheets = Object.entries(typeof rows === 'string' ? { Data: rows } : rows);
  const root = (name: string, content: string) =>
    `<${name} xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${OFFICE}">${content}</${name}>`;
  const codes = formats.map((code, at) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>` : '',
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'string' ? 164 + at : code}"/>`);
  const list = sheets.map(([name], id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`);
  const parts = {
    '[Content_Types].xml': CONTENT_TYPES,
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': root('workbook', `${properties}<sheets>${list.join('')}</sheets>`),
    'xl/_rels/workbook.xml.rels': relations(
      ...sheets.map((_, id) => ['worksheet', `/xl/worksheets/${id}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
    ),
    'xl/styles.xml': root('styleSheet', `<numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs>`),
    'xl/sharedStrings.xml': root('sst', strings),
    ...Object.fromEntries(
      sheets.map(([, xml], id) => [
        `xl/worksheets/${id}.xml`,
        root('worksheet', `<sheetData>${xml}</sheetData>${afterRows}`),
      ]),
    ),
  };
  const entries = Object.entries(parts).map(([name, xml]) => [name, Buffer.from(edit(xml))]);
  return saved('data.xlsx', zipSync(Object.fromEntries(entries), { level }));
}
