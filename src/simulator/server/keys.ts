import { fill, type Text } from './text.ts';

export const Key = {
  enter: 0,
  help: 1,
  choose: 2,
  back: 3,
  valueHelp: 4,
  execute: 8,
  save: 11,
  cancel: 12,
  exit: 15,
  firstPage: 80,
  previousPage: 81,
  nextPage: 82,
  lastPage: 83,
} as const;

const ctrl = (key: Text): Text => fill(['Ctrl+&1', 'Strg+&1', 'Ctrl+&1'], key);
const shift = (key: Text): Text => fill(['Shift+&1', 'Umsch+&1', 'Shift+&1'], key);
const PAGE_UP: Text = ['Page Up', 'Bild auf', 'Page Up'];
const PAGE_DOWN: Text = ['Page Down', 'Bild ab', 'Page Down'];
const FROM_70 = [...'EF/\\NOXCVZ'.split('').map(ctrl), ctrl(PAGE_UP), PAGE_UP, PAGE_DOWN, ctrl(PAGE_DOWN)];
const FROM_84 = ['G', 'R', 'P'].map(ctrl);

export function keyName(key: number): Text | undefined {
  if (key === Key.enter) return 'Enter';
  if (key === Key.save) return ctrl('S');
  if (key === 22) return ctrl(shift('0'));
  if (key < 0 || key > 48) return FROM_70[key - 70] ?? FROM_84[key - 84];
  const plain = `F${((key - 1) % 12) + 1}`;
  return [plain, shift(plain), ctrl(plain), ctrl(shift(plain))][Math.floor((key - 1) / 12)];
}
