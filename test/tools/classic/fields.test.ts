import { describe, expect, test } from 'vitest';
import { MATERIAL, RELEASES, startClassic, USR, withClassic } from '../../support/classic.ts';
import { line, mainWindow, part, sceneFile, startScene } from '../../support/scenes.ts';
import { declines } from '../../support/server.ts';

const SCRIPTS = 'Stahl Müller 鋼板 Сталь';
const writes = (sap) => sap.log().actions.filter(({ member }) => member === 'Text');

describe.each(RELEASES)('on SAP GUI %s', (release) => {
  test('text goes in unchanged, and what does not fit is refused, never cut', async () => {
    const sap = await startClassic(release);
    await sap.openMaterial('MM02');
    const field_id = await sap.idOf('/txtMAKT-MAKTX');
    expect(await sap.set(field_id, SCRIPTS)).toEqual({ field_id, value: SCRIPTS, status: 'success' });
    const count = writes(sap).length;
    expect(await sap.set(field_id, 'x'.repeat(41))).toMatchObject({
      status: 'rejected',
      max_length: 40,
      value_length: 41,
    });
    expect(await sap.set(await sap.idOf('/ctxtRMMG1-MATNR'), 'X')).toMatchObject({
      status: 'rejected',
      error: expect.stringContaining('locked'),
    });
    expect((await sap.set(field_id, 'a\nb')).error).toContain('one line');
    expect((await sap.set(`${USR}/txtNOPE`, 'X')).error).toContain('not found');
    expect((await sap.set('wnd[0]', 'X')).error).toContain('not a valid element ID');
    expect(writes(sap)).toHaveLength(count);
    expect(await sap.read(field_id)).toEqual({
      field_id,
      value: SCRIPTS,
      type: 'GuiTextField',
      name: 'MAKT-MAKTX',
      changeable: true,
      required: true,
      max_length: 40,
      numerical: false,
      highlighted: false,
      left_label: 'Description',
    });

    await sap.json('sap_select_tab', { tab_id: await sap.idOf('tabpSP11') });
    const textedit_id = (await sap.elements()).find(({ subtype }) => subtype === 'TextEdit').id;
    const text = `One\n\n${SCRIPTS}`;
    expect(await sap.json('sap_set_textedit', { textedit_id, text })).toEqual({ textedit_id, status: 'success' });
    expect(await sap.json('sap_read_textedit', { textedit_id })).toEqual({
      textedit_id,
      line_count: 3,
      text,
      changeable: true,
    });
    expect(await sap.json('sap_read_textedit', { textedit_id, max_lines: 1 })).toMatchObject({
      text: 'One',
      line_count: 1,
      truncated: true,
      total_lines: 3,
    });
  });

  test('checkboxes, radio buttons and dropdowns', async () => {
    const sap = await startClassic(release, { switches: { 'last-run': 'remembered' } });
    await sap.start('FBL1N');
    const [checkbox_id, radio_id] = [`${USR}/chkX_SHBV`, `${USR}/radX_AISEL`];
    expect(await sap.elements()).toContainEqual(expect.objectContaining({ id: checkbox_id, selected: true }));
    expect(await sap.json('sap_select_checkbox', { checkbox_id, selected: false })).toEqual({
      checkbox_id,
      selected: false,
      status: 'success',
    });
    expect(await sap.read(checkbox_id)).toMatchObject({ value: 'Special G/L transactions', selected: false });
    expect(await sap.json('sap_select_radio_button', { radio_id })).toEqual({ radio_id, status: 'success' });
    expect((await sap.read(radio_id)).selected).toBe(true);
    expect((await sap.read(`${USR}/radX_OPSEL`)).selected).toBe(false);
    expect((await sap.json('sap_select_checkbox', { checkbox_id: radio_id })).error).toContain('GuiRadioButton');
    expect((await sap.read(`${USR}/ctxtKD_BUKRS-HIGH`)).left_label).toBe('Company code to');

    await sap.start('SM30');
    await sap.set(`${USR}/ctxtVIEWNAME`, 'V_T005');
    await sap.json('sap_press_button', { button_id: `${USR}/btnUPDATE_PUSH` });
    const combobox_id = (await sap.elements()).find(({ type }) => type === 'GuiComboBox').id;
    const { entries, entry_count } = await sap.json('sap_get_combobox_entries', { combobox_id });
    expect(entries).toHaveLength(entry_count);
    const [first, second] = entries.filter(({ value }) => value);
    expect(await sap.json('sap_select_combobox_entry', { combobox_id, key_or_value: first.value })).toEqual({
      combobox_id,
      ...first,
      status: 'success',
    });
    expect(await sap.set(combobox_id, `${second.key} ${second.value}`)).toMatchObject({ key: second.key });
    expect(await sap.read(combobox_id)).toMatchObject(second);
    expect(await sap.set(combobox_id, 'Klingon')).toMatchObject({
      error: expect.stringContaining('no entry'),
      hint: expect.any(String),
    });
    expect(await sap.json('sap_get_combobox_entries', { combobox_id })).toMatchObject({
      current_key: second.key,
      current_value: second.value,
    });
  });

  test('a batch is filled and validated', async () => {
    const sap = await startClassic(release);
    await sap.start('FBL1N');
    const batch = (fields, options = {}) => sap.json('sap_set_batch_fields', { fields, ...options });
    const [company, tick, limit] = ['ctxtKD_BUKRS-LOW', 'chkX_SHBV', 'txtPA_NMAX'].map((name) => `${USR}/${name}`);
    const label = (await sap.elements()).find(({ changeable }) => !changeable).id;
    const fields = { [company]: '1000', [`${USR}/txtNOPE`]: 'x', [tick]: 'X', [label]: 'x', [limit]: 5 };
    expect(await batch(fields, { validate: true, skip_readonly: true })).toEqual({
      total: 5,
      succeeded: 3,
      failed: 1,
      skipped: 1,
      results: { [`${USR}/txtNOPE`]: expect.stringMatching(/^error: .*not found/), [label]: 'skipped: read-only' },
      validation: { performed: false, reason: expect.stringContaining('validate_partial') },
    });
    expect([(await sap.read(company)).value, (await sap.read(tick)).selected, (await sap.read(limit)).value]).toEqual([
      '1000',
      true,
      '5',
    ]);
    expect(await batch(fields, { validate: true, validate_partial: true, verbose: true })).toMatchObject({
      failed: 2,
      results: { [company]: 'success' },
      validation: { performed: true, message: '', screen: { program: 'RFITEMAP' } },
    });
    expect((await batch({}, { validate: true })).validation).toEqual({ performed: false, reason: 'No field was set.' });

    await sap.start('MM03');
    expect((await batch({ [MATERIAL]: 'NOPE' }, { validate: true })).validation).toMatchObject({
      performed: true,
      message_type: 'E',
      highlighted_fields: [MATERIAL],
    });
  });

  describe('a value is picked through F4 from', () => {
    const help = async (transaction, element_id) => {
      const sap = await startClassic(release);
      await sap.start(transaction);
      expect(await sap.json('sap_set_focus', { element_id })).toEqual({ element_id, status: 'success' });
      return { sap, popup: (await sap.key('F4')).screen.popup, value: async () => (await sap.read(element_id)).value };
    };
    const choose = async (sap, text, scroll_to = -1) => {
      const list = await sap.json('sap_read_list', { window_id: 'wnd[1]', with_ids: true, scroll_to });
      const row = list.first_row + list.lines.findIndex((line) => line.includes(text));
      await sap.json('sap_set_focus', { element_id: list.line_ids[row] });
      await sap.key('Enter');
    };

    test('a hit list', async () => {
      const { sap, popup, value } = await help('FBL1N', `${USR}/ctxtKD_BUKRS-LOW`);
      expect(popup).toMatchObject({ classification: 'list', list: { rows: expect.any(Number) } });
      await choose(sap, '2000');
      expect(await value()).toBe('2000');
    });

    test('a restriction dialog', async () => {
      const { sap, popup, value } = await help('MM03', MATERIAL);
      expect(popup.classification).toBe('input_required');
      await sap.set((await sap.json('sap_get_popup_window')).interactive_elements[1].id, 'MAT-1*');
      expect(await sap.popup('confirm')).toMatchObject({
        inputs: { 'G_SELFLD_TAB-LOW': 'MAT-1*' },
        popup_after: { classification: 'list' },
      });
      await choose(sap, 'MAT-155', 50);
      expect(await value()).toBe('MAT-155');
    });

    test('a calendar', async () => {
      const { sap, popup, value } = await help('FBL1N', `${USR}/ctxtPA_STIDA`);
      expect(popup).toMatchObject({ classification: 'date_picker', calendar: { focus_date: '20270104' } });
      expect((await sap.set(popup.calendar.id, '03/04/2027')).error).toContain('YYYYMMDD');
      await sap.set(popup.calendar.id, '20270304');
      expect(await value()).toBe('04.03.2027');
    });

    test('a time picker', async () => {
      const { sap, popup, value } = await help('SM37', `${USR}/ctxtBTCH2170-FROM_TIME`);
      expect(popup).toMatchObject({ classification: 'time_picker', time_picker: { shown: '00:00:00' } });
      expect(popup.prefilled_inputs).toBeUndefined();
      await sap.json('sap_set_batch_fields', {
        fields: { [popup.time_picker.hour_id]: '14', [popup.time_picker.minute_id]: '30' },
      });
      await sap.popup('confirm');
      expect(await value()).toBe('14:30:00');
    });
  });
});

