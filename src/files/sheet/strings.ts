import type { Archive } from './archive.ts';
import { checkLength, checkUnpacked, counted, LIMITS, pastLimit } from './model.ts';

/** A workbook's shared texts. They are kept as bytes, since most may belong to other worksheets and columns. */
export class SharedStrings {
  private bytes = Buffer.alloc(0);
  /** Where each begins, and the last ends. */
  private readonly bounds = [0];
  private handedOut = 0;

  async read(archive: Archive, part: string): Promise<void> {
    // The texts are shorter than their XML, and what is never written to takes no memory.
    this.bytes = Buffer.allocUnsafe(archive.sizeOf(part));
    let [end, length] = [0, 0];
    await archive.read(part, {
      text: (text, path) => {
        if (!isStringText(path)) return;
        checkLength((length += text.length));
        end += this.bytes.write(text, end);
      },
      close: (name) => {
        if (name !== 'si') return;
        if (this.bounds.length > LIMITS.texts) throw pastLimit(`It has more than ${counted(LIMITS.texts)} texts`);
        this.bounds.push(end);
        length = 0;
      },
    });
  }

  at(index: number): string {
    const [start, end] = [this.bounds[index], this.bounds[index + 1]];
    if (start === undefined || end === undefined) throw new Error(`text ${index} is missing`);
    // One long text in many cells is as much of a bomb as a well packed file.
    checkUnpacked((this.handedOut += end - start));
    return unescaped(this.bytes.toString('utf8', start, end));
  }
}

/** Whether this is part of a string's text, and not of the reading aid that Japanese Excel adds to it. */
export function isStringText(path: string[]): boolean {
  return path.at(-1) === 't' && path.at(-2) !== 'rPh';
}

/** What XML cannot carry is written as _xHHHH_. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}
