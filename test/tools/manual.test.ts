import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { approves, startDemo } from '../support/server.ts';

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
