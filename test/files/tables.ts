import { join } from 'node:path';
import fc from 'fast-check';
import { type Cell, type Column, type Table, writeTable } from '../../src/files/table-file.ts';
import { scratchFolder } from '../support/server.ts';

export const columnsFor = (count: number): Column[] =>
  Array.from({ length: count }, (_, index) => ({ name: `C${index}`, title: `Title ${index}` }));

export function tableOf(rows: Cell[][], columns = columnsFor(rows[0].length)): Table {
  const pages = async function* () {
    yield rows;
  };
  return { columns, rows: pages(), receipt: () => [['Records', String(rows.length)]] };
}

/** Writes the table to a folder that lasts for the current test, and returns the path. */
export async function written(extension: string, table: Table) {
  const path = join(scratchFolder(), `items.${extension}`);
  await writeTable(path, table);
  return path;
}

const awkward = fc.constantFrom(
  ...'_ x _x 0041 41 _x0041_ _x005F_ & &amp; < ]]> " \' , ; = + - @ 0 ä 日 😀'.split(' '),
  ...' \t\r\n\0\x01\x1f\x7f\x85\u2028\uFEFF\uFFFE\uFFFF'.split(''),
);

/** Any Unicode text, weighted towards what XML, CSV and spreadsheets treat specially. */
export const anyText = fc.oneof(
  fc.string({ unit: awkward, minLength: 1 }),
  fc.string({ unit: 'binary', minLength: 1 }),
);
export const textRows = fc.array(fc.tuple(anyText, anyText), { minLength: 1, maxLength: 30, size: 'max' });
export const seeded = { seed: 3, numRuns: 40 };
