import type { Guide } from './guide.ts';
import { WORKFLOWS } from './workflows.ts';

export interface TransactionGuide extends Guide {
  code: string;
  aliases: string[];
}

const ENTER = { key: 'Enter' };
const EXECUTE = { key: 'F8' };
const LEFT_OVER = 'The selection screen can hold criteria from an earlier run or a variant. Check every field.';

export const TRANSACTIONS: TransactionGuide[] = [
  {
    code: '/SCWM/MON',
    aliases: ['scwm/mon', 'warehouse monitor', 'ewm warehouse monitor'],
    title: 'Warehouse management monitor (/SCWM/MON)',
    facts: [
      'In the command field the code is `/n/SCWM/MON`, because it begins with a slash.',
      'A first dialog asks for the warehouse number and the monitor (`SAP` is the standard one), unless the user has defaults. F8 confirms it.',
      'The screen is a splitter: a tree of nodes on the left, results on the right. A result grid stays empty until a node has run.',
      'A double-click on a node opens its selection dialog, which limits the number of hits. F8 runs it.',
      "The grid's toolbar has drill-downs for the selected rows, but also methods that confirm, cancel or post. Read a button's text before you press it.",
    ],
    core: {
      steps: [
        { transaction: '/SCWM/MON' },
        { set: { P_LGNUM: '1710' } },
        EXECUTE,
        { node: 'Stock and Bin > Physical Stock' },
        EXECUTE,
      ],
      next: 'Read the result with `sap_table`. `sap_tree` lists the other nodes.',
    },
    classic: [
      'Call `sap_execute_transaction` with `/n/SCWM/MON`. Fill the dialog with `sap_set_batch_fields`, and `sap_send_key` `F8`.',
      'Call `sap_get_screen_elements` with a `max_depth` of 6 or more: tree and grid lie deep in the splitter.',
      'Find the node with `sap_get_tree_node_children` or `sap_search_tree_nodes`, and call `sap_double_click_tree_node`. Fill the selection and send `F8`.',
      'Read the grid with `sap_read_table`.',
      'To drill down, call `sap_select_table_row`, look at `sap_get_alv_toolbar`, then call `sap_press_alv_toolbar_button`.',
    ],
  },
  {
    code: 'SM30',
    aliases: ['sm34', 'table maintenance', 'view maintenance', 'view cluster', 'customizing view'],
    title: 'Table views and view clusters (SM30, SM34)',
    facts: [
      'Start with Display. Maintain locks the table for others.',
      'Some views first ask for a work area, such as a plant, and then show only its entries.',
      'Blank rows at the end are padding, not entries.',
      'A view cluster (SM34) has a dialog structure docked at the left. Select a row of the parent view before you open a child view.',
      'In change mode F5 is New Entries, not Refresh.',
      "Saving usually asks for a customizing request, with the last one filled in. Whether that is the right one is the user's decision.",
    ],
    core: {
      steps: [{ transaction: 'SM30' }, { set: { VIEWNAME: 'V_T005' } }, { click: 'Display' }],
      next: 'Read it with `sap_table`. In change mode, a `row` step changes an entry, and an `append` step after New Entries adds some. A `node` step opens a child view.',
    },
    classic: [
      'Call `sap_execute_transaction`, enter the name with `sap_set_field`, and press Display with `sap_press_button`.',
      'If a popup opens, read it with `sap_get_popup_window`.',
      'Page through the entries with `sap_read_table`.',
      'In a cluster, the tree is among the `docking_containers` of `sap_get_screen_elements`. Call `sap_select_table_row`, then `sap_double_click_tree_item` on the child view, usually with `item_name` `Column1`.',
      'To add entries, send `F5` in change mode. `sap_read_table` with `columns_only` gives each column a `cell_id`: put the visible row in place of `{row}`, and fill the cells with `sap_set_batch_fields`.',
      'Show the change with `sap_preview`, then call `sap_send_key` with `Save`.',
    ],
  },
  {
    code: 'MM03',
    aliases: ['mm02', 'material', 'material master'],
    title: 'Display or change a material (MM03, MM02)',
    facts: [
      'MM03 displays; MM02 changes, and locks the material.',
      'The first screen holds the material that was used last, so always enter one.',
      'Enter opens the choice of views, where at least one must be selected. Views for a plant or a sales area then ask for organizational levels. User defaults can skip both dialogs.',
      'Each view is a tab. In MM02, Enter moves on to the next selected view, and after the last one asks whether to save.',
    ],
    core: {
      steps: [
        { transaction: 'MM03' },
        { set: { 'RMMG1-MATNR': 'MAT-001' } },
        ENTER,
        // oxlint-disable-next-line unicorn/no-thenable -- a list of steps, never a function
        { if: { popup: true }, then: [ENTER] },
        { read: ['MAKT-MAKTX'] },
      ],
      next: 'If no view is selected, select one with a `row` step. A `click` step opens another tab.',
    },
    classic: [
      'Call `sap_execute_transaction`, `sap_set_field` on `wnd[0]/usr/ctxtRMMG1-MATNR`, and `sap_send_key` `Enter`.',
      'Read each dialog with `sap_get_popup_window`. Choose views with `sap_select_table_row`, and confirm with `sap_handle_popup`.',
      'Open a view with `sap_select_tab`. Its fields are in subscreens, so give `sap_get_screen_elements` a `max_depth` of 6 or more.',
      'In MM02, fill fields with `sap_set_batch_fields`, show them with `sap_preview`, and send `Save`.',
    ],
  },
  {
    code: 'MIGO',
    aliases: ['goods movement', 'goods receipt', 'goods issue'],
    title: 'Goods movement (MIGO)',
    facts: [
      'The two dropdowns at the top set the action and the reference document. MIGO remembers them, so check both, and the movement type.',
      'While the item detail is open, its item is edited there and not in the overview. Opening or closing an area changes element IDs.',
      'An item copied from a reference document is posted only if its OK box is ticked.',
      'Check posts nothing. Post and Save both post, and a posted document can only be reversed by another one.',
      'Success is a message with the number of the material document. Without it, look in MB51 before you post again.',
    ],
    core: {
      steps: [
        { transaction: 'MIGO' },
        { set: { Material: 'MAT-001', Quantity: 5, Plant: '1000' } },
        { click: 'Check' },
      ],
      next: 'On most systems these fields are on separate tabs of the item detail; `sap_snapshot` shows where. When the check passes, click Post.',
    },
    classic: [
      'Call `sap_execute_transaction`, and set the action and the reference with `sap_select_combobox_entry`.',
      'Find the fields with `sap_get_screen_elements` (`changeable_only`, `max_depth` 10), and fill them with `sap_set_batch_fields`.',
      'Find Check with `sap_get_toolbar_buttons`, and press it with `sap_press_button`.',
      'Show the document with `sap_preview`, press Post, and report the number in `screen.message`.',
    ],
  },
  {
    code: 'ME2M',
    aliases: ['purchase orders by material', 'purchase order list'],
    title: 'Purchase orders by material (ME2M)',
    facts: [
      LEFT_OVER,
      'The scope of list decides the output: `ALV` gives a grid, and others may give a classic list.',
      'A row is an item, so one order can have several. A selection parameter such as `WE101` keeps only items with an open goods receipt.',
      'In S/4HANA the vendor is called supplier.',
    ],
    core: {
      steps: [{ transaction: 'ME2M' }, { set: { Vendor: ['100001'] } }, EXECUTE],
      next: 'A list as the value replaces all earlier criteria of that field. Read the result with `sap_table`.',
    },
    classic: [
      'Call `sap_execute_transaction`, and look at the criteria with `sap_get_screen_elements`.',
      'Fill them with `sap_set_batch_fields`, and `sap_send_key` `F8`.',
      'Read a grid with `sap_read_table`, and a classic list with `sap_read_list`.',
      '`sap_double_click_cell` on an order number opens the order.',
    ],
  },
  {
    code: 'FBL1N',
    aliases: ['vendor line items', 'supplier line items'],
    title: 'Vendor line items (FBL1N)',
    facts: [
      LEFT_OVER,
      'Choose open items at a key date, cleared items or all items. Special G/L items, such as down payments, are left out unless their box is ticked.',
      'A maximum number of items cuts the list short.',
      'The result has subtotal and total lines among the items. Credits, such as invoices, are negative.',
      "The user's settings decide whether it is a grid or a classic list, and the layout decides its columns.",
    ],
    core: {
      steps: [{ transaction: 'FBL1N' }, { set: { 'KD_LIFNR-LOW': ['100001'], 'KD_BUKRS-LOW': ['1000'] } }, EXECUTE],
      next: '`sap_table` leaves out the total lines. Give it `group_by` and `sum` for totals, or a `file` for every item.',
    },
    classic: [
      'Call `sap_execute_transaction`, and fill `ctxtKD_LIFNR-LOW` and `ctxtKD_BUKRS-LOW` in `wnd[0]/usr` with `sap_set_batch_fields`.',
      'Choose the items with `sap_select_radio_button` and `sap_select_checkbox`, and `sap_send_key` `F8`.',
      'Page through a grid with `sap_read_table`, or a classic list with `sap_read_list`. Do not add total lines to the items.',
    ],
  },
  {
    code: 'F-02',
    aliases: ['g/l posting', 'journal entry'],
    title: 'Post to G/L accounts (F-02)',
    facts: [
      'The first screen takes the header, and at its foot the posting key (40 debit, 50 credit) and account of the first item.',
      "Each item's screen takes its amount, and at its foot the key and account of the next item.",
      'Simulate posts nothing, and shows whether the document balances. Save posts, and a posted document can only be reversed.',
      'Success is a message with the document number. Without it, look in FB03 before you post again.',
    ],
    core: {
      steps: [{ transaction: 'F-02' }, { set: { 'BKPF-BUKRS': '2000' } }],
      next: 'Give an amount as a JSON number and a date as `{"date": "2027-01-31"}`, so that both are typed in the notation of the SAP user.',
    },
    classic: [
      'Call `sap_execute_transaction`. On each screen, fill the fields with `sap_set_batch_fields` and `validate`.',
      'Choose Document > Simulate with `sap_select_menu`.',
      'Show the document with `sap_preview`, send `Save`, and report the number in `screen.message`.',
    ],
  },
  {
    code: 'F.13',
    aliases: ['automatic clearing'],
    title: 'Automatic clearing (F.13)',
    facts: [
      LEFT_OVER,
      'With Test run ticked, F8 only lists what would be cleared. Without it, F8 posts the clearing documents at once.',
      'Run a test first, and show the user its result.',
    ],
    core: {
      steps: [{ transaction: 'F.13' }, { set: { 'BUKRX-LOW': ['1000'], X_TESTL: true } }, EXECUTE],
      next: 'Read the log with `sap_table`.',
    },
    classic: [
      'Call `sap_execute_transaction`, and fill the selection with `sap_set_batch_fields`.',
      'Tick Test run with `sap_select_checkbox`, and `sap_send_key` `F8`. Read the log with `sap_read_list`.',
    ],
  },
  {
    code: 'VA03',
    aliases: ['sales order'],
    title: 'Display a sales order (VA03)',
    facts: [
      'The first screen holds the order that was used last, so always enter one. An information popup can follow Enter.',
      'The items are in a table control on the overview tabs, with blank rows at its end.',
      "F2 on an item opens its details. The header's details are under Goto > Header.",
    ],
    core: {
      steps: [{ transaction: 'VA03' }, { set: { 'VBAK-VBELN': '12345' } }, ENTER],
      next: 'Read all items with `sap_table`. A `row` step with `open` shows one.',
    },
    classic: [
      'Call `sap_execute_transaction`, `sap_set_field` on `wnd[0]/usr/ctxtVBAK-VBELN`, and `sap_send_key` `Enter`.',
      'Find the table with `sap_get_screen_elements` (`type_filter` `GuiTableControl`, `max_depth` 8).',
      'Page through it with `sap_read_table`, and open an item with `sap_double_click_cell`.',
    ],
  },
  {
    code: 'ME23N',
    aliases: ['me22n', 'purchase order'],
    title: 'Display or change a purchase order (ME23N, ME22N)',
    facts: [
      'There is no first screen: the order that was used last opens at once. Shift+F5 picks another. Check the number in the title.',
      'Header, item overview and item detail each fold away, and a folded area has no fields.',
      'Folding changes the subscreen numbers in element IDs, and users can reorder the columns. Never reuse IDs from an earlier visit.',
      'A change can reset the release of the order, or send it to the vendor again.',
    ],
    core: {
      steps: [{ transaction: 'ME23N' }, { key: 'Shift+F5' }, { set: { 'MEPO_SELECT-EBELN': '4500000002' } }, ENTER],
      next: 'Read the items with `sap_table`. In ME22N, change one with a `row` step whose `where` names its item number.',
    },
    classic: [
      'Call `sap_execute_transaction`, then `sap_send_key` `Shift+F5`. Enter the number with `sap_set_field`, and send `Enter`.',
      'Find the item table with `sap_get_screen_elements` (`type_filter` `GuiTableControl`, `max_depth` 10), and read it with `sap_read_table`.',
      'In ME22N, call `sap_modify_cell` with the name of the column, show the change with `sap_preview`, and send `Save`.',
    ],
  },
  { ...WORKFLOWS.spro_navigate, code: 'SPRO', aliases: ['img', 'implementation guide'] },
  {
    code: 'SM37',
    aliases: ['job overview', 'background jobs'],
    title: 'Background jobs (SM37)',
    facts: [
      "The selection starts with the user's own jobs of today. Enter `*` as the user name, and widen the dates, to see more.",
      'The result is a classic list, often longer and wider than the window, with a summary line at its end.',
      'Job log and Spool only display. Release, Stop and Delete act on every ticked job.',
      'Finished means only that the job ended. Its log says whether the work succeeded.',
    ],
    core: {
      steps: [{ transaction: 'SM37' }, { set: { 'BTCH2170-JOBNAME': '*', 'BTCH2170-USERNAME': '*' } }, EXECUTE],
      next: '`sap_table` reads every page. For a log, tick the job with a `row` step (`"select": "only"`) and click Job log.',
    },
    classic: [
      'Call `sap_execute_transaction`, fill the selection with `sap_set_batch_fields`, and `sap_send_key` `F8`.',
      'Read each page with `sap_read_list`, raising `scroll_to`. `with_ids` gives an ID for each line.',
      'For a log, tick the job with `sap_select_checkbox`, and press Job log with `sap_press_button`.',
    ],
  },
];
