import { createHash } from 'node:crypto';
import { createWriteStream, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { headers } from '../../src/files/headers.ts';
import { tableFormat, writeTable } from '../../src/files/table-file.ts';
import { scratchFolder } from '../support/server.ts';
import { columnsFor, tableOf } from './tables.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, createWriteStream: vi.fn(fs.createWriteStream) };
});

/** 100 rows that compress to no less than 25 KB. */
const noise = (page: number) =>
  Array.from({ length: 100 }, (_, row) => [
    createHash('shake256', { outputLength: 256 }).update(`${page}.${row}`).digest('hex'),
  ]);

test('the extension picks the format, in any case', () => {
  expect(['a.XLSX', 'a.b.Csv', 'a.jsonl'].map(tableFormat)).toEqual(['xlsx', 'csv', 'jsonl']);
  for (const name of ['a.xls', 'csv', 'a.constructor'])
    expect(() => tableFormat(name)).toThrow('.xlsx, .csv or .jsonl');
});

test('empty and repeated titles are made distinct', () => {
  const columns = [
    ['A', 'Amount'],
    ['B', 'amount'],
    ['C', ' '],
    ['D', 'C'],
    ['E', 'C_2'],
  ];
  expect(headers(columns.map(([name, title]) => ({ name, title })))).toEqual([
    'Amount (A)',
    'amount (B)',
    'C',
    'C_3',
    'C_2',
  ]);
});

describe.each(['xlsx', 'csv', 'jsonl'])('.%s', (extension) => {
  test.each([0, 20])('rows that fail after %i pages leave no file', async (pages) => {
    const folder = scratchFolder();
    const cancelled = new DOMException('Cancelled', 'AbortError');
    async function* rows() {
      for (let page = 0; page < pages; page++) yield noise(page);
      throw cancelled;
    }
    const table = { columns: columnsFor(1), rows: rows(), receipt: () => [] };
    await expect(writeTable(join(folder, `a.${extension}`), table)).rejects.toBe(cancelled);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a row of the wrong length is refused, and the source is closed first', async () => {
    const folder = scratchFolder();
    let closed = false;
    async function* rows() {
      try {
        yield [['a', 'b'], ['c']];
      } finally {
        await setImmediate();
        closed = true;
      }
    }
    const table = { ...tableOf([], columnsFor(2)), rows: rows() };
    await expect(writeTable(join(folder, `a.${extension}`), table)).rejects.toThrow('1 cells');
    expect(closed).toBe(true);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('pages are pulled no faster than they reach the disk', async () => {
    const folder = scratchFolder();
    let onDisk = 0;
    async function* rows() {
      for (let page = 0; page < 100; page++) yield noise(page);
      onDisk = statSync(join(folder, readdirSync(folder)[0])).size;
    }
    const path = join(folder, `a.${extension}`);
    await writeTable(path, { ...tableOf([], columnsFor(1)), rows: rows() });
    expect(onDisk / statSync(path).size).toBeGreaterThan(0.8);
  });

  test('a full disk leaves no file, and the source is closed first', async () => {
    const folder = scratchFolder();
    const diskFull = new Error('ENOSPC');
    let pages = 0;
    let closed = false;
    async function* rows() {
      try {
        while (true) {
          if (pages === 5) vi.mocked(createWriteStream).mock.results.at(-1)?.value.destroy(diskFull);
          yield noise(pages++);
        }
      } finally {
        await setTimeout(50);
        closed = true;
      }
    }
    const table = { ...tableOf([], columnsFor(1)), rows: rows() };
    await expect(writeTable(join(folder, `a.${extension}`), table)).rejects.toBe(diskFull);
    expect(closed).toBe(true);
    expect(readdirSync(folder)).toEqual([]);
  });
});
