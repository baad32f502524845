import { randomUUID } from 'node:crypto';
import {
  closeSync,
  createWriteStream,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, normalize, resolve, sep } from 'node:path';
import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { FileError } from './errors.ts';

// Checked on every platform: under WSL, or on a share, the file ends up on Windows all the same.
const notOnWindows = /[<>:"\\|?*\p{Cc}]|[. ]$|^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/iu;

const LONGEST_PATH = 1000;
const LONGEST_NAME = 255;

const unfinished = new Set<string>();
process.once('exit', discardUnfinished);

/** The absolute path for a new file. Fails now, before any long work, if the name is taken or unusable. */
export function outputPath(name: string, folder: string): string {
  const given = normalize(expandHome(name));
  const parts = isAbsolute(given) ? [basename(given)] : given.split(sep);
  if (given.length > LONGEST_PATH || parts.some(({ length }) => length > LONGEST_NAME))
    throw new FileError(`A path has ${LONGEST_PATH} characters at most, and each name in it ${LONGEST_NAME}.`);
  if (parts[0] === '..')
    throw new FileError(`"${name}" leads out of ${folder}. Give a plain name or an absolute path.`);
  if (given === '.' || given.endsWith(sep)) throw new FileError(`"${name}" has no file name. Add one.`);
  if (parts.some((part) => notOnWindows.test(part))) {
    throw new FileError(
      `"${name}" cannot be a file on Windows. Avoid < > : " \\ | ? *, a final dot or space, and names like CON or NUL.`,
    );
  }

  const path = resolve(expandHome(folder), given);
  if (!isAbsolute(given)) mkdirSync(dirname(path), { recursive: true });
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new FileError(`The folder ${dirname(path)} does not exist. Create it, or give a plain file name.`);
  }
  if (lstatSync(path, { throwIfNoEntry: false })) throw taken(path);
  return path;
}

/** The absolute path of a file to read. A relative name is in `folder`, or else in the working directory. */
export function inputPath(name: string, folder: string): string {
  const inFolder = resolve(expandHome(folder), expandHome(name));
  return existsSync(inFolder) || !existsSync(name) ? inFolder : resolve(name);
}

/** Makes `path` appear whole or not at all, and never replaces a file. `write` need not end the stream. */
export async function writeWhole(path: string, write: (stream: Writable) => Promise<void>): Promise<void> {
  const temporary = join(dirname(path), `.sapwright-${randomUUID()}.tmp`);
  // Opened synchronously, so that it cannot come into being after it was discarded.
  const stream = createWriteStream(temporary, { fd: openSync(temporary, 'wx'), flush: true });
  // Watched from the start, so that an error of the stream is neither missed nor left unhandled.
  const closed = Promise.allSettled([finished(stream)]);
  unfinished.add(temporary);
  try {
    await write(stream);
    stream.end();
    const [outcome] = await closed;
    if (outcome.status === 'rejected') throw outcome.reason;
    publish(temporary, path);
  } finally {
    stream.destroy();
    await closed;
    discard(temporary);
  }
}

/** Removes the temporary files of writes in progress. Synchronous, for use at process exit. */
export function discardUnfinished(): void {
  for (const temporary of unfinished) discard(temporary);
}

function discard(temporary: string): void {
  rmSync(temporary, { force: true });
  unfinished.delete(temporary);
}

/** A plain rename would replace a file that appeared meanwhile; a hard link cannot. */
function publish(temporary: string, path: string): void {
  try {
    linkSync(temporary, path);
  } catch {
    // FAT and many shares have no hard links. There, take the name first, and replace only our own empty file.
    claim(path);
    try {
      renameSync(temporary, path);
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
  }
}

function claim(path: string): void {
  try {
    closeSync(openSync(path, 'wx'));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? taken(path) : error;
  }
}

function taken(path: string): Error {
  return new FileError(`${path} already exists, and files are never overwritten. Choose another name.`);
}

function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}
