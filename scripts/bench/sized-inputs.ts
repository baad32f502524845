// Inputs that come in any size, each with the calls whose cost depends on it.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { FLOW, renamings } from './flows.ts';
import { scratchFile } from './probes.ts';
import { GRID } from './sap-tour.ts';
import type { Call } from './served.ts';

type Case = (call: Call) => Promise<unknown>;

export interface Input {
  unit: string;
  usual: number;
  /** How often each case runs, 2 or more. */
  rounds: number;
  prepare?: Case;
  at(size: number): Promise<Sized>;
}

export interface Sized {
  simulator: string[];
  approves?: boolean;
  cases: Record<string, Case>;
}

const USR = 'wnd[0]/usr';
const MENU = `${USR}/cntlIMAGE_CONTAINER/shellcont/shell/shellcont[0]/shell`;
const LINES_A_PAGE = 23;
const GRID_ROWS = 300;

const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));

/** The answer, or the failure, must hold `proof`: that the work was done, and to the end. `file` is an extension. */
function tool(name: string, args: Record<string, unknown>, proof: string): Case {
  return async (call) => {
    const file = typeof args.file === 'string' ? scratchFile(args.file) : undefined;
    let answer = await call(name, { ...args, file }).catch(String);
    while (answer.startsWith('job-')) answer = await call('sap_job', { action: 'wait' }).catch(String);
    if (!answer.includes(proof)) throw new Error(`${name} did not answer with "${proof}": ${answer.slice(0, 2000)}`);
  };
}

function element(id: string, Type: string, more: object = {}, children: object[] = []): object {
  return { properties: { Id: `/app/con[0]/ses[0]/${id}`, Type, ...more }, children };
}

function scene(content: object[], more: object = {}): string[] {
  const file = scratchFile('json');
  const window = element('wnd[0]', 'GuiMainWindow', { Text: 'Scene' }, [element(USR, 'GuiUserArea', {}, content)]);
  writeFileSync(
    file,
    JSON.stringify({ transaction: 'VA02', program: 'SAPMV45A', tree: { children: [window] }, ...more }),
  );
  return ['--demo-scene', file];
}

/** Ten elements: a box around four captioned fields and a checkbox. */
function box(number: number): object[] {
  const place = (line: number, ScreenLeft: number, Width = 200, Height = 20): object => ({
    ScreenTop: (number * 6 + line) * 24,
    ScreenLeft,
    Width,
    Height,
  });
  const field = (line: number): object[] => {
    const Name = `F${number * 4 + line}`;
    return [
      element(`${USR}/lbl${Name}`, 'GuiLabel', { Name, Text: `Field ${Name}`, ...place(line + 1, 10) }),
      element(`${USR}/txt${Name}`, 'GuiTextField', { Name, Text: 'Value', ...place(line + 1, 220) }),
    ];
  };
  return [
    element(`${USR}/boxB${number}`, 'GuiBox', { Text: `Box ${number}`, ...place(0, 0, 500, 140) }),
    ...times(4, field).flat(),
    element(`${USR}/chkC${number}`, 'GuiCheckBox', { Text: `Tick ${number}`, Selected: false, ...place(5, 10) }),
  ];
}

export const screen: Input = {
  unit: 'elements',
  usual: 300,
  rounds: 5,
  async at(size) {
    const names = times(size / 30, (index) => `F${index * 12}`);
    const last = `F${size * 0.4 - 1}`;
    const values = (key: (name: string) => string): object =>
      Object.fromEntries(names.map((name) => [key(name), 'New']));
    return {
      simulator: scene(times(size / 10, box).flat()),
      cases: {
        sap_snapshot: tool('sap_snapshot', {}, 'Field F0'),
        'sap_act, one field and Enter': tool(
          'sap_act',
          { steps: [{ set: { [`Field ${last}`]: 'New' } }, { key: 'Enter' }] },
          '2. key',
        ),
        'sap_act, a field in twelve': tool(
          'sap_act',
          { steps: [{ set: values((name) => `Field ${name}`) }] },
          '1. set',
        ),
        sap_get_screen_elements: tool('sap_get_screen_elements', {}, 'txtF0'),
        'sap_set_batch_fields, a field in twelve': tool(
          'sap_set_batch_fields',
          { fields: values((name) => `${USR}/txt${name}`) },
          `"succeeded":${names.length}`,
        ),
      },
    };
  },
};

