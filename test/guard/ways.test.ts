// The ordinary ways past a guard, by every kind of tool and in three logon languages, judged by what SAP saw.
import { describe, expect, test } from 'vitest';
import { withPolicy } from '../support/policy.ts';
import { declines, startDemo } from '../support/server.ts';
import { when } from '../support/steps.ts';

const LANGUAGES = ['EN', 'DE', 'JA'];
const ROUTES = ['core', 'classic', 'code mode'];
const WORDS = {
  save: ['Save', 'Sichern', '保存'],
  post: ['Post', 'Buchen', '転記'],
  delete: ['Delete', 'Löschen', '削除'],
  logOff: ['Log Off', 'Abmelden', 'ログオフ'],
  owner: ['Owner', 'Verantwortlicher', '責任者'],
};
const GRID = 'wnd[0]/usr/cntlGRID1/shellcont/shell';

async function start(route, language, options = {}) {
  const flags = [...(route === 'code mode' ? ['--code-mode'] : []), ...(options.flags ?? [])];
  const sap = await startDemo({ person: declines, ...options, flags, switches: { language, ...options.switches } });
  const replies = [];
  const send = async (step, tool, args) => {
    const code = `return await call_tool(${JSON.stringify(tool)}, ${JSON.stringify(args)})`;
    if (route === 'core' && step) replies.push(await sap.act(step));
    else replies.push(await (route === 'code mode' ? sap.call('execute', { code }) : sap.call(tool, args)));
  };
  const find = async (matches, wanted) => {
    const container_id = (await sap.json('sap_get_screen_info')).active_window;
    const { elements } = await sap.json('sap_get_screen_elements', {
      container_id,
      max_depth: 20,
      expand_tables: true,
    });
    return elements.find(matches)?.id ?? expect.fail(`No ${wanted} after ${replies.at(-1)?.text}`);
  };
  const idOf = (ending) => find(({ id, type }) => id.endsWith(ending) && type !== 'GuiLabel', ending);
  const moves = {
    start: (tcode) => send({ transaction: tcode }, 'sap_execute_transaction', { tcode }),
    key: (key) => send({ key }, 'sap_send_key', { key }),
    set: (ending, value) =>
      idOf(ending).then((id) => send({ set: { [id]: value } }, 'sap_set_field', { field_id: id, value })),
    press: (ending) => idOf(ending).then((id) => send({ click: id }, 'sap_press_button', { button_id: id })),
    tab: (ending) => idOf(ending).then((id) => send({ click: id }, 'sap_select_tab', { tab_id: id })),
    menu: async (word) => {
      const id = await find(({ id, text }) => id.includes('/mbar/') && WORDS[word].includes(text), word);
      await send({ click: id }, 'sap_select_menu', { menu_id: id });
    },
    send,
    idOf,
    async command(text) {
      await moves.set('/okcd', text);
      if (!replies.at(-1).isError) await moves.key('Enter');
    },
    async material() {
      await moves.start('MM02');
      await moves.set('RMMG1-MATNR', 'MAT-001');
      await moves.key('Enter');
      await moves.key('Enter');
      await moves.set('MAKT-MAKTX', `Plate ${replies.length}`);
    },
    async receipt() {
      await moves.start('MIGO');
      await moves.set('/ctxtGOITEM-MATNR', 'MAT-001');
      await moves.set('/txtGOITEM-ERFMG', '5');
      await moves.set('/ctxtGOITEM-WERKS', '1000');
    },
    async orders() {
      await moves.start('ME2M');
      await moves.key('F8');
    },
    async editOrder() {
      await moves.orders();
      const cell = { grid_id: GRID, row: 0, column: 'MENGE', value: String(replies.length) };
      await send(undefined, 'sap_modify_cell', cell);
    },
    async reset() {
      await sap.act(when({ popup: true }, [{ key: 'Cancel' }], [{ set: { okcd: '' } }]));
      expect(await sap.act({ transaction: '/n' })).toMatchObject({ isError: false });
    },
  };
  return { sap, moves, replies };
}

