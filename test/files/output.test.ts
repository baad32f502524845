import { existsSync, linkSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { discardUnfinished, outputPath, writeWhole } from '../../src/files/output.ts';
import { scratchFolder } from '../support/server.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, linkSync: vi.fn(fs.linkSync), renameSync: vi.fn(fs.renameSync) };
});

const refuse = () => {
  throw Object.assign(new Error('not permitted'), { code: 'EPERM' });
};

let folder: string;
let path: string;
beforeEach(() => {
  folder = scratchFolder();
  path = join(folder, 'items.csv');
});
afterEach(() => {
  vi.resetAllMocks();
  vi.unstubAllEnvs();
});

describe.each(['with', 'without'])('writeWhole %s hard links', (links) => {
  beforeEach(() => {
    if (links === 'without') vi.mocked(linkSync).mockImplementation(refuse);
  });

  test('the file appears only once it is whole', async () => {
    await writeWhole(path, async (stream) => {
      await new Promise((written) => stream.write('one', written));
      expect(existsSync(path)).toBe(false);
      stream.write('two');
    });
    expect(readFileSync(path, 'utf8')).toBe('onetwo');
    expect(readdirSync(folder)).toEqual(['items.csv']);
  });

  test('a file that appears meanwhile is kept', async () => {
    const writing = writeWhole(path, async (stream) => {
      await pipeline(['ours'], stream);
      writeFileSync(path, 'theirs');
    });
    await expect(writing).rejects.toThrow('already exists');
    expect(readFileSync(path, 'utf8')).toBe('theirs');
    expect(readdirSync(folder)).toEqual(['items.csv']);
  });

  test('a failure after the last byte leaves nothing', async () => {
    const writing = writeWhole(path, async (stream) => {
      await pipeline(['all'], stream);
      throw new Error('cancelled');
    });
    await expect(writing).rejects.toThrow('cancelled');
    expect(readdirSync(folder)).toEqual([]);
  });

  test('an error of the stream that the writer misses leaves nothing', async () => {
    const writing = writeWhole(path, async (stream) => void stream.destroy(new Error('disk full')));
    await expect(writing).rejects.toThrow('disk full');
    expect(readdirSync(folder)).toEqual([]);
  });

  test('discardUnfinished removes a write in progress at once', async () => {
    const writing = writeWhole(path, (stream) => pipeline(['half'], stream));
    expect(readdirSync(folder)).toHaveLength(1);
    discardUnfinished();
    expect(readdirSync(folder)).toEqual([]);
    await expect(writing).rejects.toThrow('ENOENT');
    expect(readdirSync(folder)).toEqual([]);
  });
});

test('a failed rename gives the name back', async () => {
  vi.mocked(linkSync).mockImplementation(refuse);
  vi.mocked(renameSync).mockImplementation(refuse);
  await expect(writeWhole(path, (stream) => pipeline(['all'], stream))).rejects.toThrow('not permitted');
  expect(readdirSync(folder)).toEqual([]);
});

describe('outputPath', () => {
  test('a relative name lands in the folder, which is created', () => {
    expect(outputPath('2027/März.csv', join(folder, 'out'))).toBe(join(folder, 'out', '2027', 'März.csv'));
    expect(readdirSync(join(folder, 'out'))).toEqual(['2027']);
  });

  test('~ is the home folder, in the name and in the folder', () => {
    vi.stubEnv('HOME', folder);
    vi.stubEnv('USERPROFILE', folder);
    expect(outputPath('~/items.csv', join(folder, 'out'))).toBe(path);
    expect(outputPath('~items.csv', '~/out')).toBe(join(folder, 'out', '~items.csv'));
  });

  test('an absolute path needs its folder to exist', () => {
    expect(outputPath(path, join(folder, 'out'))).toBe(path);
    expect(() => outputPath(join(folder, 'missing', 'a.csv'), folder)).toThrow('does not exist');
    expect(readdirSync(folder)).toEqual([]);
  });

  test('an existing file is refused', () => {
    writeFileSync(path, '');
    expect(() => outputPath('items.csv', folder)).toThrow('already exists');
  });

  test.each(['../a.csv', 'sub/../../a.csv', '..'])('%j may not climb out', (name) => {
    expect(() => outputPath(name, folder)).toThrow('leads out of');
  });

  test.each(['', '.', 'sub/'])('%j names no file', (name) => {
    expect(() => outputPath(name, folder)).toThrow('no file name');
  });

  test.each(['10:30.csv', 'a?.csv', 'a\n.csv', 'a.csv.', 'a.csv ', 'NUL.csv', 'com1', 'aux/a.csv'])(
    '%j cannot be a file on Windows',
    (name) => {
      expect(() => outputPath(name, folder)).toThrow('on Windows');
      expect(readdirSync(folder)).toEqual([]);
    },
  );

  test.each(['console.csv', '..a.csv', 'com10.csv'])('%j only resembles a bad name', (name) => {
    expect(outputPath(name, folder)).toBe(join(folder, name));
  });
});
