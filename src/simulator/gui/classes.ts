// Which members each type of element has.
import { NOT_IMPLEMENTED, raise } from '../automation/errors.ts';
import { ComClass, constants, delegate, type Members, property } from '../automation/members.ts';
import { type Control, controlMembers } from '../controls/control.ts';
import type { Widget } from '../server/screen.ts';
import { container, onDynpro, plain, scrollable, visual } from './common-members.ts';
import type { Element } from './element.ts';
import * as fields from './field-members.ts';
import { tableControl } from './table-members.ts';
import { mainWindow, modalWindow, statusBar } from './window-members.ts';

const declaredOnly = property(() => raise(NOT_IMPLEMENTED));
const shell: Members<Element> = { ...container, ...plain({ SubType: '', Handle: 0 }) };
const subscreen = plain({ IsStepLoop: false, LoopRowCount: 0, LoopColCount: 0 });

export const TYPES: Record<string, [number: number, prefix: string, ...members: Members<Element>[]]> = {
  GuiMainWindow: [21, 'wnd[0]', container, mainWindow],
  GuiModalWindow: [22, 'wnd', container, modalWindow],
  GuiLabel: [30, 'lbl', onDynpro, fields.label],
  GuiTextField: [31, 'txt', onDynpro, fields.textField],
  GuiCTextField: [32, 'ctxt', onDynpro, fields.textField],
  GuiPasswordField: [33, 'pwd', onDynpro, fields.textField],
  GuiComboBox: [34, 'cmb', onDynpro, fields.comboBox],
  GuiOkCodeField: [35, 'okcd', fields.okCodeField],
  GuiButton: [40, 'btn', onDynpro, fields.button],
  GuiRadioButton: [41, 'rad', onDynpro, fields.radioButton],
  GuiCheckBox: [42, 'chk', onDynpro, fields.checkBox],
  GuiStatusPane: [43, 'pane', { Children: declaredOnly, ...constants({ ContainerType: false }) }],
  GuiCustomControl: [50, 'cntl', onDynpro, container],
  GuiContainerShell: [51, 'shellcont', shell],
  GuiBox: [62, 'box', onDynpro],
  GuiSimpleContainer: [71, 'sub', onDynpro, container, subscreen],
  GuiScrollContainer: [72, 'ssub', onDynpro, container, scrollable],
  GuiUserArea: [74, 'usr', container, scrollable, plain({ IsOTFPreview: false })],
  GuiSplitterContainer: [75, 'splc', container],
  GuiTableControl: [80, 'tbl', onDynpro, container, scrollable, tableControl],
  GuiTabStrip: [90, 'tabs', onDynpro, container, fields.tabStrip],
  GuiTab: [91, 'tabp', container, fields.tab],
  GuiToolbar: [101, 'tbar', container],
  GuiTitlebar: [102, 'titl', container, { Changeable: declaredOnly, Modified: declaredOnly }],
  GuiStatusbar: [103, 'sbar', container, statusBar],
  GuiMenu: [110, 'menu', container, fields.menu],
  GuiMenubar: [111, 'mbar', container],
  GuiShell: [122, 'shell', shell],
  GuiGOSShell: [123, 'shellcont', shell],
  GuiSplitterShell: [124, 'shell', shell],
  GuiDialogShell: [125, 'shellcont', shell],
  GuiDockShell: [126, 'shellcont', shell, plain({ DockerIsVertical: true, DockerPixelSize: 300 })],
};

const classes = new Map<string, ComClass>();

export function classOf({ type, control }: Widget): ComClass {
  const name = control ? `${type}.${control.subType}` : type;
  const known = classes.get(name);
  if (known) return known;
  const [TypeAsNumber, , ...groups] = TYPES[type] ?? [-1, ''];
  const identity = constants({ TypeAsNumber, ContainerType: groups.some((group) => 'Children' in group) });
  const own = control && { ...controlMembers, ...(control.members as Members<Control>) };
  const ofControl = own && delegate(own, ({ widget }: Element) => widget.control as Control);
  const created = new ComClass(name, Object.assign({}, visual, identity, ...groups, ofControl) as Members<Element>);
  classes.set(name, created);
  return created;
}
