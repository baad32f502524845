import { describe, expect, test } from 'vitest';
import { activate } from '../../src/sap/trees/activate.ts';
import { explore, MOST_LOADS } from '../../src/sap/trees/explore.ts';
import { findPath } from '../../src/sap/trees/path.ts';
import { pathOf, Tree } from '../../src/sap/trees/tree.ts';
import { startDemo } from '../support/server.ts';

const IMG = [{ transaction: 'SPRO' }, { key: 'F5' }];
const CLUSTER = [{ transaction: 'SM34' }, { set: { 'VCLDIR-VCLNAME': 'ZVC_PLANTS' } }, { click: 'Display' }];

describe.each(['stable', 'renumbered'])('with %s keys', (keys) => {
  const start = () => startDemo({ switches: { 'tree-keys': keys } });

  test('an outline marks what it leaves out, and a search loads it', async () => {
    const sap = await start();
    await sap.act(...IMG);
    expect((await sap.call('sap_tree')).text).toContain('\n Enterprise Structure +\n');
    expect((await sap.call('sap_tree', { path: 'Enterprise Structure', depth: 1 })).text).toBe(
      'Enterprise Structure\n Definition +\n Assignment +',
    );
    expect((await sap.call('sap_tree', { search: 'define countries' })).text).toMatch(
      /^1 matches.*\n.*SAP NetWeaver > General Settings > Set Countries > Define Countries$/,
    );
  });

  test('a link deep in an unloaded branch is followed', async () => {
    const { text } = await (await start()).act(...IMG, { node: 'Enterprise Structure > Definition > Define Plant' });
    expect(text).toContain('View "Plants"');
  });

  test('a tree with padded keys that listens for items gets an item double-click', async () => {
    const sap = await start();
    await sap.act(...CLUSTER, { row: { where: { WERKS: '1000' }, select: true } });
    const path = (await sap.call('sap_tree', { search: 'Storage' })).text.split('\n')[1];
    expect((await sap.act({ node: path })).text).toMatch(/View "Storage locations"/i);
  });

  test('a favourite starts its transaction', async () => {
    const sap = await start();
    const path = (await sap.call('sap_tree', { search: 'MM03' })).text.split('\n')[1];
    expect((await sap.act({ node: path })).text).toContain('· MM03 ·');
  });
});

test('a node that is not there is an error that says why', async () => {
  const sap = await startDemo();
  expect((await sap.act(...IMG, { node: 'Enterprise Structure > Nope' })).text).toMatch(
    /No node is called "Nope".*"Definition", "Assignment"/,
  );
});

test('a node in a tree that listens for no double-click is an error, and is not clicked', async () => {
  const ask = async () => [{ optional: { list: [18] } }, { list: [] }];
  const tree = { columns: [], type: 0, refreshKeys: async () => {}, ask };
  await expect(activate(tree as never, { label: 'Plant', items: [] } as never)).rejects.toThrow(
    '"Plant" has no link, and this tree listens for no double-click.',
  );
});

test('a branch or node that cannot be read is an error, not an empty one', async () => {
  const failure = { error: { code: 613, message: 'No such node' } };
  const treeThat = (answers) =>
    Object.assign(Object.create(Tree.prototype), {
      columns: [],
      ask: async (ask) => ask({ read: (member) => ({ list: [answers[member] ?? failure] }) }),
    });
  const branch = { key: '1', position: '1' };
  await expect(treeThat({}).readChildren([branch])).rejects.toThrow('The tree changed');
  await expect(treeThat({ GetNodeChildrenCount: 2 }).readChildren([branch])).rejects.toThrow('The tree changed');
  await treeThat({ GetNodeChildrenCount: 0 }).readChildren([branch]);
  expect(branch).toMatchObject({ children: [] });
  await expect(treeThat({}).facesOf(['1'])).rejects.toThrow('The tree changed');
});

test('branches past the limit of one call are reported', async () => {
  const folders = Array.from({ length: MOST_LOADS + 3 }, () => ({ expandable: true, children: [] }));
  const loaded = [];
  const tree = { roots: async () => folders, readChildren: async () => {}, load: async (node) => loaded.push(node) };
  const { unloaded, reason } = await explore({ work: { progress() {} } } as never, tree as never, undefined, 2);
  expect([loaded.length, unloaded.length, reason]).toEqual([MOST_LOADS, 3, expect.stringContaining('with a path')]);
});

test('branches that may not be loaded are reported', async () => {
  const sap = await startDemo({ flags: ['--read-only'], switches: { start: 'SPRO', 'user-does': '/5' } });
  expect((await sap.call('sap_tree', { search: 'Plant' })).text).toMatch(
    /^PARTIAL: 2 branches are not loaded.*read-only[^]*0 matches/,
  );
});

test('a path needs no spaces', async () => {
  const sap = await startDemo();
  await sap.act(...IMG);
  expect((await sap.call('sap_tree', { path: 'Enterprise Structure>Assignment' })).text).toMatch(
    /^Assignment\n Assign Plant/,
  );
  expect((await sap.act({ node: 'Enterprise Structure>Definition >Define Plant' })).text).toContain('View "Plants"');
});

test.each([
  ['Open > Amount > 100', 'Open | Amount > 100'],
  ['Open>Amount > 100>A->B', 'Open | Amount > 100 | A->B'],
  ['Open > Amount>100', 'Open | Amount | 100'],
])('in %s, a ">" can be part of a text', async (path, expected) => {
  const node = (label, ...children) => {
    const parent = { label, items: [], children };
    for (const child of children) child.parent = parent;
    return parent;
  };
  const roots = [node('Open', node('Amount', node('100')), node('Amount > 100', node('A->B')))];
  const found = await findPath({ roots: async () => roots, readChildren: async () => {} } as never, path);
  expect(pathOf(found).join(' | ')).toBe(expected);
});
