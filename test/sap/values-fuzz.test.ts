import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DATE_FORMATS, parseDate } from '../../src/sap/values/date.ts';
import { DECIMAL_NOTATIONS, parseDecimal } from '../../src/sap/values/decimal.ts';
import { SEEDED, textsOf } from '../support/fuzz.ts';

const MANY = { ...SEEDED, numRuns: 3000 };
const digits = (max: number, length: number) => fc.nat(max).map((number) => String(number).padStart(length, '0'));
const years = fc.oneof(fc.constantFrom('0000', '1900', '2000', '2100', '2028'), digits(9999, 4));

test('digits in the shape of a date are one only if the calendar has that day', () => {
  const days = fc.oneof(digits(32, 2), fc.constantFrom('29', '30', '31'));
  const property = fc.property(
    years,
    digits(13, 2),
    days,
    fc.constantFrom(...DATE_FORMATS),
    (year, month, day, format) => {
      const iso = `${year}-${month}-${day}`;
      const exists = year !== '0000' && new Date(iso).toJSON()?.startsWith(iso);
      const text = format.replace('YYYY', year).replace('MM', month).replace('DD', day);
      expect(parseDate(text, format)).toBe(exists ? iso : undefined);
    },
  );
  fc.assert(property, MANY);
});

test('a date with anything put into it is no date', () => {
  const stray = textsOf(['0', '1', '.', '/', '-', 'T']).filter((text) => text.trim() !== '');
  const property = fc.property(fc.constantFrom(...DATE_FORMATS), fc.nat(10), stray, (format, at, text) => {
    const date = format.replace('YYYY', '2027').replace('MM', '03').replace('DD', '04');
    expect(parseDate(date.slice(0, at) + text + date.slice(at), format)).toBeUndefined();
  });
  fc.assert(property, SEEDED);
});

test('whatever is read as an amount has the sign and the decimal places of its text', () => {
  let read = 0;
  const texts = fc.array(fc.constantFrom('0', '1', '12', '234', '.', ',', ' ', '-'), { maxLength: 6 });
  const property = fc.property(texts, fc.constantFrom(...DECIMAL_NOTATIONS), (pieces, notation) => {
    const text = pieces.join('');
    const amount = parseDecimal(text, notation);
    if (amount === undefined) return;
    read++;
    expect(amount.startsWith('-')).toBe(text.includes('-') && /[1-9]/.test(text));
    expect(amount.split('.')[1]).toBe(text.split(notation.charAt(5))[1]?.replace(/\D/g, ''));
  });
  fc.assert(property, MANY);
  expect(read).toBeGreaterThan(300);
});
