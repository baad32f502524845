import { runInNewContext } from 'node:vm';
import fc from 'fast-check';

export const SEEDED = { seed: 1, numRuns: 300 };
const LONG = 300_000;
/** At that length, a linear parser takes milliseconds and a quadratic one minutes. */
const HANG_MS = 10_000;

/** Texts made of a grammar's own pieces, with any others in between. */
export function textsOf(pieces: string[]) {
  const piece = fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  return fc.array(piece, { maxLength: 10 }).map((parts) => parts.join(''));
}

/** Gives `parse` a long run of each piece, in each frame, where it stands for `…`. Throws if that hangs. */
export function parseLongRuns(parse: (text: string) => unknown, pieces: string[], frames = ['…', 'x…x']) {
  for (const frame of frames) {
    for (const piece of pieces) {
      const text = frame.replace('…', () => piece.repeat(LONG / piece.length));
      try {
        // Nothing else can interrupt a regular expression.
        runInNewContext('run()', { run: () => parse(text) }, { timeout: HANG_MS });
      } catch (cause) {
        throw new Error(`Failed on ${JSON.stringify(piece)} in ${JSON.stringify(frame)}.`, { cause });
      }
    }
  }
}
