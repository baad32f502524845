import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The coarsest clock of a file system. A file younger than this could change again and keep its timestamp. */
const TICK_MS = 2000;
const CONFIGS = ['tsconfig.json', 'jsconfig.json'];
const STEERING = [...CONFIGS, 'package.json', 'node_modules', 'node_modules/@sapiom'];

/**
 * A quick test that a bundle made at `builtAt` would come out the same: its inputs are untouched, and so is
 * whatever decides where imports lead. In any doubt the test says no.
 */
export function unchangedSince(builtAt: number, dir: string, inputs: string[]): () => boolean {
  const parents = new Set(inputs.map((input) => dirname(input)));
  const folders = new Set(parents);
  for (const folder of folders) folders.add(dirname(folder));
  const inEach = (names: string[]): string[] =>
    [...folders].flatMap((folder) => names.map((name) => join(folder, name)));
  // A new file can take an import over from an old one, and that shows in its folder's timestamp.
  const watched = [...inputs, ...inEach(STEERING), ...parents, ...[...folders].filter((one) => one.startsWith(dir))];
  const stamps = watched.map(stampOf);
  const doubtful =
    stamps.some((stamp) => stamp > builtAt - TICK_MS) ||
    inEach(CONFIGS).some((file) => existsSync(file) && /"(extends|paths|baseUrl)"/.test(readFileSync(file, 'utf8')));
  return () => !doubtful && watched.every((path, index) => stampOf(path) === stamps[index]);
}

function stampOf(path: string): number {
  return existsSync(path) ? statSync(path).ctimeMs : 0;
}
