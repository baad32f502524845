// Amounts are decimal strings such as "-1234.56" throughout, and never pass through binary floating point.
import Big from 'big.js';

export const DECIMAL_NOTATIONS = ['1.234,56', '1,234.56', '1 234,56'] as const;
export type DecimalNotation = (typeof DECIMAL_NOTATIONS)[number];

const shape = (group: string, mark: string): RegExp =>
  new RegExp(`^(-?) ?(\\d+|[1-9]\\d{0,2}(?:${group}\\d{3})+)(?:${mark}(\\d+)(E[+-]\\d{2,3})?)? ?(-?)$`);

const SHAPES: Record<DecimalNotation, RegExp> = {
  '1.234,56': shape('\\.', ','),
  '1,234.56': shape(',', '\\.'),
  '1 234,56': shape('[ \\u00a0]', ','),
};

export function parseDecimal(text: string, notation: DecimalNotation): string | undefined {
  const [, leading, whole, fraction, exponent, trailing] = SHAPES[notation].exec(text.trim()) ?? [];
  if (whole === undefined || (leading && trailing)) return undefined;
  const written = whole.replace(/\D/g, '').replace(/^0+(?=\d)/, '') + (fraction ? `.${fraction}` : '');
  // SAP shows floating-point fields as 1,5000000000000000E+03.
  const digits = exponent ? new Big(written + exponent).toFixed() : written;
  return (leading || trailing) && /[1-9]/.test(digits) ? `-${digits}` : digits;
}

/** As SAP takes it for input: no grouping, the minus behind. */
export function formatDecimal(decimal: string, notation: DecimalNotation): string {
  const digits = decimal.replace('-', '').replace('.', notation === '1,234.56' ? '.' : ',');
  return decimal.startsWith('-') ? `${digits}-` : digits;
}

/** Whether text may be a number in some notation. */
export function isNumber(text: string): boolean {
  return /^[-\s]*\d[-\d\s.,]*$/.test(text);
}

/** Digits alone may as well be a key. */
export function hasSeparator(text: string): boolean {
  return isNumber(text) && /[.,]/.test(text);
}

export const PLAIN_DECIMAL = /^-?\d+(\.\d+)?$/;

/** The digits of a JSON number, unless binary floating point may have changed them. */
export function decimalOfNumber(number: number): string | undefined {
  const digits = number.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 15 });
  return Number(digits) === number && Math.abs(number) < 1e15 ? digits.replace(/^-0$/, '0') : undefined;
}
