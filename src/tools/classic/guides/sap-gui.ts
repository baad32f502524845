const WITH_CORE = `## The short way

\`sap_snapshot\` shows a screen, and \`sap_act\` does a whole task by labels, with no IDs. \`sap_table\` reads any grid, table control or list, and \`sap_tree\` any tree. The tools below are for single steps on an element ID.

`;

/** The resource docs://sap-gui-guide. */
export function sapGuiGuide(withCore: boolean): string {
  return `# Working in SAP GUI

${withCore ? WITH_CORE : ''}## Elements

An ID is a path, such as \`wnd[0]/usr/ctxtRMMG1-MATNR\`. \`wnd[0]\` is the main window, and higher numbers are popups. A window has a user area (\`usr\`), toolbars (\`tbar[0]\`, \`tbar[1]\`), a menu bar (\`mbar\`) and a status bar (\`sbar\`). Get IDs from \`sap_get_screen_elements\`: they vary with release, screen and user settings.

| Prefix | Element | Tool |
|---|---|---|
| \`txt\`, \`ctxt\` | Text field; \`ctxt\` has F4 help | \`sap_read_field\`, \`sap_set_field\` |
| \`cmb\` | Dropdown | \`sap_select_combobox_entry\` |
| \`chk\`, \`rad\` | Checkbox, radio button | \`sap_select_checkbox\`, \`sap_select_radio_button\` |
| \`btn\` | Button | \`sap_press_button\` |
| \`tabs\`, \`tabp\` | Tab strip, tab; only the open tab has fields | \`sap_select_tab\` |
| \`menu\` | Menu item | \`sap_select_menu\` |
| \`tbl\` | Table control | \`sap_read_table\` |
| \`shell\` | Grid, tree, editor or HTML viewer | \`sap_read_table\`, \`sap_read_tree\`, \`sap_read_textedit\`, \`sap_read_shell_content\` |
| \`lbl\` | Label, or a cell of a classic list | \`sap_read_list\` |
| \`sub\`, \`ssub\`, \`cntl\`, \`shellcont\` | Container | Raise \`max_depth\` |

A splitter nests each pane as \`shellcont[n]/shell\`, several levels deep. A docking container lies beside the user area, as \`wnd[0]/shellcont\`: pass it as \`container_id\`.

## Transactions

\`sap_execute_transaction\` takes a plain code. \`/nCODE\` does the same, and drops unsaved input without a question. \`/oCODE\` opens a new window, \`/*CODE\` skips the first screen, and \`/n\` alone leaves the transaction. \`sap_get_transaction_guide\` describes common transactions.

## Status messages

| Type | Meaning |
|---|---|
| S | Success, or a plain notice such as "no items selected" |
| I | Information, usually in a popup |
| W | Warning. Enter accepts it and goes on, with a save too if one was held back |
| E | Error. The input must be corrected |
| A | The transaction was ended |

## Tables and lists

| | Grid (ALV) | Table control | Classic list |
|---|---|---|---|
| Rows at hand | Loaded as it scrolls | The visible ones | The visible page |
| Row count | Exact, with total lines | With blank padding | None |
| Paging | \`start_row\` | \`next_start_row\` | \`scroll_to\` |
| Functions | Often its own toolbar: \`sap_get_alv_toolbar\` | The screen's buttons | Focus a line, then F2 |

## Customizing

In SPRO, F5 opens the IMG tree, which loads branches as they are expanded. \`sap_click_tree_link\` on item \`2\` starts an activity. Most activities are SM30 views, in which F5 means New Entries. A view cluster has its tree in a docking container. The transport request is the user's choice.

## What scripting cannot do

- Web Dynpro and other pages in a browser control have no elements. Look at them with \`sap_screenshot\`.
- There is no drag and drop, and Windows' own dialogs, such as a file picker, are out of reach.
- A running transaction keeps the program that it loaded. Start it again after the program has been changed.
`;
}
