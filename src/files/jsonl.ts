import { distinct } from './headers.ts';
import { type Cell, plainText, type Table } from './table.ts';

export async function* encode({ columns, rows }: Table): AsyncGenerator<string> {
  // Joined as text: an object would move columns with numeric names to the front.
  const keys = distinct(columns.map(({ name }) => name)).map((name) => `${JSON.stringify(name)}:`);
  const member = (cell: Cell, index: number): string =>
    keys[index] + JSON.stringify(cell && typeof cell === 'object' ? plainText(cell) : cell);
  for await (const page of rows) yield page.map((row) => `{${row.map(member).join(',')}}\n`).join('');
}
