import { posix } from 'node:path';
import { FileError } from '../errors.ts';
import { type Archive, checkParts, isOn } from './archive.ts';
import { counted, LIMITS, pastLimit } from './model.ts';
import { builtInFormat, type NumberFormat, numberFormat } from './numbers.ts';
import { SharedStrings } from './strings.ts';

/** What a worksheet's cells refer to. */
export interface Workbook {
  worksheets: { name: string; part: string; hidden: boolean }[];
  strings: SharedStrings;
  /** By style. */
  formats: NumberFormat[];
  date1904: boolean;
  /** Its writer left the formulas for a spreadsheet to work out. */
  uncalculated: boolean;
}

interface Relation {
  id?: string;
  kind: string;
  part: string;
}

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const main = (await relationsOf(archive, '')).find(({ kind }) => kind === 'officeDocument')?.part;
  if (!main || !/(workbook|xl\/)[^/]*\.xml$/i.test(main))
    throw new FileError('It is not an .xlsx workbook. Save it as .xlsx or .csv.');
  const relations = await relationsOf(archive, main);
  const partOf = (wanted: string): string | undefined => relations.find(({ kind }) => kind === wanted)?.part;
  const [strings, styles] = [partOf('sharedStrings'), partOf('styles')];
  const workbook: Workbook = {
    worksheets: [],
    strings: new SharedStrings(),
    formats: styles ? await readFormats(archive, styles) : [],
    date1904: false,
    uncalculated: false,
  };
  if (strings) await workbook.strings.read(archive, strings);
  const parts = new Set<string>();
  await archive.read(main, {
    open(name, attributes, path) {
      // An extension has a workbookPr of its own.
      if (name === 'workbookPr' && path.length === 2) workbook.date1904 = isOn(attributes.date1904);
      if (name === 'calcPr') workbook.uncalculated = isOn(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(':id')) ?? [];
      const relation = relations.find((relation) => relation.id === id);
      if (!relation) throw new Error(`the worksheet ${attributes.name} is missing`);
      if (parts.has(relation.part)) throw new Error(`${relation.part} is several worksheets`);
      parts.add(relation.part);
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      if (relation.kind === 'worksheet')
        workbook.worksheets.push({ name: attributes.name ?? '', part: relation.part, hidden });
    },
  });
  return workbook;
}

async function relationsOf(archive: Archive, source: string): Promise<Relation[]> {
  const { dir, base } = posix.parse(source);
  const list = posix.join(dir, '_rels', `${base}.rels`);
  const relations: Relation[] = [];
  if (!archive.has(list)) return relations;
  await archive.read(list, {
    open(_, { Id: id, Type: type = '', Target: target = '' }) {
      const part = target.startsWith('/') ? target.slice(1) : posix.join(dir, target);
      checkParts(relations.push({ id, kind: posix.basename(type), part }));
    },
  });
  return relations;
}

async function readFormats(archive: Archive, part: string): Promise<NumberFormat[]> {
  const own = new Map<number, string>();
  const ids: number[] = [];
  await archive.read(part, {
    open(_, { numFmtId = '0', formatCode = '' }, path) {
      if (path.at(-2) === 'numFmts') own.set(Number(numFmtId), formatCode);
      if (path.at(-2) === 'cellXfs') ids.push(Number(numFmtId));
      if (own.size + ids.length > LIMITS.styles) throw pastLimit(`It has more than ${counted(LIMITS.styles)} styles`);
    },
  });
  const byId = new Map([...new Set(ids)].map((id) => [id, numberFormat(own.get(id) ?? builtInFormat(id))]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
