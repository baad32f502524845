import Big from 'big.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DATE_FORMATS, formatDate, isInitialDate, parseDate } from '../../src/sap/values/date.ts';
import {
  DECIMAL_NOTATIONS,
  decimalOfNumber,
  formatDecimal,
  hasSeparator,
  PLAIN_DECIMAL,
  parseDecimal,
} from '../../src/sap/values/decimal.ts';
import { Notation } from '../../src/sap/values/notation.ts';
import { parseLongRuns, textsOf } from '../support/fuzz.ts';

const seeded = { seed: 7, numRuns: 1000 };
const amounts = fc
  .tuple(
    fc.bigInt({ min: -(10n ** 23n), max: 10n ** 23n }),
    fc.integer({ min: 0, max: 5 }),
    fc.integer({ min: 0, max: 22 }),
  )
  .map(([units, scale, shift]) => new Big((units / 10n ** BigInt(shift)).toString()).div(10 ** scale).toFixed(scale));
const days = fc
  .date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true })
  .map((day) => day.toISOString().slice(0, 10));

/** As SAP displays an amount, written apart from the code under test. */
function display(amount: string, notation: string) {
  const [whole = '', fraction] = amount.replace('-', '').split('.');
  const grouped = BigInt(whole).toLocaleString('en-US').replaceAll(',', notation.charAt(1));
  return `  ${grouped}${fraction ? notation.charAt(5) + fraction : ''}${amount.startsWith('-') ? '-' : ' '}`;
}

describe.each(DECIMAL_NOTATIONS)('in the notation %s', (notation) => {
  test('every displayed amount is read exactly, and typed so that it reads back', () => {
    const property = fc.property(amounts, (amount) => {
      expect(parseDecimal(display(amount, notation), notation)).toBe(amount);
      expect(parseDecimal(formatDecimal(amount, notation), notation)).toBe(amount);
    });
    fc.assert(property, seeded);
  });

  test('whatever has been seen, the true value is among the readings', () => {
    const property = fc.property(fc.array(amounts, { maxLength: 3 }), amounts, (seen, amount) => {
      const { decimal } = new Notation();
      for (const earlier of seen) decimal.learn(display(earlier, notation));
      expect(decimal.readings(display(amount, notation))).toContain(amount);
      expect([undefined, formatDecimal(amount, notation)]).toContain(decimal.spell(amount));
    });
    fc.assert(property, seeded);
  });
});

test.each(DATE_FORMATS)('every day goes to %s and back, and teaches no other format', (format) => {
  const property = fc.property(days, days, (seen, day) => {
    expect(parseDate(formatDate(day, format), format)).toBe(day);
    const { date } = new Notation();
    date.learn(formatDate(seen, format));
    expect([undefined, formatDate(day, format)]).toContain(date.spell(day));
  });
  fc.assert(property, seeded);
});

test.each([
  ['1.234,56-', '1.234,56', '-1234.56'],
  ['-1,234.56', '1,234.56', '-1234.56'],
  ['0,00-', '1.234,56', '0.00'],
  ['1.23,4', '1.234,56', undefined],
  ['-1-', '1.234,56', undefined],
  ['1,234.56', '1.234,56', undefined],
] as const)('%s in %s is %s', (text, notation, value) => expect(parseDecimal(text, notation)).toBe(value));

test('a day that does not exist is no date', () => {
  expect(['29.02.2027', '29.02.2028', '00.00.0000'].map((text) => parseDate(text, 'DD.MM.YYYY'))).toEqual([
    undefined,
    '2028-02-29',
    undefined,
  ]);
});

test('1.234 and 03/04/2027 are not guessed, until a clear value settles them', () => {
  const { decimal, date } = new Notation();
  decimal.learn('1.234');
  date.learn('03/04/2027');
  expect([decimal.readings('1.234'), date.readings('03/04/2027')]).toEqual([
    ['1234', '1.234'],
    ['2027-03-04', '2027-04-03'],
  ]);
  decimal.learn('12,50');
  date.learn('12/25/2027');
  expect([decimal.readings('1.234'), date.readings('03/04/2027')]).toEqual([['1234'], ['2027-03-04']]);
});

test('a JSON number is taken only where its digits are certain', () => {
  expect([0.1, -12.5, 1e-7, 0.1 + 0.2, 1e21].map(decimalOfNumber)).toEqual([
    '0.1',
    '-12.5',
    '0.0000001',
    undefined,
    undefined,
  ]);
});

const PIECES = ['0', '1', '12', '234', '2027', '.', ',', ' ', '-', '/', 'E+03', '.000', ' 000'];

test('whatever is read as an amount has the digits of its text, and is typed so that it reads the same', () => {
  const property = fc.property(textsOf(PIECES), fc.constantFrom(...DECIMAL_NOTATIONS), (text, notation) => {
    const amount = parseDecimal(text, notation);
    if (amount === undefined) return;
    expect(amount).toMatch(PLAIN_DECIMAL);
    expect(parseDecimal(formatDecimal(amount, notation), notation)).toBe(amount);
    if (!text.includes('E')) expect(BigInt(amount.replace(/\D/g, ''))).toBe(BigInt(text.replace(/\D/g, '')));
  });
  fc.assert(property, { ...seeded, numRuns: 5000 });
});

test('a JSON number that is taken keeps its value', () => {
  const property = fc.property(fc.oneof(fc.double(), amounts.map(Number)), (number) => {
    const digits = decimalOfNumber(number);
    if (digits !== undefined) expect(new Big(digits).eq(number)).toBe(true);
  });
  fc.assert(property, seeded);
});

test('no long text hangs the reading of a value', () => {
  const { decimal, date } = new Notation();
  const read = (text: string) => [decimal.readings(text), date.readings(text), hasSeparator(text), isInitialDate(text)];
  parseLongRuns(read, PIECES, ['…', '1…x', '1,…E+99']);
});
