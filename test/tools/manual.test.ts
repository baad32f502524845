import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approves, scratchFolder, startDemo } from '../support/server.ts';

const EXAMPLE = /^```js\n(\w+)\(([^`]*)\)\n```\n(?:\n```text\n([^`]*)\n```)?/gm;

test('the examples in docs/sap.md give what the page shows', async () => {
  const sap = await startDemo({ person: approves, switches: { items: 300 }, flags: ['--output-dir', 'out'] });
  const examples = [...readFileSync('docs/sap.md', 'utf8').matchAll(EXAMPLE)];
  expect(examples).not.toEqual([]);
  for (const [, name, request, shown = ''] of examples) {
    const { text, isError } = await sap.call(name, JSON.parse(request));
    expect(isError, text).toBe(false);
    for (const piece of shown.split('…')) expect(text).toContain(piece.trim());
  }
});

test('the scene in docs/simulator.md opens, with its dropdown and its grid', async () => {
  const file = join(scratchFolder(), 'scene.json');
  writeFileSync(file, /^```json\n([^`]*)/m.exec(readFileSync('docs/simulator.md', 'utf8'))[1]);
  const sap = await startDemo({ flags: ['--demo-scene', file] });
  expect((await sap.act({ set: { P_KIND: 'O' } })).text).toContain('= "Offene"');
  expect((await sap.call('sap_table', { sum: ['DMSHB'] })).text).toContain("-1234.56: equal to SAP's total");
});
