import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { FileError } from '../errors.ts';
import { keyOf } from './header.ts';
import { LIMITS, pastLimit, type Sheet, type SheetOptions } from './model.ts';
import { Records } from './records.ts';

export type { Sheet, SheetCell, SheetOptions, SheetRow } from './model.ts';

const ZIP = '504b0304';
/** An .xls, and an .xlsx with a password, are both OLE compound files. */
const COMPOUND_FILE = 'd0cf11e0';

/** Reads the wanted columns of an .xlsx or .csv file. Whatever could be read in two ways is a FileError. */
export async function readSheet(path: string, options: SheetOptions): Promise<Sheet> {
  try {
    if (options.columns.length === 0 || !options.columns.every(keyOf)) throw new FileError('Name the columns to read.');
    const bytes = await bytesOf(path);
    const records = new Records(options);
    const worksheet = await parse(path, bytes, options, records);
    return { sha256: createHash('sha256').update(bytes).digest('hex'), worksheet, ...records.finish() };
  } catch (error) {
    throw error instanceof FileError ? new FileError(`${basename(path)}: ${error.message}`) : error;
  }
}

/** In one go, so that the hash is of what was parsed, even if the file is saved again meanwhile. */
async function bytesOf(path: string): Promise<Buffer> {
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw new FileError(
      code === 'ENOENT'
        ? `There is no file ${path}.`
        : `It cannot be read (${code}). Another program may have locked it.`,
    );
  };
  const facts = await stat(path).catch(unreadable);
  if (!facts.isFile()) throw new FileError('It is not a file.');
  if (facts.size > LIMITS.fileMegabytes * 2 ** 20) throw pastLimit(`It is larger than ${LIMITS.fileMegabytes} MB`);
  return readFile(path).catch(unreadable);
}

async function parse(
  path: string,
  bytes: Buffer,
  options: SheetOptions,
  records: Records,
): Promise<string | undefined> {
  const start = bytes.toString('hex', 0, 4);
  if (start === ZIP) return (await import('./xlsx.ts')).readXlsx(bytes, options.sheet, records);
  if (start === COMPOUND_FILE) {
    throw new FileError(
      bytes.includes('EncryptedPackage', 0, 'utf16le')
        ? 'It is protected by a password or a sensitivity label. Save a copy without.'
        : 'It is in the old .xls format. Save it as .xlsx.',
    );
  }
  if (!/\.(csv|tsv|txt)$/i.test(path)) throw new FileError('It is not an .xlsx workbook. Save it as .xlsx or .csv.');
  (await import('./csv.ts')).readCsv(bytes, options, records);
  return undefined;
}
