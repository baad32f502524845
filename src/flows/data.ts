import { z } from 'zod';
import { keyOf } from '../files/sheet/header.ts';
import { readSheet, type SheetCell, type SheetOptions, type SheetRow } from '../files/sheet/index.ts';
import { LIMITS, textCell } from '../files/sheet/model.ts';
import type { FieldInput } from '../sap/actions/fields.ts';
import { parseDate } from '../sap/values/date.ts';
import { DECIMAL_NOTATIONS, PLAIN_DECIMAL } from '../sap/values/decimal.ts';
import { decimalOf } from '../sap/values/input.ts';
import { SHEET_DATE_FORMATS, type SheetNotation } from './cells.ts';
import { FlowError, invalidRows } from './errors.ts';
import { columnsOf, type Flow } from './flow.ts';

/** The rows of a run, and where they came from. */
export interface Data {
  rows: SheetRow[];
  notation: SheetNotation;
  file?: { path: string; sha256: string; worksheet?: string; skippedHidden: number[] };
}

export const sheetSettings = z
  .strictObject({
    name: z.string(),
    hidden: z.enum(['include', 'skip']),
    lastRow: z.int().min(1),
    encoding: z.string(),
    separator: z.string(),
    decimal: z.enum(DECIMAL_NOTATIONS),
    date: z.enum(SHEET_DATE_FORMATS),
  })
  .partial();
export type SheetSettings = z.infer<typeof sheetSettings>;

/** A row that comes from no file. `null` is a blank. */
export const record = z.record(
  z.string(),
  z.union([
    z.string().max(200_000),
    z.number(),
    z.boolean(),
    z.null(),
    z.strictObject({ decimal: z.string().regex(PLAIN_DECIMAL) }),
    z.strictObject({ date: z.string().refine((date) => parseDate(date, 'YYYY-MM-DD'), 'needs YYYY-MM-DD') }),
  ]),
);

export async function dataOfFile(flow: Flow, path: string, settings: SheetSettings = {}): Promise<Data> {
  const { name, decimal, date, ...rest } = settings;
  const options: SheetOptions = { ...rest, sheet: name, columns: columnsOf(flow) };
  if (options.columns.length === 0)
    throw new FlowError(`The flow ${JSON.stringify(flow.name)} has no {{Column}} placeholders, so it takes no sheet.`);
  const { rows, sha256, worksheet, skippedHidden } = await readSheet(path, options);
  if (rows.length === 0) throw new FlowError(`${path} has no rows under its header.`);
  return { rows, notation: { decimal, date }, file: { path, sha256, worksheet, skippedHidden } };
}

/** Rows are numbered from 1, or by `numbers`. */
export function dataOfRecords(
  flow: Flow,
  records: z.infer<typeof record>[],
  notation: SheetNotation = {},
  numbers: number[] = [],
): Data {
  if (records.length > LIMITS.rows) throw new FlowError(`A run takes ${LIMITS.rows} rows at most.`);
  const columns = columnsOf(flow);
  const problems: string[] = [];
  const rows = records.map((values, index) => {
    const number = numbers[index] ?? index + 1;
    const cells = columns.map((column) => {
      const [given, ...others] = Object.entries(values).filter(([name]) => keyOf(name) === keyOf(column));
      if (!given || others.length > 0)
        problems.push(`Row ${number} has ${given ? 'several values' : 'no value'} for ${JSON.stringify(column)}.`);
      return [column, cellOf(given?.[1] ?? '')];
    });
    return { number, cells: Object.fromEntries(cells) };
  });
  if (problems.length > 0) throw invalidRows(problems);
  return { rows, notation };
}

function cellOf(value: FieldInput): SheetCell {
  if (typeof value === 'string') return textCell(value);
  if (typeof value === 'boolean') return { type: 'boolean', value };
  if (typeof value === 'object' && 'date' in value) return { type: 'date', date: value.date };
  return { type: 'number', decimal: decimalOf(value), shown: decimalOf(value) };
}
