// A way through the simulator that calls every SAP tool, and can be gone again.
import { MATERIAL_LOOKUP } from '../client.ts';
import type { Call } from './served.ts';

const USR = 'wnd[0]/usr';
export const GRID = `${USR}/cntlGRID1/shellcont/shell`;

export async function sapTour(call: Call): Promise<void> {
  await call('sap_list_connections');
  await call('sap_connect', { system_description: 'P01 - Production' });
  await call('sap_disconnect');
  await call('sap_connect_existing');
  for (const leg of [settings, core, fields, editor, grid, tableControl, trees, list]) await leg(call);
}

async function go(call: Call, tcode: string, ...keys: string[]): Promise<void> {
  await call('sap_execute_transaction', { tcode });
  for (const key of keys) await call('sap_send_key', { key });
}

async function idOf(call: Call, ending: string): Promise<string> {
  const { elements } = JSON.parse(await call('sap_get_screen_elements', { max_depth: 20 }));
  return elements.find(({ id }: { id: string }) => id.endsWith(ending)).id;
}

async function settings(call: Call): Promise<void> {
  await call('sap_set_policy_profile', { profile: 'full' });
  await call('sap_set_confirmation_points', { points: [] });
  await call('sap_get_session_info');
  await call('sap_get_workflow_guide', { workflow: 'table_export', target: GRID });
  await call('sap_get_transaction_guide', { transaction: '/SCWM/MON' });
}

async function core(call: Call): Promise<void> {
  await call('sap_act', { steps: MATERIAL_LOOKUP });
  await call('sap_snapshot');
  await call('sap_screenshot');
  await call('sap_preview');
  await call('sap_flow', { action: 'save', name: 'look', steps: MATERIAL_LOOKUP });
  await call('sap_flow', { action: 'check', name: 'look' });
  await call('sap_job');
  await call('sap_evidence', { action: 'start' });
  await call('sap_evidence', { action: 'stop' });
}

async function fields(call: Call): Promise<void> {
  const field_id = `${USR}/ctxtKD_BUKRS-LOW`;
  await go(call, 'FBL1N');
  await call('sap_get_screen_info');
  await call('sap_get_toolbar_buttons');
  await call('sap_set_field', { field_id, value: '1000' });
  await call('sap_read_field', { field_id });
  await call('sap_set_focus', { element_id: field_id });
  await call('sap_set_batch_fields', { fields: { [field_id]: '2000', [`${USR}/txtPA_NMAX`]: '10' } });
  await call('sap_select_checkbox', { checkbox_id: `${USR}/chkX_SHBV` });
  await call('sap_select_radio_button', { radio_id: `${USR}/radX_AISEL` });
  await go(call, 'MIGO');
  const combobox_id = await idOf(call, 'cmbGODYNPRO-ACTION');
  await call('sap_get_combobox_entries', { combobox_id });
  await call('sap_select_combobox_entry', { combobox_id, key_or_value: 'Goods Receipt' });
}

async function editor(call: Call): Promise<void> {
  await go(call, 'MM02', 'Enter');
  await call('sap_get_popup_window');
  await call('sap_handle_popup', { action: 'confirm' });
  await call('sap_select_tab', { tab_id: `${USR}/tabsTABSPR1/tabpSP11` });
  const textedit_id = await idOf(call, '/shell');
  await call('sap_set_textedit', { textedit_id, text: 'Deliver by rail' });
  await call('sap_read_textedit', { textedit_id });
  await call('sap_read_shell_content', { shell_id: textedit_id });
}

async function grid(call: Call): Promise<void> {
  const [table_id, grid_id, cell] = [GRID, GRID, { row: 1, column: 'LIFNR' }];
  await go(call, 'ME2M', 'F8');
  await call('sap_table');
  await call('sap_read_table', { table_id });
  await call('sap_get_column_info', { grid_id });
  await call('sap_get_cell_info', { grid_id, ...cell });
  await call('sap_set_current_cell', { grid_id, ...cell });
  await call('sap_get_current_cell', { table_id });
  await call('sap_select_all_rows', { grid_id });
  await call('sap_select_multiple_rows', { table_id, rows: [1, 2] });
  await call('sap_select_table_row', { table_id, row: 1 });
  await call('sap_select_alv_columns', { grid_id, columns: 'LIFNR' });
  await call('sap_press_column_header', { grid_id, column: 'LIFNR' });
  await call('sap_get_alv_toolbar', { grid_id });
  await call('sap_press_alv_toolbar_button', { grid_id, button_id: '&SORT_DSC' });
  await call('sap_alv_cell_action', { grid_id, action: 'context_menu', ...cell });
  await call('sap_select_alv_context_menu_item', { grid_id, menu_item_id: '&SORT_ASC' });
  await call('sap_double_click_cell', { table_id, ...cell });
  await go(call, 'ME2M', 'F8');
  await call('sap_modify_cell', { grid_id, row: 1, column: 'MENGE', value: '7' });
}

async function tableControl(call: Call): Promise<void> {
  const table_id = `${USR}/tblSAPL0SAPTCTRL_V_T005`;
  await go(call, 'SM30');
  await call('sap_set_field', { field_id: `${USR}/ctxtVIEWNAME`, value: 'V_T005' });
  await call('sap_press_button', { button_id: `${USR}/btnSHOW_PUSH` });
  await call('sap_get_table_control_row_info', { table_id });
  await call('sap_scroll_table_control', { table_id, position: 20 });
  await call('sap_select_all_table_control_columns', { table_id });
}

async function trees(call: Call): Promise<void> {
  const open = async (tree_id: string, path: string): Promise<{ tree_id: string; node_key: string }> => {
    const { node_key } = JSON.parse(await call('sap_find_tree_node_by_path', { tree_id, path }));
    return { tree_id, node_key };
  };
  const tree_id = `${USR}/cntlTREE_CONTROL_CONTAINER/shellcont/shell`;
  await go(call, 'SPRO', 'F5');
  await call('sap_tree');
  await call('sap_read_tree', { tree_id });
  await call('sap_search_tree_nodes', { tree_id, search_text: 'Structure' });
  const folder = await open(tree_id, '1\\2');
  await call('sap_select_tree_node', folder);
  await call('sap_collapse_tree_node', folder);
  await call('sap_expand_tree_node', folder);
  await call('sap_get_tree_node_children', { ...(await open(tree_id, '1\\2\\1')), expand: true });
  await call('sap_click_tree_link', { ...(await open(tree_id, '1\\2\\1\\1')), item_name: '2' });

  await go(call, 'SM34');
  await call('sap_set_field', { field_id: `${USR}/ctxtVCLDIR-VCLNAME`, value: 'ZVC_PLANTS' });
  await call('sap_press_button', { button_id: `${USR}/btnSHOW_PUSH` });
  const plants = await open('wnd[0]/shellcont/shell', '1');
  await call('sap_double_click_tree_item', { ...plants, item_name: 'Column1' });
  await call('sap_double_click_tree_node', plants);
}

async function list(call: Call): Promise<void> {
  await go(call, 'SM37', 'F8');
  await call('sap_read_list');
  const { elements } = JSON.parse(await call('sap_get_screen_elements', { container_id: 'wnd[0]/mbar' }));
  await call('sap_select_menu', { menu_id: elements.find(({ text }: { text: string }) => text === 'Back').id });
}
