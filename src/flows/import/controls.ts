// The recorder's calls on grids, table controls, lists, trees and toolbars.
import type { ControlStep, Step } from '../../sap/steps/schema.ts';
import type { Call } from './script.ts';
import type { Value } from './values.ts';

const MOST_ROWS = 5000;

type Use = ControlStep extends infer One ? (One extends unknown ? Omit<One, 'id'> : never) : never;

/** Row -1 is the heading, where a click only selects the column. */
const cursor = (row: number, column?: string): Use[] => (row === -1 ? [] : [{ do: 'cursor', row, column }]);
const openCell = (): Use[] => [{ do: 'open cell' }];

/** By member and the types of its arguments. */
const USES: Record<string, (...args: never[]) => Use[] | undefined> = {
  'verticalscrollbar.position= number': (top: number) => [{ do: 'scroll', top }],
  'setcurrentcell number string': cursor,
  'currentcellrow= number': cursor,
  'currentcellcolumn= string': (column: string) => (column ? [{ do: 'cursor', column }] : []),
  'selectedrows= string': selection,
  clearselection: () => [{ do: 'select', rows: [] }],
  selectall: () => [{ do: 'select all' }],
  'selectcolumn string': (column: string) => [{ do: 'select column', column }],
  clickcurrentcell: openCell,
  doubleclickcurrentcell: openCell,
  pressbuttoncurrentcell: openCell,
  'doubleclick number string': (row: number, column: string) => [{ do: 'cursor', row, column }, ...openCell()],
  pressenter: () => [{ do: 'Enter' }],
  pressf4: () => [{ do: 'F4' }],
  'presstoolbarbutton string': (code: string) => [{ do: 'press', code }],
  'pressbutton string': (code: string) => [{ do: 'press', code }],
  'expandnode string': (node: string) => [{ do: 'expand', node }],
  'selectednode= string': (node: string) => [{ do: 'select node', node }],
  'selectnode string': (node: string) => [{ do: 'select node', node }],
  'selectitem string string': (node: string) => [{ do: 'select node', node }],
  'doubleclicknode string': (node: string) => [{ do: 'open node', node }],
  'doubleclickitem string string': (node: string, item: string) => [{ do: 'open node', node, item }],
  'clicklink string string': (node: string, item: string) => [{ do: 'link', node, item }],
};

export function signatureOf({ member, args }: Call): string {
  return [member, ...args.map((arg) => typeof arg)].join(' ');
}

export function controlSteps(call: Call): Step[] | undefined {
  const signature = signatureOf(call);
  const use = Object.hasOwn(USES, signature) ? (USES[signature] as (...args: Value[]) => Use[] | undefined) : undefined;
  return use?.(...call.args)?.map((one) => ({ control: { id: call.id, ...one } }));
}

/** As in `0,3-5`. */
function selection(text: string): Use[] | undefined {
  const rows = new Set<number>();
  for (const part of text.split(',').filter((part) => part.trim())) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(part.trim()) ?? [];
    if (!(Number(first) <= Number(last) && rows.size + Number(last) - Number(first) < MOST_ROWS)) return undefined;
    for (let count = 0; count <= Number(last) - Number(first); count++) rows.add(Number(first) + count);
  }
  return [{ do: 'select', rows: [...rows] }];
}
