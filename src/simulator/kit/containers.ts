import type { Control } from '../controls/control.ts';
import { type Area, areaGeometry, flatten, type Layout, ROW, type Widget } from '../server/screen.ts';
import { type Text, translate } from '../server/text.ts';

const FULL_WIDTH = 130;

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

interface Size {
  Width: number;
  Height: number;
}

/** Controls take the size of their container. A splitter gives `FirstShare` of it to the first of two panes. */
function sized(content: Widget, size: Size): Widget {
  const { IsVertical, FirstShare } = content.props;
  const [side, offset] = IsVertical ? (['Height', 'Top'] as const) : (['Width', 'Left'] as const);
  const first = Math.floor(size[side] * Number(FirstShare));
  const children = content.children?.map((pane, index) => {
    const inside = holder(`shellcont[${index}]`, pane, { ...size, [side]: index === 0 ? first : size[side] - first });
    inside.props[offset] = index * first;
    return inside;
  });
  return { ...content, props: { ...content.props, ...size }, children };
}

function holder(id: string, content: Widget, size: Size): Widget {
  const props = { Name: id, Text: 'SAPGUI.CONTAINERCTRL.1', Changeable: true, ...size };
  return { type: 'GuiContainerShell', id, props, children: [sized(content, size)] };
}

const SPLITS = {
  'side-by-side': { IsVertical: false, FirstShare: 0.3 },
  stacked: { IsVertical: true, FirstShare: 0.7 },
  headed: { IsVertical: true, FirstShare: 0.1 },
};

export function splitter(split: keyof typeof SPLITS, ...panes: Widget[]): Widget {
  const props = {
    Name: 'shell',
    Text: 'SAP.SplitterControl.1',
    SubType: 'Splitter',
    Changeable: true,
    ...SPLITS[split],
  };
  return { type: 'GuiSplitterShell', id: 'shell', props, children: panes };
}

function sizeOf(at: Area): Size {
  const { Width, Height } = areaGeometry(at);
  return { Width: Number(Width), Height: Number(Height) };
}

export function customControl(name: string, at: Area, content: Widget): Widget {
  return container('GuiCustomControl', 'cntl', name, at, holder('shellcont', content, sizeOf(at)));
}

/** A control that lies directly in the user area, and fills it. */
export function filling(content: Widget): Widget {
  return sized(content, sizeOf(area(0, 27)));
}
