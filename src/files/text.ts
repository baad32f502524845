import { decode, encodingExists } from 'iconv-lite';
import { FileError } from './errors.ts';

const BYTE_ORDER_MARKS = { 'utf-8': 'efbbbf', 'utf-16le': 'fffe', 'utf-16be': 'feff' };

/**
 * By the byte order mark, else in the given encoding. Code pages cannot be told apart, and a wrong guess would put
 * wrong letters into SAP. What does not fit the encoding throws if `fatal`, and else becomes U+FFFD.
 */
export function decodeText(bytes: Buffer, given = 'utf-8', fatal = false): string {
  if (!encodingExists(given)) throw new FileError(`There is no encoding ${JSON.stringify(given)}.`);
  const start = bytes.toString('hex', 0, 3);
  const [encoding = given] = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => start.startsWith(mark)) ?? [];
  return decode(bytes, encoding, { fatal });
}