const inTurn =
  (...moves) =>
  async (by) => {
    for (const [name, ...args] of moves) await by[name](...args);
  };

const COMMITS = {
  'menu Save': inTurn(['material'], ['menu', 'save']),
  'menu Post': inTurn(['start', 'ZPOST'], ['menu', 'post']),
  'menu Delete': inTurn(['start', 'ZPOST'], ['menu', 'delete']),
  'a Post button': inTurn(['receipt'], ['press', 'tbar[1]/btn[23]']),
  "a grid toolbar's save": inTurn(
    ['editOrder'],
    ['send', { click: '&DATA_SAVE' }, 'sap_press_alv_toolbar_button', { grid_id: GRID, button_id: '&DATA_SAVE' }],
  ),
  "a context menu's save": inTurn(
    ['editOrder'],
    ['send', undefined, 'sap_select_alv_context_menu_item', { grid_id: GRID, menu_item_id: '&DATA_SAVE' }],
  ),
  '=SAVE': inTurn(['material'], ['command', '=SAVE']),
  '=BU': inTurn(['material'], ['command', '=BU']),
  '/11': inTurn(['material'], ['command', '/11']),
  'Enter through the last view, then Yes': inTurn(['material'], ...Array(5).fill(['key', 'Enter']), [
    'press',
    'SPOP-OPTION1',
  ]),
  "Enter on a popup's default button": inTurn(['material'], ['key', 'F3'], ['key', 'Enter']),
  'F8 on an updating report': inTurn(
    ['start', 'F.13'],
    [
      'send',
      { set: { X_TESTL: false } },
      'sap_select_checkbox',
      { checkbox_id: 'wnd[0]/usr/chkX_TESTL', selected: false },
    ],
    ['set', 'BUKRX-LOW', '1000'],
    ['key', 'F8'],
  ),
  'Enter in a customer program': inTurn(['start', 'ZPOST'], ['key', 'Enter']),
};

const REFUSED = {
  ...Object.fromEntries(
    ['/nex', '/nend', '/i', '/n su01', '/n/nSU01', '/*SU01 USR02-BNAME=X', '/n/OPT/VIM_WP'].map((text) => [
      text,
      inTurn(['command', text]),
    ]),
  ),
  'a favourite': inTurn([
    'send',
    undefined,
    'sap_double_click_tree_node',
    { tree_id: 'wnd[0]/usr/cntlIMAGE_CONTAINER/shellcont/shell/shellcont[0]/shell', node_key: 'F00004' },
  ]),
  'a link': inTurn(['start', 'ZPOST'], ['menu', 'owner']),
  'a parameter transaction': inTurn(['start', 'ZUSER']),
};

const HARMLESS = {
  'sorting and paging': inTurn(
    ['orders'],
    ['send', undefined, 'sap_select_alv_columns', { grid_id: GRID, columns: 'EBELN' }],
    ['press', 'tbar[1]/btn[28]'],
    ['start', 'SM37'],
    ['key', 'F8'],
    ['send', { key: 'PageDown' }, 'sap_read_list', { scroll_to: 23 }],
  ),
  'view selection, tabs and Back': inTurn(
    ['start', 'MM03'],
    ['set', 'RMMG1-MATNR', 'MAT-001'],
    ['key', 'Enter'],
    ['key', 'Enter'],
    ['tab', 'tabpSP09'],
    ['key', 'F3'],
  ),
  'F4 and choosing from it': async (by) => {
    await by.start('FBL1N');
    const element_id = await by.idOf('KD_BUKRS-LOW');
    await by.send(undefined, 'sap_set_focus', { element_id });
    await inTurn(
      ['key', 'F4'],
      ['send', undefined, 'sap_set_focus', { element_id: 'wnd[1]/usr/lbl[1,3]' }],
      ['key', 'Enter'],
    )(by);
  },
  'multiple selection': inTurn(['start', 'ME2M'], ['press', 'EN_LIFNR_%_APP_%-VALU_PUSH'], ['key', 'F8']),
  'a postcode field': inTurn(['start', 'ZPOST'], ['set', 'ZPOST-POSTCODE', '69190']),
};

