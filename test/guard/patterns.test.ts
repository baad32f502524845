import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyOf } from '../../src/guard/patterns.ts';
import { parseLongRuns, SEEDED } from '../support/fuzz.ts';

const word = (...letters: string[]) =>
  fc.array(fc.constantFrom(...letters), { maxLength: 7 }).map((parts) => parts.join(''));

/** The definition, written apart from the code under test. */
function fits(pattern: string, text: string): boolean {
  if (!pattern) return !text;
  if (pattern[0] === '*') return fits(pattern.slice(1), text) || (text !== '' && fits(pattern, text.slice(1)));
  const same = pattern[0] === '?' || pattern[0]?.toLowerCase() === text[0]?.toLowerCase();
  return text !== '' && same && fits(pattern.slice(1), text.slice(1));
}

test('patterns match what the definition says', () => {
  const patterns = fc.array(word('a', 'B', '1', '*', '*', '?'), { maxLength: 12 });
  const property = fc.property(patterns, word('A', 'b', '1', '\n'), (list, text) => {
    for (const some of [list, list.slice(-1)]) expect(anyOf(some)(text)).toBe(some.some((one) => fits(one, text)));
  });
  fc.assert(property, { ...SEEDED, numRuns: 2000 });
});

test('every other character stands for itself alone', () => {
  const text = word(...'\\^$.+()[]{}|-/,1a'.split(''));
  const property = fc.property(text, text, (pattern, other) => {
    expect([pattern, other].map(anyOf([pattern]))).toEqual([true, other === pattern]);
    expect(anyOf([`*${pattern}*`])(other)).toBe(other.includes(pattern));
  });
  fc.assert(property, SEEDED);
});

test('many stars do not hang on a long text', () => {
  const matches = anyOf(['*A*A*A*A*B', 'Z*?*?*_X', '*SAL*ARY*']);
  parseLongRuns((text) => expect(matches(text)).toBe(false), ['A', 'Z', 'SAL']);
});
