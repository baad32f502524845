import type { TreeNode, TreeProperty } from '../../../bridge/protocol.ts';
import { isSecret } from '../../../bridge/secrets.ts';
import type { Element, Kind } from './model.ts';

export const SCREEN_PROPERTIES: TreeProperty[] = [
  'Id',
  'Type',
  'SubType',
  'Name',
  'Text',
  'Key',
  'Changeable',
  'Modified',
  'Tooltip',
  'DefaultTooltip',
  'IconName',
  'ColorIndex',
  'MessageType',
  'ScreenLeft',
  'ScreenTop',
  'Width',
  'Height',
];

const KINDS: Record<string, Kind> = {
  GuiTextField: 'field',
  GuiCTextField: 'field',
  GuiPasswordField: 'field',
  GuiComboBox: 'dropdown',
  GuiCheckBox: 'checkbox',
  GuiRadioButton: 'radio',
  GuiOkCodeField: 'command',
  GuiLabel: 'text',
  GuiButton: 'button',
  GuiTab: 'tab',
  GuiMenu: 'menu',
  GuiBox: 'box',
  GuiTableControl: 'table',
  GridView: 'grid',
  Tree: 'tree',
  TextEdit: 'editor',
  Toolbar: 'toolbar',
  ToolbarControl: 'toolbar',
  Splitter: 'frame',
  Picture: 'frame',
};

/** A control's `Text` is usually its ProgID, which tells what it is where `SubType` was not captured. */
const SUBTYPES: Record<string, string> = {
  'SAPGUI.GridViewCtrl.1': 'GridView',
  'SAP.TableTreeControl.1': 'Tree',
  'SAP.HTMLControl.1': 'HTMLViewer',
};

const SELF_LABELLED: readonly Kind[] = ['button', 'tab', 'menu', 'box', 'text', 'checkbox', 'radio'];
const LIST_CELL = /\/usr\/(?:lbl|txt|chk)\[(\d+),(\d+)\]$/;
const TABLE_CELL = /\[(\d+),(\d+)\]$/;

export function shortId(id: string): string {
  return id.replace(/^\/app\/con\[\d+\]\/ses\[\d+\]\//, '');
}

/** Turns a subtree into elements. Labels that depend on neighbours come later. */
export function toElement({ properties: p, children = [] }: TreeNode, parent?: Element): Element {
  const id = shortId(p.Id ?? '');
  const text = p.Text ?? '';
  const isControl = p.Type === 'GuiShell';
  const type = isControl ? p.SubType || SUBTYPES[text] || 'GuiShell' : (p.Type ?? '');
  const kind = KINDS[type] ?? (isControl && children.length === 0 ? 'control' : 'frame');
  const tooltip = withoutKeyHint(p.Tooltip ?? '');
  const position = (parent?.kind === 'table' ? TABLE_CELL : LIST_CELL).exec(id);
  const element: Element = {
    id,
    kind,
    type,
    name: p.Name ?? '',
    text,
    label: kind === 'command' ? 'Command field' : SELF_LABELLED.includes(kind) ? text.trim() : '',
    tooltip,
    defaultTooltip: p.DefaultTooltip?.trim() ?? '',
    icon: p.IconName?.trim() ?? '',
    color: Number(p.ColorIndex ?? 0),
    changeable: p.Changeable !== 'false',
    modified: p.Modified === 'true',
    secret: kind === 'field' && (type === 'GuiPasswordField' || isSecret(id)),
    key: p.Key ?? '',
    left: Number(p.ScreenLeft ?? 0),
    top: Number(p.ScreenTop ?? 0),
    width: Number(p.Width ?? 0),
    height: Number(p.Height ?? 0),
    parent,
    children: [],
    cell: position ? { column: Number(position[1]), row: Number(position[2]) } : undefined,
    selected: kind === 'tab' ? children.length > 0 : undefined,
  };
  element.children = children.map((child) => toElement(child, element));
  if (type === 'GuiUserArea' && element.children.some(({ cell }) => cell)) element.kind = 'list';
  return element;
}

export function flatten(element: Element, into: Element[] = []): Element[] {
  into.push(element);
  for (const child of element.children) flatten(child, into);
  return into;
}

/** `Sichern   (Strg+S)` is `Sichern`, while `Display (old)` stays as it is. */
export function withoutKeyHint(tooltip: string): string {
  return tooltip.replace(/\s\s\([^()]*\)\s*$|\s\((?:[^()\s][^()\s+]*\+[^()\s]+|F\d+|Enter|Esc\w*)\)\s*$/, '').trim();
}