test('a blocked command stops a batch before anything is written, and a declined Enter still reports the writes', async () => {
  const sap = await startClassic('8.10', { person: declines, flags: ['--strict-errors'] });
  await sap.start('ZPOST');
  const text = { [`${USR}/txtZPOST-SGTXT`]: 'A' };
  const refused = { isError: true, text: expect.stringContaining('blocked') };
  expect(
    await sap.call('sap_set_batch_fields', { fields: { ...text, 'wnd[0]/tbar[0]/okcd': '/nSU01' } }),
  ).toMatchObject(refused);
  expect(await sap.call('sap_set_textedit', { textedit_id: 'wnd[0]/tbar[0]/okcd', text: '/nSU01' })).toMatchObject(
    refused,
  );
  expect(writes(sap)).toEqual([]);
  const reply = await sap.call('sap_set_batch_fields', { fields: text, validate: true });
  expect(reply.isError).toBe(true);
  expect(JSON.parse(reply.text)).toMatchObject({
    succeeded: 1,
    validation: { performed: false, error: expect.stringContaining('declined by user') },
  });
  expect(sap.log().commits).toEqual([]);
});

test('a blocked code for a transaction field stops a batch before anything is written', async () => {
  const scene = sceneFile([
    mainWindow([...line(1, part('chkP_TEST', 'Test')), ...line(2, part('ctxtTSTC-TCODE', ''))]),
  ]);
  const sap = await startClassic('8.10', { flags: ['--demo-scene', scene] });
  const fields = { [`${USR}/chkP_TEST`]: true, [`${USR}/ctxtTSTC-TCODE`]: 'SU01' };
  expect((await sap.call('sap_set_batch_fields', { fields })).text).toContain('is blocked by security policy');
  expect(sap.log().actions).toEqual([]);
});

