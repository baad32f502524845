import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DemoOptions, scratchFolder, startDemo } from './server.ts';

const TYPES = {
  lbl: 'GuiLabel',
  txt: 'GuiTextField',
  ctxt: 'GuiCTextField',
  pwd: 'GuiPasswordField',
  chk: 'GuiCheckBox',
  rad: 'GuiRadioButton',
  cmb: 'GuiComboBox',
  btn: 'GuiButton',
  box: 'GuiBox',
  menu: 'GuiMenu',
  usr: 'GuiUserArea',
  tbar: 'GuiToolbar',
  mbar: 'GuiMenubar',
  okcd: 'GuiOkCodeField',
  sbar: 'GuiStatusbar',
  cntl: 'GuiCustomControl',
  shellcont: 'GuiContainerShell',
  shell: 'GuiShell',
  sub: 'GuiSimpleContainer',
  wnd: 'GuiMainWindow',
};

export interface Part {
  segment: string;
  properties: Record<string, string | number | boolean>;
  children: Part[];
}

/** An element by the last segment of its ID, whose prefix gives its type. */
export function part(segment: string, Text = '', properties: Part['properties'] = {}, ...children: Part[]): Part {
  const [prefix = '', Type = ''] = Object.entries(TYPES).find(([prefix]) => segment.startsWith(prefix)) ?? [];
  const rest = segment.slice(prefix.length);
  const Name = !rest || /^\[\d+\]$/.test(rest) ? segment : rest;
  return { segment, properties: { Type, Name, Text, Changeable: prefix !== 'lbl', ...properties }, children };
}

/** Puts parts side by side on one line of the screen. */
export function line(row: number, ...parts: Part[]) {
  for (const [index, { properties }] of parts.entries()) {
    Object.assign(properties, { ScreenTop: 200 + row * 32, ScreenLeft: 200 + index * 220, Width: 209, Height: 25 });
  }
  return parts;
}

export const grid = (name = 'GRID1') =>
  part(
    `cntl${name}`,
    '',
    {},
    part('shellcont', '', {}, part('shell', 'SAPGUI.GridViewCtrl.1', { SubType: 'GridView' })),
  );
export const gridId = (name = 'GRID1') => `wnd[0]/usr/cntl${name}/shellcont/shell`;

export function mainWindow(content: Part[], { buttons = [] as Part[], menus = [] as Part[] } = {}) {
  return part(
    'wnd[0]',
    'Test screen',
    {},
    part('mbar', '', {}, ...menus),
    part('tbar[0]', '', {}, part('okcd')),
    part('tbar[1]', '', {}, ...buttons),
    part('usr', '', {}, ...content),
    part('sbar'),
  );
}

export function popup(level: number, title: string, content: Part[]) {
  return part(`wnd[${level}]`, title, { Type: 'GuiModalWindow' }, part('usr', '', {}, ...content));
}

function node({ segment, properties, children }: Part, parent: string): object {
  const Id = `${parent}/${segment}`;
  const strings = Object.entries(properties).map(([name, value]) => [name, String(value)]);
  return { properties: { Id, ...Object.fromEntries(strings) }, children: children.map((child) => node(child, Id)) };
}

export function sceneFile(windows: Part[], rest: object = {}, folder = scratchFolder()) {
  const file = join(folder, 'scene.json');
  const tree = { children: windows.map((window) => node(window, '/app/con[0]/ses[0]')) };
  writeFileSync(file, JSON.stringify({ transaction: 'VA02', program: 'SAPMV45A', tree, ...rest }));
  return file;
}

export function startScene(windows: Part[], rest: object = {}, options: DemoOptions = {}) {
  return startDemo({ ...options, flags: ['--demo-scene', sceneFile(windows, rest), ...(options.flags ?? [])] });
}
