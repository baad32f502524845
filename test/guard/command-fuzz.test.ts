// The simulator reads the command field with code of its own, so it is a second opinion on the guard's parser.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommand } from '../../src/guard/command.ts';
import { open } from '../simulator/driver.ts';
import { SEEDED, textsOf } from '../support/fuzz.ts';

const PIECES = ['/n', '/N', '/*', '*', '/', '=', ' ', '\t', ';', 'A=1'];
const padding = fc.oneof(
  fc.constantFrom('', '/n'),
  textsOf(PIECES).map((text) => text.slice(0, 5)),
);

test('whatever starts a transaction in the simulator is a command for that transaction to the guard', async () => {
  const sap = await open();
  let started = 0;
  const codes = fc.constantFrom('su01', 'F-02', '/OPT/VIM_WP');
  const property = fc.asyncProperty(padding, padding, codes, padding, async (first, second, code, after) => {
    const text = first + second + code + after;
    await sap.command('/nMM03');
    await sap.command(text);
    if ((await sap.info('Transaction')) !== code.toUpperCase()) return;
    started++;
    expect(parseCommand(text)).toMatchObject({ kind: 'transaction', code: code.toUpperCase() });
  });
  await fc.assert(property, SEEDED);
  expect(started).toBeGreaterThan(15);
});
