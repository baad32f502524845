import type { Control } from '../controls/control.ts';
import { type Area, areaGeometry, flatten, type Layout, ROW, type Widget } from '../server/screen.ts';
import { type Text, translate } from '../server/text.ts';

export const FULL_WIDTH = 130;

export function area(row: number, height: number, width = FULL_WIDTH, column = 0): Area {
  return { row, column, width, height };
}

export function container(type: string, prefix: string, name: string, at: Area, inside: Layout): Widget {
  const props = { Name: name, Changeable: true, ...areaGeometry(at) };
  return { type, id: prefix + name, props, children: flatten(inside) };
}

/** A box only frames: what it seems to hold are its siblings. */
export function box(name: string, title: Text, at: Area): Widget {
  const props = { Name: name, Text: title, Changeable: false, ...areaGeometry(at) };
  return { type: 'GuiBox', id: `box${name}`, props };
}

/** `name` is `AREA:PROGRAM:SCREEN`. */
export function subscreen(name: string, at: Area, ...inside: Layout[]): Widget {
  return container('GuiSimpleContainer', 'sub', name, at, inside);
}

export function scrollingSubscreen(name: string, at: Area, ...inside: Layout[]): Widget {
  return container('GuiScrollContainer', 'ssub', name, at, inside);
}

export interface Tab {
  name: string;
  text: Text;
  subscreen: string;
  content: () => Layout;
}

export function tabStrip(
  name: string,
  at: Area,
  tabs: Tab[],
  selected: number,
  select: (index: number) => void,
): Widget {
  let left = 10;
  const pages = tabs.map((tab, index): Widget => {
    const Width = 24 + translate(tab.text, 'DE').length * 8;
    const active = index === selected;
    const props = { Name: tab.name, Text: tab.text, Changeable: active, Left: left, Top: 2, Width, Height: ROW };
    left += Width + 4;
    const inside = { row: 2, column: 1, width: at.width - 2, height: at.height - 2 };
    const children = active ? [scrollingSubscreen(tab.subscreen, inside, tab.content())] : [];
    return { type: 'GuiTab', id: `tabp${tab.name}`, props, children, run: () => select(index) };
  });
  return container('GuiTabStrip', 'tabs', name, at, pages);
}

export function shell(control: Control): Widget {
  return { type: 'GuiShell', id: 'shell', props: { Name: 'shell', Text: control.progId, Changeable: true }, control };
}

/** Controls take the size of their container. */
function holder(id: string, Left: number, Top: number, Width: number, Height: number, content: Widget): Widget {
  Object.assign(content.props, { Width, Height });
  const vertical = content.props.IsVertical === true;
  const panes = content.type === 'GuiSplitterShell' ? (content.children ?? []) : [];
  const children = panes.map((pane, index) => {
    const share = Math.floor((vertical ? Height : Width) / panes.length);
    const name = `shellcont[${index}]`;
    return vertical
      ? holder(name, 0, index * share, Width, share, pane)
      : holder(name, index * share, 0, share, Height, pane);
  });
  const props = { Name: id, Text: 'SAPGUI.CONTAINERCTRL.1', Changeable: true, Left, Top, Width, Height };
  return { type: 'GuiContainerShell', id, props, children: [{ ...content, children }] };
}

export function splitter(direction: 'side-by-side' | 'stacked', ...panes: Widget[]): Widget {
  const props = { Name: 'shell', Text: 'SAP.SplitterControl.1', SubType: 'Splitter', Changeable: true };
  return {
    type: 'GuiSplitterShell',
    id: 'shell',
    props: { ...props, IsVertical: direction === 'stacked' },
    children: panes,
  };
}

export function customControl(name: string, at: Area, content: Widget): Widget {
  const { Width, Height } = areaGeometry(at);
  return container(
    'GuiCustomControl',
    'cntl',
    name,
    at,
    holder('shellcont', 0, 0, Number(Width), Number(Height), content),
  );
}
