import { expect, test } from 'vitest';
import { Album } from '../../src/flows/evidence/album.ts';
import { layOut } from '../../src/flows/evidence/layout.ts';
import { Recording } from '../../src/flows/evidence/record.ts';

class Plain extends Recording {
  async leave() {}
}

test.each([
  ['count', 4, 200, 1000],
  ['size', 2 ** 20, 30, 100],
])('past their %s, pictures are for commits only, and then for nothing', async (_, bytes, some, most) => {
  const album = new Album();
  const frames = [Buffer.alloc(bytes, 0), Buffer.alloc(bytes, 1)];
  const entry = { pictures: [], facts: [] };
  const driver = { canShow: true, capture: async () => frames[entry.pictures.length % 2] };
  for (const isImportant of [false, true]) {
    for (let step = 0; step < 1100; step++) await album.take(driver as never, entry as never, '', isImportant);
    expect(entry.pictures).toHaveLength(isImportant ? most : some);
  }
  expect([...album.limits].join()).toMatch(/only commits and errors have pictures.*no step has a picture/);
});

test.each([
  ['steps', 5000, (record: Plain) => record.failed('sap_act', 'No.', { typed: new Map() } as never)],
  ['values', 50_000, (record: Plain, driver: never) => record.entered(driver, { label: 'A', after: 'a' })],
])('a record that is full of %s says so on its first page', (_, most, add) => {
  const record = new Plain();
  const driver = { session: {} } as never;
  const warnings = () =>
    layOut(record.evidence(''))
      .slice(0, 5)
      .filter(({ kind }) => kind === 'warning');
  for (let count = 0; count < most; count++) add(record, driver);
  expect(warnings()).toEqual([]);
  const { length } = record.evidence('').entries;
  record.failed('sap_act', 'One more.', { typed: new Map() } as never);
  expect(record.evidence('').entries).toHaveLength(length);
  expect(warnings()).toEqual([{ kind: 'warning', text: expect.stringContaining('INCOMPLETE') }]);
});
