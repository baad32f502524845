import { describe, expect, test } from 'vitest';
import { MATERIAL, RELEASES, startClassic, USR } from '../../support/classic.ts';

describe.each(RELEASES)('on SAP GUI %s', (release) => {
  test('elements are listed by depth, type and changeability', async () => {
    const sap = await startClassic(release);
    const list = (options = {}) => sap.json('sap_get_screen_elements', options);
    expect((await list({ max_depth: 1 })).depth_limited).toMatchObject({
      containers_cut_off: 1,
      examples: [`${USR}/cntlIMAGE_CONTAINER`],
    });
    for (const type_filter of ['GuiTree', 'tree', 'GuiButton, guitree'])
      expect((await list({ max_depth: 9, type_filter })).elements).toMatchObject([
        { type: 'GuiShell', subtype: 'Tree' },
      ]);
    expect((await sap.call('sap_get_screen_elements', { container_id: 'wnd[3]/usr' })).isError).toBe(true);

    await sap.start('MM03');
    expect(await list({ changeable_only: true, type_filter: 'GuiCTextField' })).toEqual({
      element_count: 1,
      elements: [{ id: MATERIAL, type: 'GuiCTextField', name: 'RMMG1-MATNR', text: '', changeable: true }],
    });
    const { toolbars } = await sap.json('sap_get_toolbar_buttons');
    expect(toolbars.system_toolbar).toContainEqual({
      id: 'wnd[0]/tbar[0]/btn[11]',
      text: 'Save',
      tooltip: 'Save',
      enabled: false,
    });
    expect(toolbars.application_toolbar).toMatchObject([{ text: 'Select View(s)', enabled: true }]);
    expect((await sap.json('sap_get_toolbar_buttons', { window_id: 'wnd[1]' })).error).toContain('not open');

    await sap.start('SM34');
    await sap.set(`${USR}/ctxtVCLDIR-VCLNAME`, 'ZVC_PLANTS');
    await sap.json('sap_press_button', { button_id: `${USR}/btnSHOW_PUSH` });
    const [collapsed, expanded] = [await list(), await list({ expand_tables: true })];
    expect(collapsed.docking_containers).toEqual(['wnd[0]/shellcont']);
    expect(collapsed.depth_limited).toBeUndefined();
    const cells = ({ elements }) => elements.filter(({ id }) => /\[\d+,\d+\]$/.test(id)).map(({ text }) => text);
    expect(cells(collapsed)).toEqual([]);
    expect(cells(expanded)).toContain('1000');
  });

  test('a list is rebuilt, scrolled and ticked', async () => {
    const sap = await startClassic(release);
    await sap.start('SM37');
    expect(await sap.json('sap_read_list')).toMatchObject({ is_list: false, lines: [] });
    await sap.key('F8');
    expect(await sap.json('sap_get_screen_elements')).toMatchObject({ element_count: 0, lists: [{ container: USR }] });
    await sap.json('sap_select_checkbox', { checkbox_id: `${USR}/chk[1,5]` });
    expect(await sap.json('sap_read_list', { max_lines: 6, with_ids: true })).toMatchObject({
      window: 'wnd[0]',
      is_list: true,
      first_row: 0,
      lines: [
        ' Job Overview',
        '',
        expect.stringMatching(/^ {4}Job name {25}Spool/),
        '',
        expect.stringMatching(/^ \[ \]Z_MRP_RUN_001 +DEMO/),
        expect.stringMatching(/^ \[x\]Z_INVOICE_OUTPUT_002 {13}X/),
      ],
      colors: { 2: ['heading'], 4: ['key', 'positive'] },
      line_ids: { 4: `${USR}/chk[1,4]` },
      truncated: true,
      scroll: { vertical: { position: 0, maximum: 35, page_size: 23 }, horizontal: { position: 0 } },
    });
    const last = await sap.json('sap_read_list', { scroll_to: 999 });
    expect(last.scroll.vertical.position).toBe(35);
    expect(last.lines.join('\n')).toContain('_057');
  });
});

test('where scripts may not scroll, a list is not passed off as another page', async () => {
  const sap = await startClassic('8.10', { switches: { scripting: 'read-only', start: 'SM37', 'user-does': '/8' } });
  expect((await sap.json('sap_read_list')).is_list).toBe(true);
  expect((await sap.json('sap_read_list', { scroll_to: 20 })).error).toContain('forbids scrolling');
  expect((await sap.call('sap_send_key', { key: 'Back' })).isError).toBe(true);
});
