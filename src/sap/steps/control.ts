// What SAP's recorder does in a control: by row index, node key and function code, since it never sees the contents.
import { chooseFromGridMenu, pressInGrid } from '../actions/grid.ts';
import { type ControlButton, controlButtons, pressControlButton } from '../actions/toolbar.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { moveToCell, openCell } from '../rows/indexed.ts';
import { selectAllRows, selectColumns, selectGridRows } from '../rows/selection.ts';
import type { Element, Kind } from '../screen/model.ts';
import { currentCell } from '../tables/details.ts';
import { Grid } from '../tables/grid.ts';
import { cannotScroll, scrollUntil } from '../tables/scrolling.ts';
import { type Column, columnNamed } from '../tables/table.ts';
import { activateBy, clickLink } from '../trees/activate.ts';
import { pathOf, Tree } from '../trees/tree.ts';
import type { ControlStep } from './schema.ts';

/** Returns what it did, for the step's result. */
export async function useControl(driver: Driver, step: ControlStep): Promise<string> {
  const find = (noun: string, ...kinds: Kind[]): Element => driver.targets.only(step.id, { noun, kinds });
  if ('node' in step) return useNode(await Tree.open(driver, step.id), step);
  if (step.do === 'scroll') {
    if (!(await scrollUntil(driver, find('table or list', 'table', 'list').id, step.top, (top) => top === step.top)))
      throw new SapError(cannotScroll(driver, step.top));
  } else if (step.do === 'press') {
    await pressControlButton(driver, await buttonOf(driver, find('toolbar', 'grid', 'toolbar'), step.code));
  } else if (step.do === 'menu') {
    const owner = find('control', 'grid', 'toolbar');
    const button = step.button === undefined ? undefined : await buttonOf(driver, owner, step.button);
    await chooseFromGridMenu(driver, owner, step.code, 'id', button);
  } else await useGrid(driver, await Grid.open(driver, find('grid', 'grid').id), step);
  return 'code' in step ? `${step.do} ${step.code}` : step.do;
}

async function useGrid(driver: Driver, grid: Grid, step: ControlStep): Promise<void> {
  const cursor = async (): Promise<{ row: number; column: Column }> => {
    const { row, column } = await currentCell(driver, grid);
    return { row, column: columnNamed(grid, String(column) || (grid.columns[0]?.name ?? '')) };
  };
  if (step.do === 'select') {
    await selectGridRows(driver, grid, step.rows, false);
  } else if (step.do === 'cursor') {
    const now = await cursor();
    await moveToCell(driver, grid, step.row ?? now.row, step.column ? columnNamed(grid, step.column) : now.column);
  } else if (step.do === 'open cell') {
    const { row, column } = await cursor();
    await openCell(driver, grid, row, column);
  } else if (step.do === 'select column') await selectColumns(driver, grid, [columnNamed(grid, step.column)], true);
  else if (step.do === 'select all') await selectAllRows(driver, grid);
  else await pressInGrid(driver, grid, step.do === 'F4' ? 'PressF4' : 'PressEnter');
}

async function useNode(tree: Tree, step: Extract<ControlStep, { node: string }>): Promise<string> {
  const [node] = (await tree.loadedKeys()).includes(step.node) ? await tree.nodesWith([step.node]) : [];
  if (!node)
    throw new SapError(`No loaded node has the key ${JSON.stringify(step.node)}. Use a node step with its path.`);
  if (step.do === 'expand') await tree.expand(node);
  else if (step.do === 'select node') await tree.select(node);
  else if (step.do === 'link') await clickLink(tree, node, step.item ?? '');
  else {
    const { doubt } = await activateBy(tree, node, [step.item === undefined ? 'node' : 'item'], step.item);
    if (doubt) throw new SapError(doubt);
  }
  return `${step.do} ${pathOf(node).join(' > ')}`;
}

async function buttonOf(driver: Driver, owner: Element, code: string): Promise<ControlButton> {
  const buttons = await controlButtons(driver, owner);
  const button = buttons.find((button) => button.code === code.trim());
  if (button) return button;
  const codes = buttons.flatMap(({ code }) => code || []).join(', ');
  throw new SapError(`The toolbar has no button ${JSON.stringify(code)}. Its buttons: ${codes || 'none'}.`);
}
