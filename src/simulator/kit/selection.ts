// Parameters and select-options, with the element names that SAP generates for them.
import type { Dialog } from '../server/dialog.ts';
import type { Field, Layout, Values } from '../server/screen.ts';
import { message, Refusal, type Text } from '../server/text.ts';
import { button, caption, input } from './fields.ts';
import { multipleSelection } from './multiple-selection.ts';
import { matcher, type Range } from './ranges.ts';

const MULTIPLE: Text = ['Multiple selection', 'Mehrfachselektion', '複数選択'];
const MULTIPLE_ACTIVE: Text = ['Multiple selection (active)', 'Mehrfachselektion (aktiv)', '複数選択 (有効)'];

const reversed = message('E650(DB)', [
  'Lower limit is greater than upper limit',
  'Untergrenze ist größer als Obergrenze',
  '下限が上限より大きくなっています',
]);

export interface Criteria {
  values?: Values;
  ranges?: Record<string, Range[]>;
}

export function including(...keys: string[]): Range[] {
  return keys.map((low) => ({ excludes: false, low, high: '' }));
}

const isNumeric = ({ kind }: Field): boolean => kind === 'amount' || kind === 'quantity';

export class Selection {
  values: Values = {};
  private ranges: Record<string, Range[]> = {};
  private readonly options = new Map<string, Field>();

  constructor(
    private readonly dialog: Dialog,
    criteria: Criteria,
  ) {
    this.load(criteria);
  }

  load(criteria: Criteria): void {
    this.values = { ...criteria.values };
    this.ranges = {};
    for (const [name, ranges] of Object.entries(criteria.ranges ?? {})) this.replace(name, ranges);
  }

  get criteria(): Criteria {
    const names = [...this.options.keys()];
    return { values: { ...this.values }, ranges: Object.fromEntries(names.map((name) => [name, this.rangesOf(name)])) };
  }

  /** The screen shows only the first condition. Typing there changes that one and leaves the others. */
  rangesOf(name: string): Range[] {
    const [first, ...others] = this.ranges[name] ?? [];
    const low = this.values[`${name}-LOW`] ?? '';
    const high = this.values[`${name}-HIGH`] ?? '';
    return low === '' && high === '' ? others : [{ excludes: first?.excludes ?? false, low, high }, ...others];
  }

  private replace(name: string, ranges: Range[]): void {
    this.ranges[name] = ranges;
    this.values[`${name}-LOW`] = ranges[0]?.low ?? '';
    this.values[`${name}-HIGH`] = ranges[0]?.high ?? '';
  }

  accepts(field: Field): (value: string) => boolean {
    return matcher(this.rangesOf(field.name), isNumeric(field));
  }

  check(): void {
    for (const [name, field] of this.options) {
      const { low, high } = this.rangesOf(name)[0] ?? { low: '', high: '' };
      const isReversed = high !== '' && (isNumeric(field) ? Number(low) > Number(high) : low > high);
      if (isReversed) throw new Refusal(reversed(), `${name}-LOW`);
    }
  }

  parameter(field: Field, row: number): Layout {
    return [
      caption(`%_${field.name}_%_APP_%-TEXT`, field.label, row, 2, 28),
      input(field, this.values, { row, column: 34 }),
    ];
  }

  option(field: Field, row: number): Layout {
    const { name } = field;
    const ranges = this.rangesOf(name);
    this.options.set(name, field);
    this.replace(name, ranges);
    const generated = (suffix: string): string => `%_${name}_%_APP_%-${suffix}`;
    const open = (): void =>
      this.dialog.call(
        multipleSelection(this.dialog, field, this.rangesOf(name), (chosen) => this.replace(name, chosen)),
      );
    const width = Math.min(field.length, 18);
    const several = ranges.length > 1;
    const exclusion: Text = ['Exclude: Single Value', 'Ausschließen: Einzelwert', '除外: 単一値'];
    return [
      caption(generated('TEXT'), field.label, row, 2, 28),
      ranges[0]?.excludes &&
        button({ name: generated('OPTI_PUSH'), tooltip: exclusion, icon: 'BREQUA', row, column: 31, run: open }),
      input({ ...field, name: `${name}-LOW` }, this.values, { row, column: 34 }, width),
      caption(generated('TO_TEXT'), ['to', 'bis', '～'], row, 54, 4),
      input({ ...field, name: `${name}-HIGH`, required: false }, this.values, { row, column: 59 }, width),
      button({
        name: generated('VALU_PUSH'),
        tooltip: several ? MULTIPLE_ACTIVE : MULTIPLE,
        icon: several ? 'BGMORE' : 'B_MORE',
        row,
        column: 79,
        run: open,
      }),
    ];
  }
}
