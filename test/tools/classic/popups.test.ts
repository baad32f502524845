import { describe, expect, test } from 'vitest';
import { RELEASES, startClassic, withClassic } from '../../support/classic.ts';
import { line, mainWindow, part, popup, startScene } from '../../support/scenes.ts';
import { approves, declines } from '../../support/server.ts';

const REVERSE = { menu_id: 'wnd[0]/mbar/menu[1]/menu[0]' };
const pressed = (sap) =>
  sap
    .log()
    .actions.filter(({ id }) => id.startsWith('wnd[1]'))
    .map(({ id, args }) => args[0] ?? id.split('/').at(-1));

async function startPopup(title, content, options = {}, scene = {}) {
  const lines = content.flatMap((element, row) => line(row, element));
  return withClassic(await startScene([mainWindow([]), popup(1, title, lines)], scene, options));
}

describe.each(RELEASES)('on SAP GUI %s', (release) => {
  test.each(['EN', 'DE', 'JA'])('the question to save is read, cancelled and confirmed in %s', async (language) => {
    const sap = await startClassic(release, { person: approves, switches: { language } });
    expect(await sap.json('sap_get_popup_window')).toEqual({ popup_exists: false });
    expect(await sap.popup('confirm')).toEqual({ popup_exists: false, action: 'none' });
    await sap.openMaterial('MM02');
    await sap.set(await sap.idOf('/txtMAKT-MAKTX'), 'New');
    await sap.key('Back');
    const seen = await sap.json('sap_get_popup_window');
    expect(seen).toMatchObject({
      window_id: 'wnd[1]',
      classification: 'confirmation',
      has_inputs: false,
      recommended_action: 'read',
    });
    expect([seen.texts.length, seen.buttons.length]).toEqual([2, 3]);
    expect(await sap.popup('auto')).toEqual({
      ...seen,
      action_requested: 'auto',
      auto_decision: 'read',
      action: 'read',
    });
    expect(await sap.popup('cancel')).toMatchObject({
      action: 'canceled',
      button_pressed: seen.buttons[2].text,
      popup_closed: true,
    });
    expect(sap.questions).toEqual([]);

    await sap.key('Back');
    const result = await sap.popup('confirm');
    expect(result).toMatchObject({
      action: 'confirmed',
      button_pressed: seen.buttons[0].text,
      confirmed_by_user: true,
      screen: { message_type: 'S' },
    });
    expect(result).not.toHaveProperty('buttons');
    expect(sap.log().commits).toHaveLength(1);
  });

  test('with a question that cannot be read, Yes and No both ask, and Cancel is never No', async () => {
    let agrees = true;
    const sap = await startClassic(release, { person: () => agrees });
    await sap.start('ZPOST');
    expect((await sap.json('sap_select_menu', REVERSE)).screen.popup).toMatchObject({
      classification: 'confirmation',
      question_readable: false,
      buttons: ['Yes', 'No', 'Cancel'],
    });
    const shell_id = await sap.idOf('/shell', 'wnd[1]');
    expect(await sap.json('sap_read_shell_content', { shell_id })).toEqual({
      shell_id,
      type: 'GuiShell',
      sub_type: 'HTMLViewer',
      browser_control: 'Edge',
      note: expect.stringContaining('sap_screenshot'),
    });
    agrees = false;
    for (const button of ['Yes', 'No']) {
      expect(await sap.popup('press', button.toLowerCase())).toMatchObject({
        popup_exists: true,
        status: 'cancelled',
        action: 'none',
        button,
        error: expect.stringContaining('declined by user'),
      });
      expect(sap.questions.at(-1)).toContain('cannot be read');
    }
    expect(await sap.popup('cancel')).toMatchObject({ action: 'canceled', popup_closed: true });
    expect(sap.questions).toHaveLength(3);
    expect(pressed(sap)).toEqual([12]);
    expect(sap.log().commits).toEqual([]);
  });

  test('under Internet Explorer that question is read', async () => {
    const sap = await startClassic(release, { person: approves, switches: { browser: 'ie' } });
    await sap.start('ZPOST');
    const { popup } = (await sap.json('sap_select_menu', REVERSE)).screen;
    expect(popup.question_readable).toBeUndefined();
    expect(popup.texts[0]).toMatch(/reverse/i);
    expect(await sap.json('sap_read_shell_content', { shell_id: await sap.idOf('/shell', 'wnd[1]') })).toMatchObject({
      browser_control: 'Internet Explorer',
      text: popup.texts[0],
      url: expect.stringContaining('saphtmlp'),
    });
  });

  test('an error that is only an icon and Chinese text is an error, and is not dismissed by itself', async () => {
    const sap = await startClassic(release, { person: approves });
    await sap.start('ZPOST');
    await sap.key('F6');
    expect(await sap.popup('auto')).toMatchObject({
      classification: 'error',
      message_type: 'E',
      message_popup: true,
      action: 'read',
    });
  });
});

test('auto dismisses information, unless the guard would ask', async () => {
  const content = () => [part('lblIK1', '', { IconName: 'M_INFO' }), part('lblMESSTXT1', '完了'), part('btnOK', 'OK')];
  const harmless = await startPopup('情報', content(), {}, { program: 'SAPMSDYP' });
  expect(await harmless.popup('read')).toMatchObject({ classification: 'information', safe_auto_action: 'confirm' });
  expect(await harmless.popup('auto')).toMatchObject({
    auto_decision: 'confirm',
    action: 'confirmed',
    popup_closed: false,
  });
  const risky = await startPopup('Information', [part('lblT', 'All is well'), part('btnGO', 'Save')], {
    person: approves,
  });
  expect(await risky.popup('auto')).toMatchObject({ auto_decision: 'read', action: 'read' });
  expect([pressed(harmless), pressed(risky), risky.questions]).toEqual([['btnOK'], [], []]);
});

test('a button is never guessed', async () => {
  const buttons = ['Do not save', 'Cancel Document', 'Notes', 'Old notes'].map((text, index) =>
    part(`btnB${index}`, text),
  );
  const sap = await startPopup('Save changes?', buttons, { person: declines });
  expect(await sap.popup('press', 'note')).toMatchObject({
    action: 'error',
    error: expect.stringMatching(/Several.*Notes.*Old notes/),
  });
  expect((await sap.popup('press', 'Post')).error).toMatch(/No button matches.*Do not save/);
  expect((await sap.popup('press', 'notes')).button).toBe('Notes');
  expect((await sap.popup('confirm')).error).toContain('Enter is not sent');
  expect((await sap.call('sap_handle_popup', { action: 'press' })).isError).toBe(true);
  expect(await sap.popup('cancel')).toMatchObject({
    action: 'no_effect',
    button_pressed: 'F12 (fallback)',
    popup_closed: false,
  });
  expect(pressed(sap)).toEqual([12]);
});
