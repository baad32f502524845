// A window around a screen: menu bar, toolbars, title and status bar.
import { Key, keyName } from './keys.ts';
import { type Command, flatten, ROW, type Screen, type Widget } from './screen.ts';
import { EDIT, GOTO, HELP, SUBJECT, SYSTEM } from './status.ts';
import { fill, type Message, type Text, translate } from './text.ts';

const WIDTH = 1400;
const USER_AREA_HEIGHT = 28 * ROW;
const DOCK_WIDTH = 300;
const SYSTEM_BAR = [0, 11, 3, 15, 12, 86, 71, 84, 80, 81, 82, 83, 1];
/** The system toolbar's icons have numbers for names. */
const SYSTEM_ICONS: Record<number, string> = { 0: '0', 11: '1', 15: '2', 3: '3', 12: '4' };

function box(Left: number, Top: number, Width: number, Height: number): Widget['props'] {
  return { Left, Top, Width, Height };
}

function bar(type: string, id: string, props: Widget['props'], children?: Widget[]): Widget {
  return { type, id, props: { Name: id, Changeable: true, ...props }, children };
}

function menuItem(index: number, text: Text, rest: Pick<Widget, 'children' | 'command'>): Widget {
  const Changeable = Boolean(rest.children ?? rest.command?.run);
  const props = { Name: text, Text: text, Changeable, ...box(-1, -1, -1, -1), ScreenLeft: -1, ScreenTop: -1 };
  return { type: 'GuiMenu', id: `menu[${index}]`, props, ...rest };
}

function menuItems(commands: Command[], depth: number): Widget[] {
  const items: Widget[] = [];
  for (const command of commands) {
    const submenu = command.menu?.[depth];
    const siblings = commands.filter(({ menu }) => menu?.[depth] === submenu);
    if (command.key === Key.exit && items.length > 0) items.push(menuItem(items.length, '', {}));
    if (submenu === undefined) items.push(menuItem(items.length, command.text, { command }));
    else if (siblings[0] === command) {
      items.push(menuItem(items.length, submenu, { children: menuItems(siblings, depth + 1) }));
    }
  }
  return items;
}

function menuBar({ subject }: Screen, commands: Command[]): Widget {
  const named = new Set([SUBJECT, EDIT, GOTO, ...commands.flatMap(({ menu }) => menu?.slice(0, 1) ?? [])]);
  const last: Text[] = [SYSTEM, HELP];
  const menus = [...[...named].filter((name) => !last.includes(name)), ...last]
    .map((name) => ({ name, inside: commands.filter(({ menu }) => menu?.[0] === name) }))
    .filter(({ inside }) => inside.length > 0)
    .map(({ name, inside }, index) => {
      const title = name === SUBJECT ? (subject ?? ['Program', 'Programm', 'プログラム']) : name;
      return menuItem(index, title, { children: menuItems(inside, 1) });
    });
  return bar('GuiMenubar', 'mbar', { ...box(8, 4, WIDTH - 16, 24), Changeable: false }, menus);
}

function buttons(commands: Command[], from: number, icons: Record<number, string> = {}): Widget[] {
  let left = from;
  return commands.map((command) => {
    const { key = 0, text, run } = command;
    const icon = icons[key] ?? command.icon ?? '';
    const caption = command.button === 'text' || key in icons ? text : '';
    const width = 26 + translate(caption, 'DE').length * 8;
    const geometry = run ? box(left, 3, width, 26) : { ...box(0, 0, 0, 0), ScreenLeft: 0, ScreenTop: 0 };
    if (run) left += width + 8;
    const Tooltip = fill('&1   (&2)', text, keyName(key) ?? '');
    const props = { Text: caption, Tooltip, IconName: icon, Changeable: run !== undefined, ...geometry };
    return { ...bar('GuiButton', `btn[${key}]`, props), command };
  });
}

function statusBar(message: Message | undefined): Widget {
  const Text = message?.text ?? '';
  const parameters = message?.parameters.map((value, index) => [`MessageParameter${index}`, value]) ?? [];
  const pane = bar('GuiStatusPane', 'pane[0]', { Text, Tooltip: Text, Changeable: false, ...box(30, 8, 900, 20) });
  const props = {
    ...box(8, 128 + USER_AREA_HEIGHT, WIDTH - 16, 36),
    ...(Object.fromEntries(parameters) as Widget['props']),
    Text,
    Changeable: false,
    MessageType: message?.type,
    MessageId: message?.id.padEnd(20),
    MessageNumber: message?.number,
    MessageHasLongText: message ? Number(message.type !== 'S') : -1,
  };
  return bar('GuiStatusbar', 'sbar', props, [pane]);
}

function userArea({ body, vertical, horizontal }: Screen, geometry: Widget['props']): Widget {
  return { ...bar('GuiUserArea', 'usr', geometry, flatten(body)), vertical, horizontal };
}

export function frame(screen: Screen, index: number, commands: Command[], message: Message | undefined): Widget {
  const id = `wnd[${index}]`;
  const own = commands.filter(({ button }) => button);
  if (screen.popup) {
    const width = screen.popup.width * 10 + 30;
    const height = screen.popup.height * ROW;
    const props = { Text: screen.title, ...box(160 + index * 40, 160 + index * 40, width, height + 84) };
    return bar('GuiModalWindow', id, props, [
      userArea(screen, box(8, 40, width - 16, height)),
      bar('GuiToolbar', 'tbar[0]', box(8, height + 44, width - 16, 32), buttons(own, 4)),
    ]);
  }
  const system = SYSTEM_BAR.flatMap((key) => commands.find((command) => command.key === key) ?? []);
  const okCode = bar('GuiOkCodeField', 'okcd', { ...box(4, 3, 156, 26), Changeable: true, Modified: true });
  const application = own.filter(({ key = 0 }) => !SYSTEM_BAR.includes(key));
  const services = screen.services && bar('GuiGOSShell', 'shellcont', box(WIDTH - 60, 0, 40, 32), [screen.services]);
  const indent = screen.docked ? DOCK_WIDTH : 0;
  const dock = { ...box(8, 128, DOCK_WIDTH, USER_AREA_HEIGHT), Text: 'SAPGUI.DOCKINGCTRL.1' };
  const shell = screen.docked && { ...screen.docked, props: { ...screen.docked.props, ...box(0, 0, indent - 8, 800) } };
  return bar('GuiMainWindow', id, { Text: screen.title, ...box(40, 20, WIDTH, USER_AREA_HEIGHT + 172) }, [
    ...(shell ? [bar('GuiDockShell', 'shellcont', dock, [shell])] : []),
    menuBar(screen, commands),
    bar('GuiToolbar', 'tbar[0]', box(8, 28, WIDTH - 16, 32), [...buttons(system, 170, SYSTEM_ICONS), okCode]),
    bar('GuiTitlebar', 'titl', { Text: screen.title, ...box(8, 60, WIDTH - 16, 32) }, services && [services]),
    bar('GuiToolbar', 'tbar[1]', box(8, 92, WIDTH - 16, 32), buttons(application, 4)),
    userArea(screen, box(8 + indent, 128, WIDTH - 16 - indent, USER_AREA_HEIGHT)),
    statusBar(message),
  ]);
}
