import { execFile, spawnSync } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse as parsePath } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import readExcelFile from 'read-excel-file/node';
import type { Cell } from '../../src/files/table.ts';

/** Every sheet by name, header included, in the cells that `writeTable` takes. An empty cell is `null`. */
export async function readWorkbook(path: string): Promise<Record<string, Cell[][]>> {
  const sheets = await readExcelFile(path, { trim: false, parseNumber: (decimal) => ({ decimal }) });
  return Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, data.map((row) => row.map(toCell))]));
}

function toCell(value: unknown): Cell {
  if (!(value instanceof Date)) return value as Cell;
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
  return moment < '1900' ? { time: moment.slice(11, 19) } : { date: moment.slice(0, 10) };
}

/** Why tests that need LibreOffice cannot run here. */
export function libreOfficeMissing(): string | undefined {
  return spawnSync('soffice', ['--version']).status === 0 ? undefined : 'LibreOffice (soffice) is not installed';
}

/**
 * A sheet as LibreOffice shows it in US English, header included: an amount reads `-1,234.56`.
 * The sheet of a CSV file is named after the file.
 */
export async function libreOfficeRows(path: string, sheet = 'Data'): Promise<string[][]> {
  // Comma, double quote, UTF-8, cells as shown, one file for each sheet.
  const filter = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,true,true,true,false,false,-1';
  return parse(await converted(path, filter, `-${sheet}.csv`));
}

/** The file as LibreOffice saves it in .xlsx. */
export function libreOfficeWorkbook(path: string): Promise<Buffer> {
  return converted(path, 'xlsx', '.xlsx');
}

async function converted(path: string, filter: string, ending: string): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'sapwright-office-'));
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
  // Without a window, LibreOffice ignores a CSV file's byte order mark.
  const input = path.endsWith('.csv') ? ['--infilter=CSV:44,34,76', path] : [path];
  try {
    await promisify(execFile)(
      'soffice',
      [profile, '--headless', '--convert-to', filter, '--outdir', folder, ...input],
      {
        env: { ...process.env, LC_ALL: 'C.UTF-8' },
      },
    );
    return await readFile(join(folder, parsePath(path).name + ending));
  } finally {
    await rm(folder, { recursive: true });
  }
}
