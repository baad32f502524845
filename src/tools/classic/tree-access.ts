import type { Driver } from '../../sap/driver.ts';
import { Keys } from '../../sap/trees/keys.ts';
import { Tree } from '../../sap/trees/tree.ts';
import { activeElementAt, ofKind } from './ids.ts';

export async function treeAt(driver: Driver, id: string): Promise<{ tree: Tree; keys: Keys }> {
  const tree = await Tree.open(driver, ofKind(await activeElementAt(driver, id), 'tree').id);
  return { tree, keys: Keys.of(tree) };
}
