import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FileError } from './errors.ts';
import { writeWhole } from './output.ts';
import type { Cell, Encoder, Table } from './table.ts';

export type { Cell, Column, Table } from './table.ts';
export type TableFormat = 'xlsx' | 'csv' | 'jsonl';

const encoders: Record<TableFormat, () => Promise<{ encode: Encoder }>> = {
  xlsx: () => import('./xlsx/workbook.ts'),
  csv: () => import('./csv.ts'),
  jsonl: () => import('./jsonl.ts'),
};

// Small batches keep memory flat however large the caller's pages are.
const batchRows = 100;

/** The format that a file name asks for. Throws for any other, so it can be checked before SAP is read. */
export function tableFormat(path: string): TableFormat {
  const extension = extname(path).slice(1).toLowerCase();
  if (Object.hasOwn(encoders, extension)) return extension as TableFormat;
  throw new FileError(`A table cannot be written to "${path}". End the name in .xlsx, .csv or .jsonl.`);
}

/** Streams the table into a new file. If anything fails, `rows` included, no file remains. */
export async function writeTable(path: string, table: Table): Promise<void> {
  const { encode } = await encoders[tableFormat(path)]();
  const content = encode({ columns: table.columns, rows: batches(table), receipt: () => table.receipt() });
  try {
    await writeWhole(path, (stream) => pipeline(content, stream));
  } finally {
    // When the disk fails, pipeline does not wait for its source, which may still be reading SAP.
    await content.return(undefined);
  }
}

async function* batches({ columns, rows }: Table): AsyncGenerator<Cell[][]> {
  for await (const page of rows) {
    const misfit = page.find((row) => row.length !== columns.length);
    if (misfit) throw new FileError(`A row has ${misfit.length} cells, but the table has ${columns.length} columns.`);
    for (let start = 0; start < page.length; start += batchRows) yield page.slice(start, start + batchRows);
  }
}
