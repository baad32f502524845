import { readFile, stat } from 'node:fs/promises';
import { FileError } from '../../files/errors.ts';
import { decodeText } from '../../files/text.ts';
import { MOST_STEPS, type Step } from '../../sap/steps/schema.ts';
import { outlineOf, statementsOf } from './lines.ts';
import { Script, Unread } from './script.ts';
import { Translation } from './translate.ts';

const LARGEST_MEGABYTES = 2;
const MOST_STATEMENTS = 5000;
const LONGEST_OUTLINE = 200;

export interface UnreadLine {
  line: number;
  /** The statement without its values. */
  text: string;
  reason: string;
  /** Without it, the steps do something else in SAP than the script. */
  isGap: boolean;
  /** How many steps come before it. */
  after: number;
}

export interface Imported {
  steps: Step[];
  unread: UnreadLine[];
  /** The names that stand for values which the script computes. */
  placeholders: string[];
  /** The numbers of the steps that name a row, cell, node or menu item by its place. */
  byPosition: number[];
}

/** Reads a script of SAP GUI's recorder. It is parsed, and never run. */
export function importScript(bytes: Buffer, encoding?: string): Imported {
  checkSize(bytes.length);
  const text = decodeText(bytes, encoding);
  if (text.includes('\0'))
    throw new FileError('It is not a text file. If it is UTF-16, set sheet.encoding to utf-16le.');
  const statements = statementsOf(text, MOST_STATEMENTS);
  if (statements.length > MOST_STATEMENTS)
    throw new FileError(`It has more than ${MOST_STATEMENTS} statements, which is the limit. Split it.`);
  const script = new Script();
  const translation = new Translation();
  const { steps } = translation;
  const unread: UnreadLine[] = [];
  for (const statement of statements) {
    const { line, tokens } = statement;
    const read = script.read(statement);
    const left = !read || read instanceof Unread ? read : translation.take(read);
    if (left) {
      const outline = outlineOf(tokens.slice(0, LONGEST_OUTLINE)).slice(0, LONGEST_OUTLINE);
      unread.push({ line, text: outline, reason: left.reason, isGap: !left.isHarmless, after: steps.length });
    }
    if (script.isTooDeep) throw new FileError(`Its blocks are nested too deeply at line ${line}.`);
    if (steps.length > MOST_STEPS)
      throw new FileError(`By line ${line} it has more than the ${MOST_STEPS} steps that a flow takes. Split it.`);
  }
  const byPosition = steps.flatMap((step, index) => (isByPosition(step) ? index + 1 : []));
  return { steps, unread, placeholders: [...translation.placeholders.values()], byPosition };
}

export async function importFile(path: string, encoding?: string): Promise<Imported> {
  const facts = await stat(path).catch(() => undefined);
  if (!facts?.isFile()) throw new FileError(`There is no file ${path}.`);
  checkSize(facts.size);
  return importScript(await readFile(path), encoding);
}

function checkSize(bytes: number): void {
  if (bytes > LARGEST_MEGABYTES * 2 ** 20)
    throw new FileError(`It is larger than ${LARGEST_MEGABYTES} MB, which is the limit for a script.`);
}

function isByPosition({ row, control, set = {}, click = '', on = '' }: Step): boolean {
  const isPlace = (target: string): boolean => /(\[\d+,\d+|menu\[\d+)\]$/.test(target);
  const inControl = control && ['node', 'row', 'rows', 'top'].some((key) => key in control);
  return row !== undefined || inControl || [...Object.keys(set), click, on].some(isPlace);
}
