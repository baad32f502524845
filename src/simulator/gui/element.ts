import { Code } from '../../../bridge/errors.ts';
import type { Scalar } from '../../../bridge/protocol.ts';
import { invalid, raise } from '../automation/errors.ts';
import type { ComClass, Place, Subject } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Widget } from '../server/screen.ts';
import type { Session } from './session.ts';

/** A widget as the front end holds it, from one round trip to the next. */
export class Element implements Subject, Place {
  readonly comClass: ComClass;
  readonly path: string;
  readonly children: Element[];
  readonly window: Element;
  readonly dialog: Dialog;
  private readonly step: number;

  constructor(
    readonly line: Session,
    readonly widget: Widget,
    classOf: (widget: Widget) => ComClass,
    readonly parent?: Element,
  ) {
    this.comClass = classOf(widget);
    this.path = parent ? `${parent.path}/${widget.id}` : widget.id;
    this.window = parent?.window ?? this;
    this.dialog = line.dialog;
    this.step = line.dialog.steps;
    this.children = (widget.children ?? []).map((child) => new Element(line, child, classOf, this));
  }

  get place(): Place {
    return this;
  }

  get secret(): boolean {
    return this.widget.type === 'GuiPasswordField';
  }

  /** Whether a popup lies over its window. */
  get covered(): boolean {
    return this.window.widget !== this.dialog.windows.at(-1);
  }

  assertAlive(): void {
    if (this.line.closed) raise(Code.disconnected);
    if (this.step !== this.dialog.steps || this.line.connection.dropped) raise(Code.staleReference);
  }

  read(name: string, fallback: Scalar = ''): Scalar {
    const value = this.widget.props[name] ?? this.widget.blank ?? fallback;
    return typeof value === 'object' ? this.dialog.say(value) : value;
  }

  /** The position on the monitor. A tab's contents are placed from the tab strip, not from the tab. */
  onScreen(side: 'Left' | 'Top'): number {
    const origin = this.parent?.widget.type === 'GuiTab' ? this.parent.parent : this.parent;
    return Number(this.widget.props[`Screen${side}`] ?? Number(this.read(side, 0)) + (origin?.onScreen(side) ?? 0));
  }

  assertUsable(code: number = Code.invalidArgument): void {
    if (this.covered) invalid();
    if (this.widget.props.Changeable === false) raise(code);
  }

  edit(name: string, value: Scalar): void {
    this.assertUsable();
    Object.assign(this.widget.props, { [name]: value, Modified: true });
  }

  /** Sends the widget's function to the server. */
  trigger(): void {
    this.dialog.step(this.widget.command ?? { run: this.widget.run });
  }

  descendants(): Element[] {
    return this.children.flatMap((child) => [child, ...child.descendants()]);
  }
}

/** Names can hold slashes, so an ID is never split: each level takes its own segment off the front. */
export function findIn(elements: Element[], path: string): Element | undefined {
  for (const element of elements) {
    const { id } = element.widget;
    if (path === id) return element;
    const found = path.startsWith(id) && path[id.length] === '/' && findIn(element.children, path.slice(id.length + 1));
    if (found) return found;
  }
  return undefined;
}

/** What `FindById` answers: a miss is an error unless the caller asked for null. */
export function foundById<T>(found: T | undefined, raises = true): T | null {
  return found ?? (raises ? raise(Code.notFoundById) : null);
}
