import { describe, expect, test } from 'vitest';
import { errorWith } from '../../support/classic-tables.ts';
import { RELEASES, startClassic, USR } from '../../support/classic.ts';

const MENU = `${USR}/cntlIMAGE_CONTAINER/shellcont/shell/shellcont[0]/shell`;
const IMG = `${USR}/cntlTREE_CONTROL_CONTAINER/shellcont/shell`;
const STRUCTURE = 'wnd[0]/shellcont/shell';
const IN_IMG = { start: 'SPRO', 'user-does': '/5' };

async function startTree(release: string, tree_id: string, switches = {}, flags: string[] = []) {
  const sap = await startClassic(release, { switches, flags });
  const tree = (name: string, rest = {}) => sap.json(name, { tree_id, ...rest });
  const node = (name: string, node_key: string, item_name?: string) => tree(name, { node_key, item_name });
  const keyOf = async (search_text: string) => (await tree('sap_search_tree_nodes', { search_text })).matches[0].key;
  return { ...sap, tree, node, keyOf };
}

describe.each(RELEASES)('on %s', (release) => {
  test('a simple tree is read, searched and walked', async () => {
    const sap = await startTree(release, MENU);
    expect(await sap.tree('sap_read_tree', { max_nodes: 2 })).toEqual({
      tree_id: MENU,
      tree_type: 'Simple',
      hierarchy_title: '',
      total_nodes: 2,
      nodes_returned: 2,
      available_nodes: 9,
      truncated: true,
      column_names: [],
      column_titles: [],
      nodes: [
        {
          key: 'Favo',
          text: 'Favorites',
          parent_key: null,
          children_count: 4,
          is_folder: true,
          is_expanded: true,
          hierarchy_level: 0,
        },
        {
          key: 'F00002',
          text: 'MM03 - Display Material',
          parent_key: 'Favo',
          children_count: 0,
          is_folder: false,
          is_expanded: false,
          hierarchy_level: 1,
        },
      ],
    });
    expect(await sap.tree('sap_read_tree', { max_nodes: 501 })).toMatchObject({
      capped_to: 500,
      truncated: false,
      note: expect.stringContaining('3 branches are not loaded'),
    });
    expect(await sap.tree('sap_search_tree_nodes', { search_text: 'M', max_results: 1 })).toMatchObject({
      total_matches: 1,
      total_nodes: 9,
      searched_nodes: 2,
      stopped_early: true,
      matches: [{ key: 'F00002', path: 'Favorites > MM03 - Display Material', is_folder: false, hierarchy_level: 1 }],
    });
    expect(await sap.tree('sap_search_tree_nodes', { search_text: 'MIGO' })).toMatchObject({
      matches: [],
      stopped_early: false,
      note: expect.stringContaining('not loaded'),
    });
    expect(await sap.tree('sap_get_tree_node_children')).toMatchObject({
      node_key: '(root)',
      children_count: 2,
      children: [{ key: 'Favo' }, { key: 'Root' }],
    });

    const { node_key, status } = await sap.tree('sap_find_tree_node_by_path', { path: '2\\1' });
    expect([status, await sap.node('sap_get_tree_node_children', node_key)]).toMatchObject([
      'found',
      { path: 'SAP Menu > Logistics', node_text: 'Logistics', children: [], note: expect.stringContaining('expand') },
    ]);
    const isOpen = async () => (await sap.node('sap_get_tree_node_children', 'Root')).children[0].is_expanded;
    expect(await sap.node('sap_expand_tree_node', node_key)).toMatchObject({
      node_key,
      status: 'expanded',
      screen: { title: 'SAP Easy Access' },
    });
    expect(await isOpen()).toBe(true);
    expect((await sap.node('sap_collapse_tree_node', node_key)).status).toBe('collapsed');
    expect(await isOpen()).toBe(false);
    expect((await sap.node('sap_select_tree_node', 'F00003')).status).toBe('selected');
    expect((await sap.key('F2')).screen.transaction).toBe('FBL1N');
  });

  test('bad input gets its cause, and a key from a recording works unread', async () => {
    const sap = await startTree(release, MENU);
    expect(await sap.node('sap_expand_tree_node', 'NOPE')).toMatchObject({
      node_key: 'NOPE',
      ...errorWith('No loaded node'),
    });
    expect(await sap.tree('sap_find_tree_node_by_path', { path: '9\\9' })).toMatchObject(errorWith('No loaded node'));
    expect(await sap.tree('sap_find_tree_node_by_path', { path: 'A > B' })).toMatchObject(errorWith('positions'));
    expect(await sap.tree('sap_search_tree_nodes', { search_text: 'x', column: 'C' })).toMatchObject(
      errorWith('no column'),
    );
    expect(await sap.tree('sap_read_tree', { tree_id: USR })).toMatchObject(errorWith('GuiUserArea'));
    expect(await sap.node('sap_click_tree_link', 'F00002', '2')).toMatchObject(errorWith('as a link'));
    expect(await sap.node('sap_double_click_tree_item', 'F00002', 'Column1')).toMatchObject({
      sent_as: 'node',
      screen: { transaction: 'MM03' },
    });
  });

  describe.each(['stable', 'renumbered'])('with %s keys', (keys) => {
    test('an IMG activity is reached and started by its link', async () => {
      const sap = await startTree(release, IMG, { ...IN_IMG, 'tree-keys': keys });
      const before = await sap.tree('sap_read_tree');
      expect(before).toMatchObject({
        tree_type: 'Column',
        column_names: ['1', '2', 'TEXT'],
        column_titles: ['', '', 'Structure'],
      });
      expect(before.nodes[2]).toMatchObject({
        text: 'Enterprise Structure',
        columns: { TEXT: 'Enterprise Structure' },
      });
      // Each expansion is a round trip, and the first keys are used after all of them.
      await sap.node('sap_expand_tree_node', before.nodes[1].key);
      const expand = (node_key) => sap.tree('sap_get_tree_node_children', { node_key, expand: true });
      const { children, screen } = await expand(before.nodes[2].key);
      expect([children[0].text, screen.title]).toEqual(['Definition', 'Display IMG']);
      const [plant] = (await expand(children[0].key)).children;
      await expand(children[1].key);
      const after = (await sap.tree('sap_read_tree')).nodes.map(({ key, text }) => [key, text]);
      expect(new Map(after).size).toBe(after.length);
      expect(after).toEqual(expect.arrayContaining([...before.nodes, plant].map(({ key, text }) => [key, text])));
      expect((await sap.tree('sap_search_tree_nodes', { search_text: 'plant', column: '1' })).matches).toEqual([]);
      expect(await sap.node('sap_click_tree_link', plant.key, '2')).toMatchObject({
        status: 'clicked',
        item_name: '2',
        screen: { title: expect.stringContaining('Plants') },
      });
      await sap.key('Back');
      expect(await sap.node('sap_double_click_tree_node', plant.key)).toMatchObject({
        sent_as: 'link',
        screen: { title: expect.stringContaining('Plants') },
      });
    });

    test('a tree with padded keys that listens for items answers both double-clicks', async () => {
      const sap = await startTree(release, STRUCTURE, { start: 'SM34', 'tree-keys': keys });
      await sap.set(`${USR}/ctxtVCLDIR-VCLNAME`, 'ZVC_PLANTS');
      await sap.json('sap_press_button', { button_id: `${USR}/btnSHOW_PUSH` });
      const [plants, locations] = [await sap.keyOf('Plants'), await sap.keyOf('Storage')];
      expect(locations).toMatch(/^ +\d+$/);
      await sap.json('sap_select_table_row', { table_id: `${USR}/tblSAPL0ORGTCTRL_V_T001W`, row: 1 });
      const opened = await sap.node('sap_double_click_tree_node', locations);
      expect(opened).toMatchObject({
        status: 'double_clicked',
        sent_as: 'item',
        events: [18, 22],
        screen: { title: expect.stringContaining('Storage locations') },
      });
      expect(opened.node_keys_changed).toBe(keys === 'renumbered' || undefined);
      expect(await sap.node('sap_double_click_tree_item', plants, 'Nope')).toMatchObject(
        errorWith('Its items: Column1'),
      );
      expect((await sap.node('sap_double_click_tree_item', plants.trim(), 'Column1')).screen.title).toContain('Plants');
    });
  });

  test('a key whose node is gone is stale, and nothing is opened', async () => {
    const sap = await startTree(release, IMG, IN_IMG);
    await sap.node('sap_expand_tree_node', await sap.keyOf('Enterprise'));
    const key = await sap.keyOf('Definition');
    await sap.key('Back');
    await sap.key('F5');
    // The new tree gives the same key to the first node that it loads.
    await sap.node('sap_expand_tree_node', await sap.keyOf('NetWeaver'));
    expect(await sap.node('sap_expand_tree_node', key)).toMatchObject(errorWith(/stale.*Definition/));
    const fresh = await sap.keyOf('General Settings');
    expect([fresh, (await sap.node('sap_get_tree_node_children', fresh)).node_text]).toEqual([
      `${key}#2`,
      'General Settings',
    ]);
  });
});

test('under --read-only children are listed, and not loaded', async () => {
  const sap = await startTree('8.10', MENU, {}, ['--read-only']);
  expect((await sap.node('sap_get_tree_node_children', 'Root')).children_count).toBe(3);
  expect(await sap.call('sap_get_tree_node_children', { tree_id: MENU, node_key: 'Root', expand: true })).toMatchObject(
    { isError: true, text: expect.stringContaining('read-only') },
  );
});

test('a favourite that lands in a blocked transaction shows nothing of it', async () => {
  const sap = await startTree('8.10', MENU);
  expect(await sap.call('sap_double_click_tree_node', { tree_id: MENU, node_key: 'F00005' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('blocked'),
  });
});
