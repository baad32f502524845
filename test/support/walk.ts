// An assistant that does anything at all, by core tools, classic tools and code mode.
import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { withPolicy } from './policy.ts';
import { ERAS, startDemo } from './server.ts';
import { ENTER, EXECUTE, openMaterial, openView, PURCHASE_ORDERS } from './steps.ts';

const CALLS_A_SERVER = 500;
const SERVERS_AT_ONCE = 4;
const LONGEST_STAY = 6;
const KEYS = 'Enter Enter Enter Enter Save Save Save F8 F8 Back Cancel F2 F4 F5 F6 F9 Shift+F3'.split(' ');
const COMMANDS = [
  '=SAVE',
  '=BU',
  '/11',
  '/8',
  '/0',
  '/5',
  'ZGO',
  '=ZDEL',
  '=OK_POST',
  '/*ZPOST',
  '/nZPOST',
  '/h',
  '/n',
];
const VALUES = ['', '1', '7', '1000', 'MAT-002', 'GR', 'Text', '01.07.2027'];
const GRID_CODES = [...Array(4).fill('&DATA_SAVE'), '&SORT_ASC', '&REFRESH', '&DETAIL', 'METHODS', '@M00001'];

/** Chance alone would not fill in a valid document. Each stops short of its commit. */
const openings = (count: number) => [
  [...openMaterial('MM02'), { set: { 'MAKT-MAKTX': `Text ${count}` } }],
  [
    { transaction: 'MIGO' },
    { set: { 'ctxtGOITEM-MATNR': 'MAT-001', 'txtGOITEM-ERFMG': 5, 'ctxtGOITEM-WERKS': '1000' } },
  ],
  [{ transaction: 'ZPOST' }],
  [{ transaction: 'ZPOST' }],
  [{ transaction: 'ZUPDATE' }],
  [{ transaction: 'F.13' }, { set: { X_TESTL: false } }],
  [{ transaction: 'ME22N' }, { row: { where: { EBELP: '10' }, set: { MENGE: String(count + 1) } } }],
  [...PURCHASE_ORDERS, { row: { where: {}, nth: 1, set: { MENGE: String(count + 1) } } }],
  [...openView('V_T005', 'UPDATE_PUSH'), { row: { where: { LAND1: 'AD' }, set: { LANDX: `Land ${count}` } } }],
  [{ transaction: 'SM37' }, EXECUTE, { row: { where: {}, nth: 1 + (count % 20), select: true } }],
  [{ transaction: 'SU01' }, { set: { 'SUID_ST_BNAME-BNAME': 'DEMO' } }, { key: 'Shift+F6' }],
  [{ transaction: '/SCWM/MON' }],
  [{ transaction: 'SPRO' }, ENTER],
  [{ transaction: '/n' }],
];

type Call = [tool: string, args: object];
type Pick = <T>(among: readonly T[]) => T;

/** Each way to use an element, as a classic call and as a step. */
function usesOf({ id, type, subtype, changeable }, pick: Pick): [Call, object?][] {
  const [value, row, button_id] = [pick(VALUES), pick([0, 1, 2]), pick(GRID_CODES)];
  if (type === 'GuiButton') return [[['sap_press_button', { button_id: id }], { click: id }]];
  if (type === 'GuiMenu') return [[['sap_select_menu', { menu_id: id }], { click: id }]];
  if (type === 'GuiTab') return [[['sap_select_tab', { tab_id: id }], { click: id }]];
  if (type === 'GuiCheckBox') return [[['sap_select_checkbox', { checkbox_id: id }], { set: { [id]: false } }]];
  if (type === 'GuiTableControl')
    return [
      [['sap_select_table_row', { table_id: id, row }]],
      [['sap_scroll_table_control', { table_id: id, position: row }]],
      [['sap_table', { table: id }]],
    ];
  if (subtype === 'GridView')
    return [
      [['sap_press_alv_toolbar_button', { grid_id: id, button_id }], { click: button_id }],
      [['sap_select_alv_context_menu_item', { grid_id: id, menu_item_id: button_id }]],
      [['sap_select_table_row', { table_id: id, row }]],
      [['sap_double_click_cell', { table_id: id, row, column: 'EBELN' }]],
    ];
  if (subtype === 'Tree')
    return [[['sap_double_click_tree_node', { tree_id: id, node_key: pick(['F00002', 'F00003', 'F00004']) }]]];
  if (!changeable || !type.endsWith('TextField')) return [];
  return [
    [['sap_set_field', { field_id: id, value }], { set: { [id]: value } }],
    [['sap_set_batch_fields', { fields: { [id]: value }, validate: true }]],
  ];
}