test('a batch goes on past a write that SAP GUI refuses, and guesses no notation', async () => {
  const content = [
    part('txtA'),
    part('shell', '', { SubType: 'TextEdit', Changeable: '' }),
    part('txtC'),
    part('txtD'),
  ];
  const sap = withClassic(await startScene([mainWindow(content.flatMap((field, row) => line(row, field)))]));
  const fields = { [`${USR}/txtA`]: '1.234', [`${USR}/shell`]: 'x', [`${USR}/txtC`]: 1.234, [`${USR}/txtD`]: '0010' };
  expect((await sap.json('sap_set_batch_fields', { fields })).results).toEqual({
    [`${USR}/shell`]: expect.stringContaining('SAP GUI error 613'),
    [`${USR}/txtC`]: expect.stringContaining('not guessed'),
  });
  expect((await sap.elements()).map(({ text }) => text)).toEqual(['1.234', '', '', '0010']);
});

test('a password appears in no result', async () => {
  const sap = withClassic(await startScene([mainWindow([part('txtAPI_TOKEN', '', { MaxLength: 8 })])]));
  const id = `${USR}/txtAPI_TOKEN`;
  const tooLong = await sap.set(id, 'hunter2hunter2');
  expect(tooLong.value_length).toBeUndefined();
  const results = [
    tooLong,
    await sap.set(id, 'hunter2'),
    await sap.read(id),
    await sap.elements(),
    await sap.json('sap_read_shell_content', { shell_id: id }),
  ];
  expect(results[2].value).toBe('***');
  expect(JSON.stringify(results)).not.toContain('hunter2');
});