export const tree: Input = {
  unit: 'tree nodes',
  usual: 2000,
  rounds: 4,
  async at(size) {
    const last = `Report ${size - 1}`;
    return {
      simulator: ['--demo-option', `menu-nodes=${size}`],
      cases: {
        'sap_tree, search': tool('sap_tree', { search: last }, `> ${last}`),
        'sap_tree, outline': tool('sap_tree', { depth: 10 }, 'more lines'),
        sap_read_tree: tool('sap_read_tree', { tree_id: MENU }, '"truncated":true'),
        sap_search_tree_nodes: tool('sap_search_tree_nodes', { tree_id: MENU, search_text: last }, `> ${last}`),
      },
    };
  },
};

export const list: Input = {
  unit: 'list pages',
  usual: 20,
  rounds: 2,
  prepare: tool('sap_act', { steps: [{ transaction: 'SM37' }, { key: 'F8' }] }, 'Job Overview'),
  async at(size) {
    const jobs = size * LINES_A_PAGE;
    const where = { 'Job name': `Z_STOCK_EXTRACT_${jobs}` };
    return {
      simulator: ['--demo-option', `jobs=${jobs}`],
      cases: {
        'sap_table to .xlsx': tool('sap_table', { file: 'xlsx' }, `${jobs} read`),
        'sap_act, the last row': tool('sap_act', { steps: [{ row: { where, select: true } }] }, '1. row'),
        sap_read_list: tool('sap_read_list', { scroll_to: jobs - 1 }, where['Job name']),
      },
    };
  },
};

export const grid: Input = {
  unit: 'grid columns',
  usual: 20,
  rounds: 4,
  async at(size) {
    const columns = times(size, (index) => ({
      name: `C${index}`,
      title: `Column ${index}`,
      type: index % 2 ? 'decimal' : 'string',
    }));
    const rows = times(GRID_ROWS, (row) => times(size, (index) => (index % 2 ? `1.${100 + row},50` : `K${row}`)));
    const shell = element(GRID, 'GuiShell', { SubType: 'GridView' });
    const where = { C0: `K${GRID_ROWS - 1}` };
    return {
      simulator: scene([shell], { grids: { [GRID]: { columns, rows } } }),
      cases: {
        sap_table: tool('sap_table', {}, 'K0'),
        'sap_table to .xlsx': tool('sap_table', { file: 'xlsx' }, `${GRID_ROWS} read of ${GRID_ROWS}`),
        'sap_act, the last row': tool('sap_act', { steps: [{ row: { where, select: true } }] }, '1. row'),
        sap_read_table: tool('sap_read_table', { table_id: GRID }, `C${size - 1}`),
        sap_get_column_info: tool('sap_get_column_info', { grid_id: GRID }, `C${size - 1}`),
      },
    };
  },
};

const saveFlow = tool('sap_flow', { action: 'save', ...FLOW }, 'Saved');

/** The person says no, so the sheet is read, validated and planned, and each row gets its line in the result. */
export const sheet: Input = {
  unit: 'sheet rows',
  usual: 5000,
  rounds: 2,
  prepare: saveFlow,
  async at(size) {
    const declined = (more: object): Case =>
      tool('sap_flow', { action: 'run', name: FLOW.name, file: 'xlsx', ...more }, `${size} not run`);
    return {
      simulator: [],
      approves: false,
      cases: {
        'sap_flow from .xlsx, declined': declined({ data: await renamings(size, 'xlsx'), sheet: 'Data' }),
        'sap_flow from .csv, declined': declined({ data: await renamings(size, 'csv') }),
      },
    };
  },
};

export const run: Input = {
  unit: 'saved rows',
  usual: 20,
  rounds: 2,
  prepare: saveFlow,
  async at(size) {
    const args = { action: 'run', name: FLOW.name, data: await renamings(size, 'csv'), file: 'xlsx' };
    // One material is locked.
    const anew: Case = (call) => tool('sap_flow', { ...args, batch: randomUUID() }, `${size - 1} done`)(call);
    return { simulator: [], cases: { sap_flow: anew } };
  },
};
