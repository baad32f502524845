// SAP GUI does not say which column holds an amount's currency or unit. Splitting a sum by one column too many leaves
// it right, and by one too few makes it wrong, so every column that may be one counts.
import type { Column, Shown } from './table.ts';

const CURRENCY_NAME = /WAER|CUKY|CURR|^R[HTWKO]CUR$|^KONWA$/;
const UNIT_NAME = /MEIN|UNIT|UOM|^(VRKME|ERFME|BSTME|BPRME|ZIEME|LMEIN|GEWEI|VOLEH|ALTME)/;
const TITLE =
  /currency|crcy|curr\.?$|währ|devise|moneda|moeda|valuta|通貨$|货币|^(base |order |sales )?unit\b|uom|einheit|^(me|un|oun|bun)$|単位|单位/i;
const CODES = new Set([
  ...Intl.supportedValuesOf('currency'),
  'RMB',
  'EA',
  'PC',
  'PCE',
  'ST',
  'KG',
  'TO',
  'LB',
  'M',
  'M2',
  'M3',
  'L',
]);

/** Standard amounts whose currency is certain. */
const PAIRS: Record<string, string> = {
  DMSHB: 'HWAER',
  DMBTR: 'HWAER',
  WRSHB: 'WAERS',
  WRBTR: 'WAERS',
  HSL: 'RHCUR',
  TSL: 'RTCUR',
  WSL: 'RWCUR',
};

const fieldOf = ({ name }: Column): string => name.toUpperCase().replace(/.*-/, '');

/** `samples` are some values of each column. */
export function unitColumns(columns: Column[], samples: (column: Column) => Shown[]): Column[] {
  return columns.filter((column) => {
    if (column.type !== 'text' && column.type !== 'unknown') return false;
    const values = samples(column).filter(Boolean).map(String);
    if (values.length > 0 && values.every((value) => CODES.has(value))) return true;
    const isNamed = CURRENCY_NAME.test(fieldOf(column)) || UNIT_NAME.test(fieldOf(column)) || TITLE.test(column.title);
    // "Amount in local currency" is no unit.
    return isNamed && !values.some((value) => /^[-\d\s.,]+$/.test(value));
  });
}

export function unitsOf(amount: Column, units: Column[]): Column[] {
  const paired = units.filter((unit) => fieldOf(unit) === PAIRS[fieldOf(amount)]);
  return paired.length > 0 ? paired : units;
}
