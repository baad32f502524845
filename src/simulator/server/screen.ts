// What the server sends to the front end.
import type { Scalar } from '../../../bridge/protocol.ts';
import type { Control } from '../controls/control.ts';
import type { Dialog } from './dialog.ts';
import type { Text } from './text.ts';

/** Internal values by field name: dates are ISO, amounts like `-1234.56`, a tick is `X`. */
export type Values = Record<string, string>;

export type Entry = readonly [key: string, text: Text];

export type ValueHelp = (dialog: Dialog, current: string, choose: (value: string) => void) => void;

export interface Field {
  name: string;
  label: Text;
  length: number;
  /** Without one, input is a code and is put in upper case. */
  kind?: 'text' | 'date' | 'time' | 'amount' | 'quantity' | 'check' | 'password' | 'button';
  /** The dictionary's description, where it differs from the label. */
  description?: Text;
  entries?: readonly Entry[];
  help?: ValueHelp;
  required?: boolean;
  locked?: boolean;
}

export interface Scrollbar {
  position: number;
  maximum: number;
  pageSize: number;
  /** Runs on the server. Absent where scrolling raises. */
  scroll?: (position: number) => void;
}

export interface TableView {
  columns: Field[];
  /** By absolute row. */
  selected: Set<number>;
  selectedColumns: Set<number>;
}

export interface Widget {
  type: string;
  /** The last segment of the element's ID. */
  id: string;
  /** By the name of the scripting property. The front end writes input here. */
  props: Record<string, Scalar | Text | undefined>;
  children?: Widget[];
  /** What an absent property reads as, in place of its type's default. */
  blank?: '';
  /** A radio button stores its `choice`; all that share the field form a group. */
  binding?: { field: Field; values: Values; choice?: string };
  entries?: readonly Entry[];
  /** What pressing or selecting it does on the server. */
  run?: () => void;
  /** Or the command that it sends. */
  command?: Command;
  /** What F2 does with the cursor here. */
  pick?: () => void;
  vertical?: Scrollbar;
  horizontal?: Scrollbar;
  table?: TableView;
  control?: Control;
}

export type Layout = Widget | false | undefined | Layout[];

/** A function of the GUI status. Without `run` it is greyed out. */
export interface Command {
  code: string;
  text: Text;
  key?: number;
  icon?: string;
  /** Puts it in the application toolbar, or in a popup's. */
  button?: 'icon' | 'text';
  /** The menu that holds it, then any submenu. */
  menu?: Text[];
  /** Skips the input checks. */
  exit?: boolean;
  run?: () => void;
}

export interface Screen {
  program: string;
  number: number;
  title: Text;
  /** The size in characters of a modal window. */
  popup?: { width: number; height: number };
  /** The name of the first menu. */
  subject?: Text;
  commands: Command[];
  body: Layout;
  docked?: Widget;
  /** The toolbar of the object services, in the title bar. */
  services?: Widget;
  /** The ID segment of the element that gets the cursor, if not the first input field. */
  cursor?: string;
  /** The user area's scrollbars. */
  vertical?: Scrollbar;
  horizontal?: Scrollbar;
  /** Checks the input before any command that is not an exit. */
  check?: () => void;
  /** Stands between Back, Exit or Cancel and leaving. */
  beforeLeaving?: (leave: () => void, key: number) => void;
}

/** Builds its screen anew for each dialog step. */
export type Dynpro = () => Screen;

export type Transaction = (dialog: Dialog) => Dynpro;

export function flatten(layout: Layout): Widget[] {
  return Array.isArray(layout) ? layout.flatMap(flatten) : layout ? [layout] : [];
}

export function descendants(layout: Layout): Widget[] {
  return flatten(layout).flatMap((widget) => [widget, ...descendants(widget.children)]);
}

const CHARACTER = 10;
export const ROW = 32;

export interface Position {
  row: number;
  column: number;
}

export interface Area extends Position {
  width: number;
  height: number;
}

export function fieldGeometry({ row, column }: Position, width: number): Widget['props'] {
  return {
    ...areaGeometry({ row, column, width, height: 1 }),
    Top: row * ROW + 3,
    Height: 25,
  };
}

export function areaGeometry({ row, column, width, height }: Area): Widget['props'] {
  return {
    Left: column * CHARACTER,
    Top: row * ROW,
    Width: (width + 1) * CHARACTER - 1,
    Height: height * ROW - 1,
    CharLeft: column,
    CharTop: row,
    CharWidth: width,
    CharHeight: height,
  };
}
