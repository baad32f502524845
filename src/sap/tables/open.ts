import type { Driver } from '../driver.ts';
import { TABLE_KINDS } from '../screen/model.ts';
import { Grid } from './grid.ts';
import { List } from './list.ts';
import { TableControl } from './table-control.ts';

export type AnyTable = Grid | TableControl | List;

/** The table that `target` names, or else the only one on the screen. */
export function openTable(driver: Driver, target?: string): Promise<AnyTable> {
  const element = driver.targets.only(target, { noun: 'table', kinds: TABLE_KINDS });
  if (element.kind === 'grid') return Grid.open(driver, element.id);
  return element.kind === 'table' ? TableControl.open(driver, element) : List.open(driver, element);
}
