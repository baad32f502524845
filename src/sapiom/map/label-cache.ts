import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readJsonObject } from '../read-json.ts';
import { writeJson } from '../write-json.ts';
import type { Label } from './model.ts';

const MOST_ANSWERS = 20_000;
const labels = z.record(z.string(), z.object({ value: z.string(), p: z.number() }));
const stored = z.object({ version: z.literal(1), answers: labels, shown: labels });

type Labels = Record<string, Label>;

export interface LabelCache {
  /** By question. */
  answers: Labels;
  /** By subject. */
  shown: Labels;
  save(): void;
}

/** The answers that no file holds. */
let inMemory: Labels = {};

/** In a file under `root` where there is one and it may be written, otherwise in memory. */
export function openCache(root: string | null, mayWrite: boolean): LabelCache {
  const folder = root && folderIn(root);
  const { answers = {}, shown = {} } = (folder && read(folder)) || {};
  const before = JSON.stringify([answers, shown]);
  const cache: LabelCache = {
    answers: folder && mayWrite ? answers : { ...inMemory, ...answers },
    shown,
    save() {
      if (JSON.stringify([cache.answers, shown]) === before) return;
      const latest = Object.fromEntries(Object.entries(cache.answers).slice(-MOST_ANSWERS));
      if (folder && mayWrite) write(folder, { version: 1, answers: latest, shown });
      else inMemory = latest;
    },
  };
  return cache;
}

/** Nothing if a link would take the cache out of the root. */
function folderIn(root: string): string | undefined {
  const isReal = (path: string, kind: 'isDirectory' | 'isFile'): boolean =>
    lstatSync(join(root, path), { throwIfNoEntry: false })?.[kind]() ?? true;
  const usable =
    ['.sapiom', '.sapiom/cache'].every((path) => isReal(path, 'isDirectory')) &&
    ['map-labels.json', '.gitignore'].every((name) => isReal(`.sapiom/cache/${name}`, 'isFile'));
  return usable ? join(root, '.sapiom', 'cache') : undefined;
}

function read(folder: string): z.output<typeof stored> | undefined {
  try {
    return stored.parse(readJsonObject(join(folder, 'map-labels.json')));
  } catch {
    return undefined;
  }
}

function write(folder: string, content: z.output<typeof stored>): void {
  try {
    mkdirSync(folder, { recursive: true });
    const ignoreFile = join(folder, '.gitignore');
    if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, '*\n');
    writeJson(join(folder, 'map-labels.json'), content);
  } catch {
    // In a folder that cannot be written, the next map asks again.
  }
}
