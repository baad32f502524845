import { type Options, stringify } from 'csv-stringify/sync';
import { headers } from './headers.ts';
import { looksLikeFormula, plainText, type Table, type TypedCell } from './table.ts';

export async function* encode({ columns, rows }: Table): AsyncGenerator<string> {
  const options: Options = {
    record_delimiter: '\r\n',
    quoted_string: true,
    cast: {
      // The library's escape_formulas would turn negative amounts into text as well.
      string: (text) => (looksLikeFormula(text) ? `'${text}` : text),
      boolean: (flag) => (flag ? 'TRUE' : 'FALSE'),
      object: (cell) => plainText(cell as TypedCell),
    },
    // A lone empty cell would make a blank line, which many readers skip.
    ...(columns.length === 1 && { quoted_empty: true }),
  };
  // Excel reads UTF-8 only after a byte order mark.
  yield `\uFEFF${stringify([headers(columns)], options)}`;
  for await (const page of rows) yield stringify(page, options);
}
