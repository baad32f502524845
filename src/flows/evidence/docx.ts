import { getHeapStatistics } from 'node:v8';
import {
  BorderStyle,
  Document,
  Footer,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import sharp from 'sharp';
import { FileError } from '../../files/errors.ts';
import type { Block, Picture } from './model.ts';

/** In twentieths of a point: A4 with side margins of 2 cm. */
const MARGIN = 1134;
const TEXT_WIDTH = 11_906 - 2 * MARGIN;
/** In pixels. Two pictures and their steps fit on a page. */
const LARGEST = { width: 640, height: 370 };
/** In bytes, with a margin. The library holds the whole document, several times over. */
const HEAP_FOR = { line: 20_000, character: 50 };
const LINE = { style: BorderStyle.SINGLE, size: 4, color: 'C5CED8' };
const STYLES = {
  title: 'Title',
  section: 'Heading1',
  step: 'Heading2',
  text: undefined,
  note: 'Note',
  warning: 'Warning',
};

export async function docx(title: string, blocks: Block[]): Promise<Buffer> {
  if (heapFor(blocks) > getHeapStatistics().total_available_size)
    throw new FileError(
      'This record is too large to become a .docx in the memory at hand. Give a file that ends in .html.',
    );
  const children: (Paragraph | Table)[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'picture') children.push(...(await figureOf(block)));
    // Word joins tables that touch.
    else if (block.kind === 'table') children.push(tableOf(block), new Paragraph({ style: 'Gap' }));
    else {
      const keepNext = blocks[index - 1]?.kind === 'step' || undefined;
      children.push(new Paragraph({ style: STYLES[block.kind], keepNext, children: runsOf(block.text) }));
    }
  }
  const heading = (size: number, before: number, after: number): object => ({
    run: { size, bold: true, color: '1F3A5F' },
    paragraph: { keepNext: true, spacing: { before, after } },
  });
  const pages = new TextRun({ children: [' · Page ', PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES] });
  const document = new Document({
    title: printable(title),
    creator: 'Sapwright',
    lastModifiedBy: 'Sapwright',
    styles: {
      default: {
        document: { run: { font: 'Arial', size: 18 } },
        title: heading(36, 0, 40),
        heading1: heading(26, 280, 100),
        heading2: heading(21, 240, 40),
      },
      paragraphStyles: [
        { id: 'Note', name: 'Note', run: { size: 16, color: '55606C' }, paragraph: { spacing: { after: 100 } } },
        { id: 'Warning', name: 'Warning', run: { bold: true, color: 'A61C1C' } },
        { id: 'Gap', name: 'Gap', run: { size: 8 } },
      ],
    },
    sections: [
      {
        properties: { page: { margin: { top: 800, right: MARGIN, bottom: 1000, footer: 500, left: MARGIN } } },
        footers: {
          default: new Footer({ children: [new Paragraph({ style: 'Note', children: [...runsOf(title), pages] })] }),
        },
        children,
      },
    ],
  });
  return Packer.toBuffer(document);
}

function heapFor(blocks: Block[]): number {
  // A table is followed by a gap, and a picture by its caption.
  const texts = blocks.flatMap((block) =>
    block.kind === 'table'
      ? ['', ...(block.head ?? []), ...block.rows.flat()]
      : block.kind === 'picture'
        ? ['', '', block.caption]
        : block.text,
  );
  return texts.reduce(
    (sum, text) => sum + text.split('\n').length * HEAP_FOR.line + text.length * HEAP_FOR.character,
    0,
  );
}

async function figureOf({ png, caption }: Picture): Promise<Paragraph[]> {
  const { width, height } = await sharp(png).metadata();
  const scale = Math.min(0.6, LARGEST.width / width, LARGEST.height / height);
  const image = new ImageRun({
    type: 'png',
    data: png,
    transformation: { width: width * scale, height: height * scale },
    outline: { type: 'solidFill', solidFillType: 'rgb', value: LINE.color },
    altText: { name: 'Screen', description: printable(caption) },
  });
  return [
    new Paragraph({ keepNext: true, spacing: { after: 40 }, children: [image] }),
    new Paragraph({ style: 'Note', children: runsOf(caption) }),
  ];
}

function tableOf({ widths, head, rows }: Extract<Block, { kind: 'table' }>): Table {
  const columnWidths = widths.map((share) => Math.floor((share * TEXT_WIDTH) / 100));
  const rowOf = (cells: string[], isHead: boolean): TableRow =>
    new TableRow({
      tableHeader: isHead || undefined,
      cantSplit: cells.join('').length < 1000,
      children: cells.map((text, at) => {
        const isLabel = isHead || (!head && at === 0);
        return new TableCell({
          width: { size: columnWidths[at] ?? 0, type: WidthType.DXA },
          shading: isLabel ? { fill: 'EEF2F6' } : undefined,
          children: [new Paragraph({ keepNext: isHead, children: runsOf(text, isLabel) })],
        });
      }),
    });
  return new Table({
    columnWidths,
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    layout: TableLayoutType.FIXED,
    margins: { top: 40, bottom: 40, left: 90, right: 90 },
    borders: { top: LINE, bottom: LINE, left: LINE, right: LINE, insideHorizontal: LINE, insideVertical: LINE },
    rows: [...(head ? [rowOf(head, true)] : []), ...rows.map((cells) => rowOf(cells, false))],
  });
}

function runsOf(text: string, bold = false): TextRun[] {
  return text
    .split(/\r\n?|\n/)
    .map((line, at) => new TextRun({ text: printable(line), bold: bold || undefined, break: at > 0 ? 1 : undefined }));
}

/** Word refuses a file with characters that XML cannot hold. */
function printable(text: string): string {
  return text.replaceAll('\t', ' ').replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
}
