import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { checkLength, checkUnpacked, counted, LIMITS, pastLimit } from './model.ts';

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
    checkParts(zip.entryCount);
    const parts = new Map<string, Entry>();
    let size = 0;
    // yauzl stops an entry that turns out larger than it claims.
    for await (const entry of zip.eachEntry()) {
      parts.set(entry.fileName.toLowerCase(), entry);
      size += entry.uncompressedSize;
    }
    checkUnpacked(size);
    return new Archive(zip, parts);
  }

  has(part: string): boolean {
    return this.parts.has(part.toLowerCase());
  }

  sizeOf(part: string): number {
    return this.parts.get(part.toLowerCase())?.uncompressedSize ?? 0;
  }

  async read(part: string, visitor: XmlVisitor): Promise<void> {
    const entry = this.parts.get(part.toLowerCase());
    if (!entry) throw new Error(`${part} is missing`);
    // The parser holds all that has come since the last tag.
    let held = 0;
    const parser = parserFor(visitor, () => (held = 0));
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let checksum = 0;
    for await (const chunk of await this.zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      const text = decoder.decode(chunk, { stream: true });
      held += text.length;
      parser.write(text);
      checkLength(held);
      if (visitor.hasEnough?.()) return;
    }
    if (checksum !== entry.crc32) throw new Error(`${part} fails its checksum`);
    parser.close();
  }
}

export function checkParts(count: number): void {
  if (count > LIMITS.parts) throw pastLimit(`It has more than ${counted(LIMITS.parts)} parts`);
}

export function isOn(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}

function parserFor(visitor: XmlVisitor, onTag: () => void): SaxesParser {
  const parser = new SaxesParser({ position: false });
  const path: string[] = [];
  const onText = (text: string): void => visitor.text?.(text, path);
  parser.on('opentag', ({ name, attributes }) => {
    onTag();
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
