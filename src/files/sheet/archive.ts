import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { LIMITS, pastLimit } from './model.ts';

const MOST_PARTS = 10_000;
const DEEPEST_XML = 100;

export type Attributes = Record<string, string | undefined>;

/** Element names come without their prefix, and `path` ends with the element's own. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes, path: string[]): void;
  text?(text: string, path: string[]): void;
  close?(name: string): void;
  /** Asked between chunks. */
  hasEnough?(): boolean;
}

/** The XML parts of a workbook, streamed. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly parts: Map<string, Entry>,
  ) {}

  static async open(bytes: Buffer): Promise<Archive> {
    const zip = await fromBufferPromise(bytes);
    if (zip.entryCount > MOST_PARTS) throw pastLimit(`It has more than ${MOST_PARTS} parts`);
    const parts = new Map<string, Entry>();
    let size = 0;
    // yauzl stops an entry that turns out larger than it claims.
    for await (const entry of zip.eachEntry()) {
      parts.set(entry.fileName.toLowerCase(), entry);
      size += entry.uncompressedSize;
    }
    if (size > LIMITS.unpackedMegabytes * 2 ** 20)
      throw pastLimit(`It unpacks to more than ${LIMITS.unpackedMegabytes} MB`);
    return new Archive(zip, parts);
  }

  has(part: string): boolean {
    return this.parts.has(part.toLowerCase());
  }

  async read(part: string, visitor: XmlVisitor): Promise<void> {
    const entry = this.parts.get(part.toLowerCase());
    if (!entry) throw new Error(`${part} is missing`);
    const parser = parserFor(visitor);
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let checksum = 0;
    for await (const chunk of await this.zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      parser.write(decoder.decode(chunk, { stream: true }));
      if (visitor.hasEnough?.()) return;
    }
    if (checksum !== entry.crc32) throw new Error(`${part} fails its checksum`);
    parser.close();
  }
}

export function isOn(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}

function parserFor(visitor: XmlVisitor): SaxesParser {
  const parser = new SaxesParser({ position: false });
  const path: string[] = [];
  const onText = (text: string): void => visitor.text?.(text, path);
  parser.on('opentag', ({ name, attributes }) => {
    const local = name.slice(name.indexOf(':') + 1);
    if (path.push(local) > DEEPEST_XML) throw new Error(`XML is nested more than ${DEEPEST_XML} deep`);
    visitor.open?.(local, attributes as Attributes, path);
  });
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('closetag', () => {
    const name = path.pop() ?? '';
    visitor.close?.(name);
  });
  return parser;
}
