import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';

/** A zip archive as a stream. Each entry is pulled only when the one before it has ended. */
export async function* zip(
  entries: Record<string, string | Iterable<string> | AsyncIterable<string>>,
): AsyncGenerator<Buffer> {
  const archive = new ZipFile();
  const output = archive.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  archive.on('error', fail);
  const sources = Object.entries(entries).map(([name, content]) => {
    const source = Readable.from(content, { objectMode: false }).on('error', fail);
    archive.addReadStream(source, name, { compressionLevel: 3 });
    return source;
  });
  archive.end();
  try {
    yield* output;
  } finally {
    // yazl does not stop its sources when the reader gives up.
    await Promise.allSettled(sources.map((source) => finished(source.destroy())));
  }
}
