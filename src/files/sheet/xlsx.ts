import { FileError } from '../errors.ts';
import { parseAddress } from './address.ts';
import { Archive, type Attributes, isOn, type XmlVisitor } from './archive.ts';
import { keyOf } from './header.ts';
import {
  BLANK,
  checkExtent,
  checkLength,
  errorCell,
  isFilled,
  listed,
  quoted,
  type RawCell,
  type RawRow,
  textCell,
} from './model.ts';
import { isoCell, numberCell, numberFormat } from './numbers.ts';
import type { Records } from './records.ts';
import { isStringText, unescaped } from './strings.ts';
import { readWorkbook, type Workbook } from './workbook.ts';

const GENERAL = numberFormat('General');
/** A sum down one column, or over a column of an Excel table. */
const COLUMN_SUM = /^(?:SUM\(\$?([A-Z]+)\$?\d+:\$?\1\$?(\d+)\)|SUBTOTAL\(10?9,.*\))$/;

type Worksheet = Workbook['worksheets'][number];

interface StoredCell {
  attributes: Attributes;
  value?: string;
  formula?: string;
}

/** Gives the name of the worksheet that was read. */
export async function readXlsx(bytes: Buffer, wanted: string | undefined, records: Records): Promise<string> {
  try {
    const archive = await Archive.open(bytes);
    const workbook = await readWorkbook(archive);
    const { name, part } = wanted === undefined ? await onlyFilled(archive, workbook) : named(workbook, wanted);
    const onMerged = (range: string): void => records.addMerged(range);
    await archive.read(
      part,
      rowReader(workbook, (row) => records.add(row), onMerged),
    );
    return name;
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError(`The workbook is damaged (${(error as Error).message}). Open it and save it again.`);
  }
}

function named({ worksheets }: Workbook, wanted: string): Worksheet {
  const found =
    worksheets.find(({ name }) => name === wanted) ?? worksheets.find(({ name }) => keyOf(name) === keyOf(wanted));
  if (!found) throw new FileError(`It has no worksheet ${quoted(wanted)}, only ${namesOf(worksheets)}.`);
  return found;
}

async function onlyFilled(archive: Archive, workbook: Workbook): Promise<Worksheet> {
  const filled: Worksheet[] = [];
  for (const worksheet of workbook.worksheets) {
    let found = false;
    const reader = rowReader(workbook, () => (found = true));
    const close = (name: string): void => (found ? undefined : reader.close?.(name));
    await archive.read(worksheet.part, { ...reader, close, hasEnough: () => found });
    if (found) filled.push(worksheet);
  }
  const [only, other] = filled;
  if (!only) throw new FileError('It is empty.');
  if (other) throw new FileError(`It has data in several worksheets: ${namesOf(filled)}. Set sheet to one of them.`);
  return only;
}

function namesOf(worksheets: Worksheet[]): string {
  const names = worksheets.map(({ name, hidden }) => quoted(name) + (hidden ? ' (hidden)' : ''));
  return listed(names, ', ', 40);
}

/** Passes on the rows that hold anything. */
function rowReader(workbook: Workbook, onRow: (row: RawRow) => void, onMerged?: (range: string) => void): XmlVisitor {
  let row: RawRow = { number: 0, cells: [] };
  let cell: StoredCell = { attributes: {} };
  // A row or cell without an address follows the one before.
  let column = -1;
  let characters = 0;
  return {
    open(name, attributes, path) {
      if (name === 'row' && path.at(-2) === 'sheetData') {
        const hidden = isOn(attributes.hidden) || Number(attributes.ht) === 0;
        row = { number: Number(attributes.r ?? row.number + 1), cells: [], hidden };
        [column, characters] = [-1, 0];
        checkExtent(row.number, 0);
      } else if (name === 'c') {
        cell = { attributes };
        column = attributes.r ? parseAddress(attributes.r).column : column + 1;
        checkExtent(row.number, column + 1);
      } else if (name === 'f') cell.formula = '';
      else if (name === 'v') cell.value = '';
      else if (name === 'mergeCell') onMerged?.(attributes.ref ?? '');
    },
    text(text, path) {
      if (path.at(-1) === 'v' || isStringText(path)) cell.value = (cell.value ?? '') + text;
      else if (path.at(-1) === 'f') cell.formula += text;
      checkLength((cell.value?.length ?? 0) + (cell.formula?.length ?? 0));
    },
    close(name) {
      if (name === 'c') {
        const read = cellOf(cell, workbook);
        if (read.type === 'text') checkLength((characters += read.text.length));
        if (isFilled(read)) row.cells[column] = read;
        if (cell.formula) row.totals ||= sumsAbove(cell.formula, row.number);
      } else if (name === 'row' && row.cells.length > 0) {
        onRow(row);
        // A drawing's anchor has a row element too.
        row = { number: row.number, cells: [] };
      }
    },
  };
}

function sumsAbove(formula: string, row: number): boolean {
  const match = COLUMN_SUM.exec(formula);
  return match !== null && Number(match[2] ?? 0) < row;
}

function cellOf(
  { attributes: { t: type = 'n', s: style = '0' }, value, formula }: StoredCell,
  workbook: Workbook,
): RawCell {
  // Libraries that write formulas leave no result, or a zero and a request to recalculate.
  const hasNoResult =
    value === undefined || (value === '' && type !== 'str') || (value === '0' && workbook.uncalculated);
  if (formula !== undefined && hasNoResult)
    return errorCell('has a formula with no result. Open the workbook in a spreadsheet, recalculate and save it');
  if (!value?.trim()) return BLANK;
  const format = workbook.formats[Number(style)] ?? GENERAL;
  switch (type) {
    case 'n':
      return numberCell(value, format, workbook.date1904);
    case 's':
      return textCell(workbook.strings.at(Number(value)));
    case 'b':
      return { type: 'boolean', value: isOn(value) };
    case 'd':
      return isoCell(value, format);
    case 'e':
      return errorCell(`holds the error ${value}`);
    default:
      return textCell(unescaped(value));
  }
}
