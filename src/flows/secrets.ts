// Columns that go into a password field, or one that the policy masks, are typed and shown nowhere.
import { MASK } from '../../bridge/secrets.ts';
import { keyOf } from '../files/sheet/header.ts';
import type { Driver } from '../sap/driver.ts';
import { isMaskedName } from '../sap/masking.ts';
import { plainOf } from './cells.ts';
import type { Document } from './documents.ts';
import { columnsOf, type Flow } from './flow.ts';
import { type Use, usesOf } from './template.ts';

export class Secrets {
  /** By `keyOf`. */
  readonly columns = new Set<string>();
  private readonly uses: Use[];

  constructor(
    private readonly flow: Flow,
    private readonly documents: Document[],
  ) {
    this.uses = usesOf(flow.steps);
  }

  hide(names: string[]): void {
    const keys = names.map(keyOf).filter((key) => !this.columns.has(key));
    if (keys.length === 0) return;
    for (const key of keys) this.columns.add(key);
    for (const column of columnsOf(this.flow).filter((column) => keys.includes(keyOf(column)))) {
      for (const { values } of this.documents.flatMap(({ lines }) => lines)) values[column] &&= MASK;
    }
  }

  /** A label does not tell what its field is, so each screen that a row passes is looked at. */
  learn(driver: Driver, document?: Document): void {
    const typed = (document?.lines ?? []).flatMap(({ values }) => Object.entries(values));
    this.hide(typed.flatMap(([column, value]) => (driver.work.typed.get(plainOf(value)) ? column : [])));
    if (!driver.canShow) return;
    const { screen, policy, session } = driver;
    const { masks } = policy.at(session.history.placeOf(screen));
    const names = [...screen.byId.values()]
      .filter(({ secret }) => secret)
      .flatMap(({ id, name, label, defaultTooltip }) => [id, name, name.replace(/^.*-/, ''), label, defaultTooltip])
      .flatMap((name) => (name ? keyOf(name) : []));
    const isHidden = ({ column, target }: Use): boolean =>
      names.includes(keyOf(target)) || (masks !== undefined && isMaskedName(masks, column, target));
    this.hide(this.uses.filter(isHidden).map(({ column }) => column));
  }
}
