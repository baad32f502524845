import { z } from 'zod';
import { outputPath } from '../../files/output.ts';
import { looksLikeFormula } from '../../files/table.ts';
import { tableFormat, writeTable } from '../../files/table-file.ts';
import type { Driver } from '../../sap/driver.ts';
import { SapError } from '../../sap/errors.ts';
import { where } from '../../sap/steps/schema.ts';
import { aggregate } from '../../sap/tables/aggregate.ts';
import { type AnyTable, openTable } from '../../sap/tables/open.ts';
import { originOf, type Receipt, receiptOf, selectionOf } from '../../sap/tables/receipt.ts';
import { Scan } from '../../sap/tables/scan.ts';
import { type Column, columnNamed, type Line } from '../../sap/tables/table.ts';
import type { Typed } from '../../sap/tables/typing.ts';
import { describedAs, tool } from '../tool.ts';
import { ANSWER_BYTES, bytesOf, fitting } from './paging.ts';

const DEFAULT_ROWS = 100;
const MOST_ROWS = 5000;
const MOST_BYTES = 400_000;
const CRITERIA_SHOWN = 1000;

const names = z.array(z.string()).max(500).optional();
const input = z.strictObject({
  table: z.string().optional(),
  columns: names,
  where: describedAs(z.looseObject({}), where).optional(),
  group_by: names,
  sum: names,
  offset: z.int().min(0).optional(),
  limit: z.int().min(1).optional(),
  file: z.string().optional(),
  method: z.enum(['cells', 'sap-export']).optional(),
});
type Request = z.output<typeof input> & { selection: Receipt };

export const table = tool({
  name: 'sap_table',
  toolsets: ['core'],
  description: `Read a grid, table control or classic list, at any length, as tab-separated rows or exact sums. Columns go by name or title.
where: {column: value | [values] | {"from","to"} | {"exclude":[…]} | {"contains":"x"}}.
file (.xlsx, .csv, .jsonl) gets every row and you get a receipt; prefer it for many rows. Tell the user whatever it marks as partial. method "sap-export" is faster on large grids and needs download authority.`,
  access: 'read',
  input,
  async run(asked, { client, work, outputFolder }) {
    const { file, offset, limit, columns, group_by, sum } = asked;
    const isAggregate = Boolean(group_by?.length || sum?.length);
    if (file && (offset || limit))
      throw new SapError('A file gets every row. Leave out offset and limit, or narrow it with where.');
    if (isAggregate && columns?.length)
      throw new SapError('With group_by or sum, the columns are those. Leave out columns.');
    if (limit && limit > MOST_ROWS) throw new SapError(`limit is ${MOST_ROWS} at most. For more rows, use file.`);
    const path = file && tableFormat(file) && outputPath(file, outputFolder);

    const lines = await client.binding.drive(work, async (driver) => {
      const request = { ...asked, selection: selectionOf(driver) };
      const table = await openTable(driver, request.table);
      if (isAggregate) return sums(driver, table, request, path);
      return path ? toFile(driver, table, request, path) : rows(driver, table, request);
    });
    return { text: lines.join('\n') };
  },
});

function columnsOf(table: AnyTable, names: string[] = []): Column[] {
  return [...new Set(names.map((name) => columnNamed(table, name)))];
}

function wantedColumns(table: AnyTable, { columns }: Request): Column[] {
  return columns?.length ? columnsOf(table, columns) : table.columns;
}

async function rows(driver: Driver, table: AnyTable, request: Request): Promise<string[]> {
  const { where, method, offset = 0, limit = DEFAULT_ROWS } = request;
  const columns = wantedColumns(table, request);
  const skip = where ? 0 : offset;
  const scan = new Scan(driver, table, { columns, where, method, skip, withSelection: true });
  const records: Line[] = [];
  let seen = skip;
  for await (const page of scan.records()) {
    records.push(...page.slice(Math.max(0, offset - seen), Math.max(0, offset + limit - seen)));
    seen += page.length;
    // A filter's count of matches is worth reading to the end for.
    if (!where && seen > offset + limit) break;
  }
  const marks = records.some(({ selected }) => selected);
  const cells = records.map((line) => [
    ...(marks ? [line.selected ? 'X' : ''] : []),
    ...columns.map((column) => scan.cell(line, column)),
  ]);
  const shown: Column[] = marks ? [{ name: 'selected', title: '', type: 'text' }, ...columns] : columns;
  return answer(receiptOf(scan, await scan.present()), shown, cells, { ...request, remaining: seen - offset });
}

