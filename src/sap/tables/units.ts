// SAP GUI does not say which column holds an amount's currency or unit. Splitting a sum by one column too many leaves
// it right, and by one too few makes it wrong, so every column that may be one counts.
import { hasSeparator, isNumber } from '../values/decimal.ts';
import type { Column, Shown } from './table.ts';

const CURRENCY_NAME = /WAE[R\d]|CUKY|CURR|^R[HTWKO]CUR$|^(KONWA|PSWSL)$/;
const UNIT_NAME = /MEIN|UNIT|UOM|^(VRKME|ERFME|BSTME|BPRME|ZIEME|GEWEI|VOLEH|ALTME|MSEHI)/;
const CURRENCY_TITLE = /currency|crcy|curr?\.?$|währ|whrg?\.?$|devise|divisa|moneda|moeda|valuta|валюта|通貨$|货币/i;
const UNIT_TITLE =
  /^(base |order |sales |weight |volume )?unit\b|uom|einh(eit|\.|$)|^unit[éà]|^unidad|^(b?me|un?|oun|bun|u\/m)$|単位|单位/i;
const CODES = new Set([
  ...Intl.supportedValuesOf('currency'),
  ...`RMB EA PC PCE PCS ST STK SET PAA DZ KG G MG TO TON LB OZ M CM MM KM FT YD M2 M3 FT2 FT3 L ML HL GAL KWH
    HR STD MIN DAY TAG AU LE BAG BOX BOT BT CAN CAR CS CV DR FL KAR KI PAC PAK PAL ROL`.split(/\s+/),
]);
const LONGEST_CODE = 5;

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

const LOCAL_CURRENCY = /^(HWAE[R\d]|RHCUR)$/;

const fieldOf = ({ name }: Column): string => name.toUpperCase().replace(/.*-/, '');

/** Tells the columns of currencies and units from the others, by all the values that it is shown. */
export class UnitFinder {
  /** The columns that are still in question. */
  private readonly open = new Map<Column, { isNamed: boolean; values: Set<string> }>();

  /** `layout` is all of the table's columns, in order. */
  constructor(
    candidates: Column[],
    private readonly layout: Column[],
  ) {
    for (const column of candidates) {
      const [field, { title, type }] = [fieldOf(column), column];
      const isNamed =
        CURRENCY_NAME.test(field) || UNIT_NAME.test(field) || CURRENCY_TITLE.test(title) || UNIT_TITLE.test(title);
      if (type === 'text' || type === 'unknown') this.open.set(column, { isNamed, values: new Set() });
    }
  }

  get candidates(): Column[] {
    return [...this.open.keys()];
  }

  get units(): Column[] {
    return [...this.open].flatMap(([column, { isNamed, values }]) => {
      const known = [...values].filter((value) => CODES.has(value.toUpperCase())).length;
      const isNumbers = values.size > 0 && [...values].every(isNumber);
      return (isNamed && !isNumbers) || known > values.size / 2 || (known > 0 && this.followsAmount(column))
        ? column
        : [];
    });
  }

  /** The columns that further values may yet show to be units. */
  get undecided(): Column[] {
    return [...this.open].flatMap(([column, { values }]) => {
      return values.size === 0 ||
        this.followsAmount(column) ||
        [...values].some((value) => CODES.has(value.toUpperCase()))
        ? column
        : [];
    });
  }

  take(cellOf: (column: Column) => Shown): void {
    for (const [column, { isNamed, values }] of this.open) {
      const value = cellOf(column);
      if (typeof value !== 'string' || value === '' || values.has(value)) continue;
      // "Amount in local currency" is no unit.
      if (hasSeparator(value) || (!isNamed && value.length > LONGEST_CODE)) this.open.delete(column);
      else values.add(value);
    }
  }

  /** A cell as part of a sum's key. A column that has been ruled out splits nothing further. */
  key(column: Column, cell: Shown): string {
    return this.open.has(column) ? String(cell) : '';
  }

  private followsAmount(column: Column): boolean {
    return this.layout[this.layout.indexOf(column) - 1]?.type === 'decimal';
  }
}

export function unitsOf(amount: Column, units: Column[]): Column[] {
  const pair = PAIRS[fieldOf(amount)];
  const paired = units.filter((unit) => fieldOf(unit) === pair);
  if (paired.length > 0) return paired;
  const isForeign = pair !== undefined && !LOCAL_CURRENCY.test(pair);
  return units.filter((unit) => !(isForeign && LOCAL_CURRENCY.test(fieldOf(unit))));
}
