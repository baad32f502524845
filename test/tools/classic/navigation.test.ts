import { describe, expect, test } from 'vitest';
import { MATERIAL, RELEASES, startClassic, USR } from '../../support/classic.ts';
import { approves, declines } from '../../support/server.ts';

describe.each(RELEASES)('on SAP GUI %s', (release) => {
  test('a material is shown with classic tools alone', async () => {
    const sap = await startClassic(release);
    expect(await sap.start('/nMM03')).toEqual({
      transaction: 'MM03',
      screen: {
        active_window: 'wnd[0]',
        transaction: 'MM03',
        program: 'SAPLMGMM',
        screen_number: 60,
        title: 'Display Material (Initial Screen)',
        message: '',
        message_type: '',
        message_id: '',
        message_number: '',
        cursor: MATERIAL,
      },
    });
    await sap.set(MATERIAL, 'MAT-001');
    expect(await sap.key('Enter')).toMatchObject({ vkey: 0, screen: { active_window: 'wnd[1]', popup: {} } });
    expect(await sap.popup('confirm')).toMatchObject({ action: 'confirmed', popup_closed: true });
    expect((await sap.read(await sap.idOf('/txtMAKT-MAKTX'))).value).toBe('High-Grade Steel Plate 10mm');
    expect((await sap.json('sap_get_screen_info')).subscreens).toEqual(
      expect.arrayContaining(['SAPLMGD1:2001', 'SAPLMGD1:2007']),
    );

    const tab_id = await sap.idOf('tabpSP13');
    expect(await sap.json('sap_select_tab', { tab_id })).toMatchObject({ tab_id, status: 'success', screen: {} });
    expect(await sap.read(await sap.idOf('/txtMARC-EISBE'))).toMatchObject({ left_label: 'Safety stock' });
    expect(await sap.json('sap_get_session_info')).toEqual({
      system_name: 'DEV',
      system_number: expect.stringMatching(/^\d+$/),
      client: '100',
      user: 'DEMO',
      language: 'EN',
      transaction: 'MM03',
      program: 'SAPLMGMM',
      screen_number: expect.any(Number),
      session_number: 1,
      sap_gui_version: `${release} PL3`,
      scripting_read_only: false,
    });
    expect(await sap.start('/n')).toMatchObject({ transaction: '', screen: { transaction: 'SESSION_MANAGER' } });
  });

  test('an error message comes with its field and its long text', async () => {
    const sap = await startClassic(release);
    await sap.start('MM03');
    await sap.set(MATERIAL, 'NOPE');
    expect((await sap.key('Enter')).screen).toMatchObject({
      message: expect.stringContaining('NOPE does not exist'),
      message_type: 'E',
      message_id: 'M3',
      message_number: '305',
      message_has_long_text: true,
      cursor: MATERIAL,
    });
    expect(await sap.read('wnd[0]/sbar')).toMatchObject({
      type: 'GuiStatusbar',
      value: expect.stringContaining('NOPE'),
    });
    expect((await sap.json('sap_press_button', { button_id: 'wnd[0]/sbar' })).screen.title).toBe('M3305');
    expect((await sap.set(MATERIAL, 'MAT-001')).error).toContain('behind the popup');
    expect((await sap.read(MATERIAL)).value).toBe('NOPE');
  });

  test('buttons and menus act, and one that posts asks first', async () => {
    const sap = await startClassic(release, { person: approves });
    expect((await sap.start('ZPOST')).screen.buttons).toEqual({ [`${USR}/btnBTN_REFRESH`]: 'Refresh' });
    const menu_id = 'wnd[0]/mbar/menu[2]/menu[0]';
    expect((await sap.json('sap_press_button', { button_id: menu_id })).error).toContain('is a GuiMenu');
    expect((await sap.json('sap_select_menu', { menu_id: 'wnd[0]/mbar/menu[0]' })).error).toContain('Post, Delete');
    await sap.start('MIGO');
    for (const [field, value] of Object.entries({
      'ctxtGOITEM-MATNR': 'MAT-001',
      'txtGOITEM-ERFMG': '5',
      'ctxtGOITEM-WERKS': '0010',
    }))
      await sap.set(await sap.idOf(`/${field}`), value);
    expect(
      await sap.json('sap_press_button', { button_id: '/app/con[0]/ses[0]/wnd[0]/tbar[1]/btn[23]' }),
    ).toMatchObject({
      status: 'pressed',
      confirmed_by_user: true,
      screen: { message: expect.stringContaining('5000000001') },
    });
    await sap.start('MM03');
    const back = (await sap.elements('wnd[0]/mbar')).find(({ text }) => text === 'Exit').id;
    expect(await sap.json('sap_select_menu', { menu_id: back })).toMatchObject({
      menu_id: back,
      status: 'selected',
      screen: { transaction: 'SESSION_MANAGER' },
    });
    expect(sap.questions).toHaveLength(1);
    expect(sap.log().commits).toHaveLength(1);
  });
});

test('what cannot be started or sent is told, and asks nobody', async () => {
  const sap = await startClassic('8.10', { person: approves });
  expect(await sap.start('NOPE')).toMatchObject({
    error: expect.stringContaining('did not start'),
    screen: { message_number: '343' },
  });
  for (const tcode of ['/o', '/*', ' ', 'SU01', '/oSU01', '/n su01', '/nex', '/*SU01 USR02-BNAME=X'])
    expect((await sap.call('sap_execute_transaction', { tcode })).isError, tcode).toBe(true);
  expect((await sap.call('sap_send_key', { key: 'F13' })).isError).toBe(true);
  expect((await sap.start('/OPT/VIM_WP')).transaction).toBe('/OPT/VIM_WP');
  await sap.start('MM03');
  expect(await sap.key('Save')).toMatchObject({
    vkey: 11,
    window: 'wnd[0]',
    error: 'F11 is not active on this screen.',
    available_keys: ['Enter', 'F1', 'F3', 'F4', 'F5', 'F12', 'Shift+F3'],
  });
  expect(sap.questions).toEqual([]);
  expect(sap.log().actions.map(({ args }) => args[0])).toEqual(['NOPE', '/OPT/VIM_WP', 'MM03']);
});

test('a no to saving is an ordinary result; a client that cannot ask gets an error', async () => {
  const [asked, unasked] = await Promise.all([startClassic('8.10', { person: declines }), startClassic('8.10')]);
  for (const sap of [asked, unasked]) {
    await sap.openMaterial('MM02');
    await sap.set(await sap.idOf('/txtMAKT-MAKTX'), 'New');
  }
  const declined = { status: 'cancelled', action: 'decline', error: expect.stringContaining('declined by user') };
  expect(await asked.key('F11')).toMatchObject({ ...declined, key: 'F11' });
  expect(await asked.json('sap_press_button', { button_id: 'wnd[0]/tbar[0]/btn[11]' })).toMatchObject(declined);
  await asked.set('wnd[0]/tbar[0]/okcd', '=SAVE');
  expect(await asked.key('Enter')).toMatchObject(declined);
  expect(await unasked.call('sap_send_key', { key: 'Save' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('does not support elicitation'),
  });
  expect([...asked.log().commits, ...unasked.log().commits]).toEqual([]);
});