async function sums(driver: Driver, table: AnyTable, request: Request, path?: string): Promise<string[]> {
  const { where, method, offset = 0, limit = DEFAULT_ROWS } = request;
  const { scan, columns, rows } = await aggregate(
    driver,
    table,
    { where, method },
    columnsOf(table, request.group_by),
    columnsOf(table, request.sum),
  );
  if (path) return write(scan, request, path, columns, [rows], () => `${rows.length} groups`);
  const receipt: Receipt = [...receiptOf(scan, await scan.present()), ['Groups', String(rows.length)]];
  return answer(receipt, columns, rows.slice(offset, offset + limit), { ...request, remaining: rows.length - offset });
}

function toFile(driver: Driver, table: AnyTable, request: Request, path: string): Promise<string[]> {
  const columns = wantedColumns(table, request);
  const scan = new Scan(driver, table, { columns, where: request.where, method: request.method, exact: true });
  async function* pages(): AsyncGenerator<Typed[][]> {
    for await (const page of scan.records())
      yield page.map((line) => columns.map((column) => scan.typing.cell(scan.cell(line, column), column)));
  }
  return write(scan, request, path, columns, pages(), () => `${scan.counts.matched} records`);
}

async function write(
  scan: Scan,
  { selection }: Request,
  path: string,
  columns: Column[],
  pages: Typed[][][] | AsyncIterable<Typed[][]>,
  size: () => string,
): Promise<string[]> {
  const origin = originOf(scan, selection);
  const isCsv = tableFormat(path) === 'csv';
  let receipt: Receipt = [];
  async function* rows(): AsyncGenerator<Typed[][]> {
    let marked = 0;
    for await (const page of pages) {
      if (isCsv) for (const row of page) marked += row.filter(looksLikeFormula).length;
      yield page;
    }
    receipt = receiptOf(scan, await scan.present());
    if (marked > 0)
      receipt.push([
        'Marked as text',
        `${marked} cells that begin like a formula have a ' in front. In .xlsx and .jsonl they are unchanged.`,
      ]);
    receipt.push(...origin);
  }
  await writeTable(path, { columns, rows: rows(), receipt: () => receipt });
  return [`Wrote ${size()} to ${path}`, ...receiptLines(receipt)];
}

/** `remaining` counts the rows from `offset` on, as far as they are known. */
function answer(
  receipt: Receipt,
  columns: Column[],
  rows: Typed[][],
  { offset = 0, limit, remaining, selection }: Request & { remaining: number },
): string[] {
  const hasTitles = columns.some(({ name, title }) => title && title !== name);
  const head = [
    ...receiptLines([...receipt, ...selection]),
    ...(hasTitles ? [`Titles: ${columns.map(({ title }) => title).join(' | ')}`] : []),
  ];
  const header = columns.map(({ name }) => name).join('\t');
  const room = (limit ? MOST_BYTES : ANSWER_BYTES) - bytesOf([...head, header]);
  const shown = fitting(
    rows.map((row) => row.map(cellText).join('\t')),
    room,
  );
  const end = offset + shown.length;
  const rest = shown.length < remaining ? ` More follow: use offset ${end}, or file.` : '';
  const range =
    rest || offset > 0
      ? [shown.length > 0 ? `Shown: ${offset + 1} to ${end}.${rest}` : `Shown: none after ${offset}.`]
      : [];
  return [...head, ...range, '', header, ...shown];
}

function receiptLines(receipt: Receipt): string[] {
  return receipt.map(([label, value]) => {
    // A multiple selection can hold thousands of values.
    const rest = label === 'Criteria' ? value.length - CRITERIA_SHOWN : 0;
    return `${label}: ${rest > 0 ? `${value.slice(0, CRITERIA_SHOWN)}… and ${rest} more characters` : value}`;
  });
}

function cellText(cell: Typed): string {
  if (cell === null) return '';
  const text = typeof cell === 'object' ? Object.values(cell).join() : String(cell);
  return text.replace(/[\t\r\n]/g, (control) => JSON.stringify(control).slice(1, -1));
}
