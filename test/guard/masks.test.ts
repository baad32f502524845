import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { withClassic } from '../support/classic.ts';
import { auditLog, withPolicy } from '../support/policy.ts';
import { approves, SERVER, startDemo } from '../support/server.ts';
import { ENTER, openMaterial, openView, PURCHASE_ORDERS, SAVE } from '../support/steps.ts';

const GRID = 'wnd[0]/usr/cntlGRID1/shellcont/shell';

/** What each call returns without the mask must hold `secret`, and with it must not. */
async function expectMasked(mask, secret, release, calls, options = {}) {
  const answers = async (flags) => {
    const sap = withClassic(await startDemo({ ...options, flags, switches: { release, ...options.switches } }));
    return (await calls(sap)).map((reply) => (typeof reply === 'string' ? reply : JSON.stringify(reply)));
  };
  for (const text of await answers([])) expect(text).toMatch(secret);
  for (const text of await answers(withPolicy({ mask: [mask] }))) expect(text).not.toMatch(secret);
}

describe.each(['8.10', '7.60'])('on %s, the policy masks', (release) => {
  test.each(['MAKTX', 'MAKT-*', 'description'])('a field named as %s', (mask) =>
    expectMasked(mask, /Steel Plate/, release, async (sap) => [
      await sap.act(...openMaterial('MM02'), { read: ['Description'] }),
      await sap.snapshot(),
      await sap.snapshot('Description'),
      await sap.act({ expect: { values: { Description: 'guess' } } }),
      await sap.read(await sap.idOf('txtMAKT-MAKTX')),
      await sap.elements(),
    ]),
  );

  test("a grid's column", () =>
    expectMasked('EMATN', /MAT-0/, release, async (sap) => {
      await sap.act(...PURCHASE_ORDERS);
      const file = async (name, method) => {
        await sap.call('sap_table', { file: join(sap.folder, name), method });
        return readFileSync(join(sap.folder, name), 'utf8');
      };
      return [
        await sap.call('sap_table'),
        await sap.call('sap_table', { group_by: ['EMATN'] }),
        await sap.call('sap_table', { where: { EMATN: 'none' } }),
        await file('cells.csv'),
        await file('export.csv', 'sap-export'),
        await sap.call('sap_read_table', { table_id: GRID }),
        await sap.call('sap_get_cell_info', { grid_id: GRID, row: 0, column: 'EMATN' }),
      ];
    }));

  test("a table control's column, on every page", () =>
    expectMasked('LANDX', /Germany|Andorra|Spain/, release, async (sap) => {
      await sap.act(...openView('V_T005'));
      return [
        await sap.call('sap_table', { limit: 200 }),
        await sap.call('sap_read_table', { table_id: await sap.idOf('tblSAPL0SAPTCTRL_V_T005') }),
        await sap.elements(),
      ];
    }));

  test("a list's column, on every page", () =>
    expectMasked('Status', /Finished(?! =)/, release, async (sap) => {
      await sap.act({ transaction: 'SM37' }, { key: 'F8' });
      return [await sap.call('sap_table', { limit: 200 }), await sap.call('sap_read_list', { scroll_to: 23 })];
    }));

  test('a value that SAP repeats in a title or message', () =>
    expectMasked('MATNR', /MAT-001/, release, async (sap) => {
      await sap.act(...openMaterial('MM03'));
      return [await sap.snapshot(), await sap.json('sap_get_screen_info'), await sap.json('sap_list_connections')];
    }));
});

test('a masked field can be changed: the person sees what was typed, and the log does not', async () => {
  const audit = auditLog();
  const sap = await startDemo({ person: approves, flags: [...withPolicy({ mask: ['MAKTX'] }), ...audit.flags] });
  const { text } = await sap.act(...openMaterial('MM02'), { set: { Description: 'New text' } }, ENTER, SAVE);
  expect(sap.questions).toEqual([expect.stringContaining('Description: "***" → "New text"')]);
  expect(sap.log().commits).toHaveLength(1);
  expect(text + audit.text()).not.toMatch(/New text|Steel Plate/);
});

test('a picture is the same whatever the masked field holds', async () => {
  const pictures = async (flags) => {
    const sap = await startDemo({ flags });
    await sap.act(...openMaterial('MM02'));
    const first = await sap.call('sap_screenshot');
    await sap.act({ set: { Description: 'WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW' } });
    const [a, b] = await Promise.all(
      [first, await sap.call('sap_preview')].map(({ image }) => sharp(image).raw().toBuffer()),
    );
    return a.equals(b);
  };
  expect([await pictures([]), await pictures(withPolicy({ mask: ['MAKTX'] }))]).toEqual([false, true]);
});

test("SAP's own export and a recording are refused while anything is masked", async () => {
  const flags = withPolicy({ mask: ['MATNR'] });
  const sap = await startDemo({ flags });
  expect((await sap.act(...PURCHASE_ORDERS, { set: { okcd: '%pc' } })).text).toContain('values that the policy masks');
  // The format's popup also offers the clipboard, which needs no further dialog.
  expect((await sap.act({ click: 'tbar[1]/btn[45]' })).text).toContain('values that the policy masks');
  expect(spawnSync(process.execPath, [SERVER, ...flags, '--record', join(sap.folder, 'r.jsonl')]).status).toBe(2);
});

test('a value that a question drawn as HTML repeats is masked', () =>
  expectMasked(
    'SGTXT',
    /last document/,
    '8.10',
    async (sap) => [
      await sap
        .act({ transaction: 'ZPOST' }, { set: { 'ZPOST-SGTXT': 'last document' } }, { click: 'Edit > Reverse' })
        .then(() => sap.json('sap_get_popup_window')),
      await sap.call('sap_read_shell_content', { shell_id: 'wnd[1]/usr/cntlHTML_CONTROL_CON/shellcont/shell' }),
    ],
    { person: approves, switches: { browser: 'ie' } },
  ));

test('a number or date typed into a masked field or column stays out of the log', async () => {
  const audit = auditLog();
  const flags = [...withPolicy({ mask: ['BRGEW', 'EEIND', 'MENGE'] }), ...audit.flags];
  const sap = await startDemo({ flags: [...flags, '--decimal-notation', '1.234,56', '--date-format', 'DD.MM.YYYY'] });
  const replies = [
    await sap.act(...openMaterial('MM02'), { set: { 'MARA-BRGEW': 4321.75, 'MARA-NTGEW': 12.25 } }),
    await sap.act(
      { transaction: 'ME22N' },
      { row: { where: { EBELP: '10' }, set: { EEIND: { date: '2031-07-09' } } } },
    ),
    await sap.act(...PURCHASE_ORDERS, { row: { where: {}, nth: 1, set: { MENGE: { decimal: '8765.5' } } } }),
  ];
  expect(replies.filter(({ isError }) => isError)).toEqual([]);
  expect(audit.text()).not.toMatch(/4321\.75|2031-07|8765\.5/);
  expect(audit.text()).toContain('"MARA-NTGEW":12.25');
});
