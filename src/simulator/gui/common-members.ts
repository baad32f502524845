// The members that most element types share.
import { Code } from '../../../bridge/errors.ts';
import type { Scalar } from '../../../bridge/protocol.ts';
import { invalid, raise } from '../automation/errors.ts';
import { action, type Members, part, property, query, type Subject, writable } from '../automation/members.ts';
import { type Element, findIn, foundById } from './element.ts';

/** Read-only properties that come straight from the widget, each with its default. */
export function plain(defaults: Record<string, Scalar>): Members<Element> {
  return Object.fromEntries(
    Object.entries(defaults).map(([name, fallback]) => [name, property((self: Element) => self.read(name, fallback))]),
  );
}

const screenPosition = (side: 'Left' | 'Top') => (self: Element) =>
  self.widget.blank === undefined ? self.onScreen(side) : self.read(`Screen${side}`);

export const visual: Members<Element> = {
  ...plain({ Name: '', Tooltip: '', DefaultTooltip: '', IconName: '', AccText: '', AccTooltip: '' }),
  ...plain({ AccTextOnRequest: '', Changeable: false, Modified: false, IsSymbolFont: false }),
  ...plain({ Left: 0, Top: 0, Width: 0, Height: 0 }),
  Id: property(({ line, path }) => `${line.id}/${path}`),
  Type: property(({ widget }) => widget.type),
  Parent: property(({ parent, line }) => parent ?? line),
  Text: writable('s', (self) => self.read('Text'), invalid),
  ScreenLeft: property(screenPosition('Left')),
  ScreenTop: property(screenPosition('Top')),
  SetFocus: action('', (self) => {
    if (self.covered) invalid();
    self.dialog.cursor = self.widget;
  }),
  Visualize: query('b?s', () => true),
};

export const onDynpro = plain({ CharLeft: 0, CharTop: 0, CharWidth: 0, CharHeight: 0 });

function named(self: Element, name: string, type: string): Element[] {
  return self.descendants().filter((element) => element.read('Name') === name && element.widget.type === type);
}

export const container: Members<Element> = {
  Children: property(({ children }) => children),
  FindById: query('s?b', ({ children }, id, raises) => foundById(findIn(children, id), raises)),
  FindByName: query('ss', (self, name, type) => named(self, name, type)[0] ?? raise(Code.notFoundByName)),
  FindAllByName: query('ss', named),
};

function scrollbar({ widget, dialog, covered }: Element, direction: 'vertical' | 'horizontal', name: string): Subject {
  const { position, maximum, pageSize, scroll } = widget[direction] ?? {
    position: 0,
    maximum: 0,
    pageSize: 0,
    scroll: () => {},
  };
  const move = (_: unknown, wanted: number): void => {
    if (!scroll || covered) invalid();
    const target = Math.max(0, Math.min(maximum, wanted));
    if (target !== position) dialog.step({ run: () => scroll(target) });
  };
  const members: Members<unknown> = {
    Minimum: property(() => 0),
    Maximum: property(() => maximum),
    PageSize: property(() => pageSize),
    Position: writable('i', () => position, move),
  };
  return part('GuiScrollbar', members, `.${name}`);
}

export const scrollable: Members<Element> = {
  VerticalScrollbar: property((self) => scrollbar(self, 'vertical', 'VerticalScrollbar')),
  HorizontalScrollbar: property((self) => scrollbar(self, 'horizontal', 'HorizontalScrollbar')),
};
