import { FileError } from '../errors.ts';
import { columnLetters } from '../sheet/address.ts';
import { type Cell, plainText } from '../table.ts';
import { excelNumber } from './numbers.ts';
import { style } from './styles.ts';
import { declaration, spreadsheetNamespace, textElement } from './xml.ts';

const maxRows = 1_048_576;
const maxTextLength = 32_767;
const maxWidth = 60;
const otherFormats = 'Write to a .csv or .jsonl file instead.';

const frozenHeader =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

/** One worksheet's XML: a bold, frozen header and the rows below it. */
export class Sheet {
  /** How many numbers, dates and times Excel could not hold exactly. */
  keptAsText = 0;
  readonly #header: string[];
  readonly #letters: string[];
  #rowCount = 0;

  constructor(header: string[]) {
    this.#header = header;
    this.#letters = header.map((_, index) => columnLetters(index));
  }

  async *xml(pages: AsyncIterable<Cell[][]> | Iterable<Cell[][]>): AsyncGenerator<string> {
    for await (const page of pages) {
      if (this.#rowCount === 0) yield this.#start(page);
      yield page.map((row) => this.#row(row, style.text)).join('');
    }
    if (this.#rowCount === 0) yield this.#start([]);
    yield '</sheetData></worksheet>';
  }

  /** Widths precede the rows in the file, so they come from the first page. */
  #start(sample: Cell[][]): string {
    const columns = this.#header.map((title, index) => {
      const widest = Math.max(title.length, ...sample.map((row) => cellWidth(row[index] ?? null)));
      return `<col min="${index + 1}" max="${index + 1}" width="${Math.min(widest + 3, maxWidth)}" customWidth="1"/>`;
    });
    const header = this.#row(this.#header, style.header);
    return `${declaration}<worksheet xmlns="${spreadsheetNamespace}">${frozenHeader}<cols>${columns.join('')}</cols><sheetData>${header}`;
  }

  #row(cells: Cell[], textStyle: number): string {
    if (++this.#rowCount > maxRows) {
      throw new FileError(`An Excel sheet holds at most 1,048,575 records, and this table has more. ${otherFormats}`);
    }
    const number = String(this.#rowCount);
    let xml = `<row r="${number}">`;
    for (const [index, cell] of cells.entries()) xml += this.#cell(this.#letters[index] + number, cell, textStyle);
    return `${xml}</row>`;
  }

  #cell(address: string, cell: Cell, textStyle: number): string {
    if (cell === null || cell === '') return '';
    if (typeof cell === 'string') return textCell(address, cell, textStyle);
    if (typeof cell === 'boolean') return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
    const number = excelNumber(cell);
    if (number) return `<c r="${address}" s="${number.style}"><v>${number.value}</v></c>`;
    this.keptAsText++;
    return textCell(address, plainText(cell), textStyle);
  }
}

/** Inline, because a table of shared strings would grow in memory with the rows. */
function textCell(address: string, text: string, textStyle: number): string {
  if (text.length > maxTextLength) {
    throw new FileError(`An Excel cell holds at most 32,767 characters, and ${address} has more. ${otherFormats}`);
  }
  return `<c r="${address}" s="${textStyle}" t="inlineStr"><is>${textElement(text)}</is></c>`;
}

/** A number too wide for its column shows as ####, so those columns get room for larger values further down. */
function cellWidth(cell: Cell): number {
  const amount = '-1,000,000,000.00'.length;
  if (cell === null) return amount;
  if (typeof cell !== 'object') return String(cell).length;
  return 'decimal' in cell ? Math.max(amount, Math.ceil((cell.decimal.length * 4) / 3)) : plainText(cell).length;
}