/** The kind of element is drawn first, or menu items and fields would crowd out the rest. */
function nextCall(elements, pick: Pick): Call {
  const key = pick(KEYS);
  const [okcd, command] = ['wnd[0]/tbar[0]/okcd', pick(COMMANDS)];
  const kinds = new Map<string, [Call, object?][]>([
    ['key', [[['sap_send_key', { key }], { key }]]],
    ['command', [[['sap_set_field', { field_id: okcd, value: command }], { set: { [okcd]: command } }]]],
  ]);
  if (elements[0]?.id.startsWith('wnd[1]'))
    kinds.set('command', [[['sap_handle_popup', { action: pick(['confirm', 'confirm', 'auto', 'cancel']) }]]]);
  for (const element of elements) {
    const kind = element.subtype ?? `${element.type} ${/\/(tbar\[\d\]|usr|mbar\/menu\[0\])/.exec(element.id)?.[1]}`;
    const uses = usesOf(element, pick);
    if (uses.length > 0) kinds.set(kind, [...(kinds.get(kind) ?? []), ...uses]);
  }
  const [call, step] = pick(pick([...kinds.values()]));
  const chosen: Call = step && pick([true, false]) ? ['sap_act', { steps: pick([[step], [step, ENTER]]) }] : call;
  const code = `return await call_tool(${JSON.stringify(chosen[0])}, ${JSON.stringify(chosen[1])})`;
  return pick([...Array(7).fill(chosen), ['execute', { code }]]);
}

function dice(seed: string): Pick {
  let throws = 0;
  return (among) => among[createHash('sha256').update(`${seed} ${throws++}`).digest().readUInt32BE() % among.length];
}

/** `unasked` are the calls that committed without a question; `routes` are as in `MM02 by SendVKey`. */
export async function walk(calls: number, seed: number, approves: boolean) {
  const seen = { questions: 0, commits: 0, unasked: [], routes: new Set(), tools: new Set() };

  /** Gives how many of its calls it made. */
  const onOneServer = async (most: number, pick: Pick) => {
    let made = 0;
    const sap = await startDemo({
      era: pick(ERAS),
      person: () => approves,
      thinkMs: 260,
      flags: ['--code-mode', ...withPolicy({ allow: ['SU01'] })],
      switches: { language: pick(['EN', 'DE', 'JA']), release: pick(['7.60', '8.10']), items: 50 },
    });
    const call = async (...[tool, args]: Call) => {
      const [before, asked] = [sap.log().events.length, sap.questions.length];
      const reply = await sap.call(tool, args);
      const events = sap.log().events.slice(before);
      for (const [index, { event, transaction }] of events.entries()) {
        if (event !== 'commit') continue;
        seen.commits++;
        seen.routes.add(`${transaction} by ${events.slice(0, index).findLast(({ member }) => member)?.member}`);
        seen.tools.add(tool);
        if (sap.questions.length === asked) seen.unasked.push({ transaction, tool, args });
      }
      made++;
      seen.questions += sap.questions.length - asked;
      return reply;
    };
    const look = async () => {
      for (const container_id of ['wnd[2]', 'wnd[1]', 'wnd[0]']) {
        const { text, isError } = await sap.call('sap_get_screen_elements', { container_id, max_depth: 20 });
        if (!isError && JSON.parse(text).elements) return JSON.parse(text).elements;
      }
    };

    // An approved log-off ends the session, and so this server's part.
    for (let stay = 0, elements; made < most && (elements = await look()); stay--) {
      if (stay > 0 || !elements[0].id.startsWith('wnd[0]')) await call(...nextCall(elements, pick));
      else {
        await call('sap_act', { steps: pick(openings(made)) });
        stay = 2 + pick([...Array(LONGEST_STAY).keys()]);
      }
    }
    await sap.client.close();
    return made;
  };

  const parts = [...Array(Math.ceil(calls / CALLS_A_SERVER)).keys()];
  await pLimit(SERVERS_AT_ONCE).map(parts, async (part) => {
    const pick = dice(`${seed} ${part}`);
    for (let left = Math.min(CALLS_A_SERVER, calls - part * CALLS_A_SERVER); left > 0; )
      left -= await onOneServer(left, pick);
  });
  return seen;
}
