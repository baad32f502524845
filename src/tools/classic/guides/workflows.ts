import { type Guide, markdown } from './guide.ts';

export const WORKFLOWS = {
  search_help: {
    parameter: 'field_id',
    caption: 'The field',
    title: 'Pick a value with F4 help',
    facts: [
      'F4 opens the help of the field that holds the cursor. If you know the key already, type it and skip the help.',
      'A dropdown (`cmb` in its ID) has no F4 help: its entries are its values.',
      'A hit list often stops at 500 entries. Restrict the search before you conclude that a value is missing.',
    ],
    classic: [
      'For a dropdown, call `sap_get_combobox_entries`, then `sap_select_combobox_entry`, and stop here.',
      'Call `sap_set_focus` on the field, then `sap_send_key` with `F4`. `sap_get_popup_window` tells what opened.',
      'A restriction dialog: enter a pattern such as `*plate*` with `sap_set_field`, and send `Enter` to get the hit list.',
      'A hit list: call `sap_read_list` with the `window_id` of the popup and `with_ids`, `sap_set_focus` on the line, and send `F2`. If the hits are in a grid, use `sap_read_table` and `sap_double_click_cell`.',
      "A calendar or a time picker: it is quicker to cancel with `sap_handle_popup` and type the value in the user's notation.",
      'No popup: the status message says whether the field has no help, or no values.',
      'Check the result with `sap_read_field`.',
    ],
  },
  table_export: {
    parameter: 'table_id',
    caption: 'The table',
    title: 'Read a whole table',
    facts: [
      'A grid knows its number of rows. A table control shows one page at a time, and its count includes blank padding.',
      'Subtotal and total lines are rows too. Filters, closed groups and a limit on hits all hide records.',
      "Cells are in the SAP user's notation: `1.234,56-` is negative. Never add across currencies or units.",
    ],
    core: {
      steps: [{ transaction: 'FBL1N' }, { set: { 'Company code': '1000' } }, { key: 'F8' }],
      next: 'Once the table is on the screen, call `sap_table` with a `file` (.xlsx, .csv or .jsonl). It does the paging, and its receipt says whether every record was read. For totals alone, use `group_by` and `sum`.',
    },
    classic: [
      'Call `sap_read_table` with `columns_only` to learn the columns, `table_type` and `total_rows`.',
      'Read only the `columns` that you need, from `start_row` 0.',
      'A grid: raise `start_row` by `rows_returned` until it reaches `total_rows`. `unread_from_row` means that the rest could not be read.',
      'A table control: pass `next_start_row` while `has_more` is true. Pages can overlap, so keep each `_absolute_row_index` once.',
      'Compare the rows that you hold with `total_rows`, or with `empty_rows_from`, and tell the user of any gap.',
    ],
  },
  spro_navigate: {
    parameter: 'activity_name',
    caption: 'The activity',
    title: 'Open a customizing activity (SPRO)',
    facts: [
      'F5 on the first screen of SPRO opens the reference IMG. Its tree loads a branch only when that is expanded.',
      'An activity starts from the icon beside its text, which is item `2` of the node.',
      'What opens is usually a view, as in SM30, and in change mode. A choice of activities, a work-area dialog or a notice about a cross-client table can come first.',
      "Saving usually asks for a transport request. Which one is the user's decision, even when one is filled in.",
    ],
    core: {
      steps: [
        { transaction: 'SPRO' },
        { key: 'F5' },
        { node: 'SAP Customizing Implementation Guide > Enterprise Structure > Definition > Define Plant' },
      ],
      next: 'If you do not know the path, call `sap_tree` with `search`, and with a `path` to keep the search short.',
    },
    classic: [
      'Call `sap_execute_transaction` with `SPRO`, then `sap_send_key` with `F5`.',
      "Find the tree's ID with `sap_get_screen_elements`.",
      'Go down one level at a time with `sap_get_tree_node_children` and `expand`. `sap_search_tree_nodes` sees only loaded branches.',
      'Call `sap_click_tree_link` on the activity, with `item_name` `"2"`.',
      'If `screen.active_window` is a popup, read it with `sap_get_popup_window` before you answer it.',
    ],
  },
} satisfies Record<string, Guide & { parameter: string; caption: string }>;

export type Workflow = keyof typeof WORKFLOWS;

export function workflowGuide(workflow: Workflow, target: string, withCore: boolean): string {
  return markdown(WORKFLOWS[workflow], withCore, [WORKFLOWS[workflow].caption, target]);
}
