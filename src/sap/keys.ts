import { SapError } from './errors.ts';

const functionKeys = (prefix: string, first: number): [string, number][] =>
  Array.from({ length: 12 }, (_, index) => [`${prefix}F${index + 1}`, first + index]);

const NAMES: [string, number][] = [
  ['Enter', 0],
  ...functionKeys('', 1),
  ...functionKeys('Shift+', 13),
  ...functionKeys('Ctrl+', 25),
  ...functionKeys('Ctrl+Shift+', 37),
  ...['E', 'F', '/', '\\', 'N', 'O', 'X', 'C', 'V', 'Z'].map((key, index): [string, number] => [
    `Ctrl+${key}`,
    70 + index,
  ]),
  ['Ctrl+PageUp', 80],
  ['PageUp', 81],
  ['PageDown', 82],
  ['Ctrl+PageDown', 83],
  ['Ctrl+G', 84],
  ['Ctrl+R', 85],
  ['Ctrl+P', 86],
];

const ALIASES = {
  Back: 3,
  Refresh: 5,
  Execute: 8,
  Save: 11,
  'Ctrl+S': 11,
  Cancel: 12,
  Esc: 12,
  Escape: 12,
  Exit: 15,
  'Ctrl+Shift+0': 22,
};

const spelling = (name: string): string => name.toLowerCase().replaceAll(' ', '').replace('shift+ctrl', 'ctrl+shift');
const BY_NAME = new Map([...NAMES, ...Object.entries(ALIASES)].map(([name, vkey]) => [spelling(name), vkey]));
const BY_NUMBER = new Map(NAMES.map(([name, vkey]) => [vkey, name]));

export const VIRTUAL_KEYS = [...BY_NUMBER.keys()];

export function virtualKey(name: string): number {
  const vkey = BY_NAME.get(spelling(name));
  if (vkey !== undefined) return vkey;
  throw new SapError(
    `${JSON.stringify(name)} is not a key. Use Enter, F1 to F12 alone or with Shift+, Ctrl+ or Ctrl+Shift+, PageUp, PageDown, Back, Execute, Save, Cancel or Exit.`,
  );
}

export function keyName(vkey: number): string {
  return BY_NUMBER.get(vkey) ?? `key ${vkey}`;
}

/** The key that a toolbar button sends. */
export function keyOfButton(id: string): number | undefined {
  const vkey = Number(/^wnd\[\d+\]\/tbar\[\d+\]\/btn\[(\d+)\]$/.exec(id)?.[1]);
  return BY_NUMBER.has(vkey) ? vkey : undefined;
}
