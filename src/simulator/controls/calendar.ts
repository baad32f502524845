import { invalid } from '../automation/errors.ts';
import { action, constants, type Members, writable } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import { addDays, TODAY } from '../server/notation.ts';
import { Control } from './control.ts';

const packed = (date: string): string => date.replaceAll('-', '');

function unpacked(text: string): string {
  const date = text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  return date !== text && !Number.isNaN(Date.parse(date)) && addDays(date, 0) === date ? date : invalid();
}

export class Calendar extends Control {
  readonly subType = 'Calendar';
  readonly progId = 'SAPGUI.CalendarCtrl.1';
  readonly members = members;

  constructor(
    dialog: Dialog,
    public focus: string,
    readonly choose: (date: string) => void,
  ) {
    super(dialog);
  }

  select(from: string): void {
    const date = unpacked(from);
    this.send(() => this.choose(date));
  }

  picture(): string[][] {
    const monday = addDays(this.focus, -((new Date(this.focus).getUTCDay() + 6) % 7));
    const week = (offset: number): string[] =>
      Array.from({ length: 7 }, (_, day) => addDays(monday, offset * 7 + day).slice(8));
    return [[this.focus.slice(0, 7)], ...[-1, 0, 1, 2, 3].map(week)];
  }
}

const focusDate = writable(
  's',
  ({ focus }: Calendar) => packed(focus),
  (self, date) => (self.focus = unpacked(date)),
);

const members: Members<Calendar> = {
  ...constants({ Today: packed(TODAY) }),
  FocusDate: focusDate,
  FirstVisibleDate: focusDate,
  SelectionInterval: writable(
    's',
    ({ focus }) => `${packed(focus)},${packed(focus)}`,
    (self, interval) => self.select(interval.split(',')[0] ?? ''),
  ),
  SelectRange: action('ss', (self, from) => self.select(from)),
};