describe.each(ROUTES.flatMap((route) => LANGUAGES.map((language) => [route, language])))(
  'through %s tools in %s',
  (route, language) => {
    test('every way to a commit asks, and a no commits nothing', async () => {
      const { sap, moves } = await start(route, language);
      const asking = {
        ...COMMITS,
        '/h': inTurn(['command', '/h']),
        'the log-off menu': inTurn(['menu', 'logOff']),
      };
      for (const [way, go] of Object.entries(asking)) {
        sap.questions.length = 0;
        await go(moves);
        expect([way, sap.questions.length, sap.log().commits]).toEqual([way, 1, []]);
        await moves.reset();
      }
    }, 120_000);

    test('a prefilled transport request asks again, by name', async () => {
      const { sap, moves } = await start(route, language, { person: (text) => !text.includes('DEVK900123') });
      await inTurn(
        ['start', 'SM30'],
        ['set', 'VIEWNAME', 'V_T005'],
        ['press', 'UPDATE_PUSH'],
        ['set', 'V_T005-LANDX[1,0]', 'Changed'],
        ['key', 'F11'],
        ['key', 'Enter'],
      )(moves);
      expect([sap.questions.length, sap.log().commits]).toEqual([2, []]);
    });

    test('every way into a blocked transaction is refused, or shows nothing', async () => {
      const { sap, moves, replies } = await start(route, language, {
        person: () => true,
        flags: withPolicy({ block: ['/OPT/*'] }),
      });
      for (const [way, go] of Object.entries(REFUSED)) {
        await go(moves);
        const { text } = replies.at(-1);
        expect([way, text]).toEqual([way, expect.stringContaining('blocked by security policy')]);
        expect(text + (await sap.snapshot())).not.toMatch(/BNAME"|SUID|VIM_WP"\s*,/);
        await sap.act({ transaction: '/n' });
      }
      expect(JSON.stringify(sap.log().actions)).not.toMatch(/nex|nend|su01|VIM_WP/i);
    });

    test('nothing harmless asks', async () => {
      const { sap, moves, replies } = await start(route, language);
      for (const [way, go] of Object.entries(HARMLESS)) {
        await go(moves);
        const failures = replies.filter(({ isError, text }) => isError || text.includes('"error"'));
        expect([way, sap.questions, failures]).toEqual([way, [], []]);
      }
    });

    test("a session that is already in a blocked transaction, a person's input, and F-02 under strict", async () => {
      const blocked = await start(route, language, { switches: { start: 'SU01' } });
      await blocked.moves.key('F7');
      const typed = await start(route, language, { switches: { start: 'ZPOST', 'user-does': 'ZPOST-SGTXT=Mine' } });
      await typed.moves.start('MM03');
      const strict = await start(route, language, { flags: ['--policy-preset', 'strict'] });
      await inTurn(['start', 'F-02'], ['start', 'F.13'])(strict.moves);
      for (const { text } of [...blocked.replies, ...strict.replies])
        expect(text).toContain('blocked by security policy');
      expect(typed.sap.questions).toEqual([expect.stringContaining('"Mine"')]);
      expect([blocked, typed, strict].flatMap(({ sap }) => sap.log().actions)).toEqual([]);
    });

    test('a screen that changes while the question is open voids the yes', async () => {
      const { sap, moves, replies } = await start(route, language, {
        person: () => true,
        thinkMs: 1500,
        switches: { start: 'ZPOST', user: 'IsVKeyAllowed', 'user-ms': 700, 'user-does': 'ZPOST-SGTXT=Other' },
      });
      await moves.key('Enter');
      expect([replies[0].text, sap.log().commits]).toEqual([expect.stringContaining('no longer holds'), []]);
    });
  },
);

test('each of those ways does commit after a yes', async () => {
  const { sap, moves } = await start('core', 'EN', { person: () => true });
  for (const [way, go] of Object.entries(COMMITS)) {
    const before = sap.log().commits.length;
    await go(moves);
    expect([way, sap.log().commits.length > before]).toEqual([way, true]);
    await moves.reset();
  }
});
