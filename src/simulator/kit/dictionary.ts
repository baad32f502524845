// Data elements: the label, length and help that fields of the same meaning share.
import type { Entry, Field } from '../server/screen.ts';
import type { Text } from '../server/text.ts';
import { calendar, hitList, timePicker } from './value-help.ts';

export function code(name: string, label: Text, length: number, rest: Partial<Field> = {}): Field {
  return { name, label, length, ...rest };
}

export function text(name: string, label: Text, length: number, rest: Partial<Field> = {}): Field {
  return { name, label, length, kind: 'text', ...rest };
}

export function tick(name: string, label: Text, rest: Partial<Field> = {}): Field {
  return { name, label, length: 1, kind: 'check', ...rest };
}

export function date(name: string, label: Text, rest: Partial<Field> = {}): Field {
  return { name, label, length: 10, kind: 'date', help: calendar, ...rest };
}

export function time(name: string, label: Text, rest: Partial<Field> = {}): Field {
  return { name, label, length: 8, kind: 'time', help: timePicker, ...rest };
}

export function amount(name: string, label: Text, rest: Partial<Field> = {}): Field {
  return { name, label, length: 16, kind: 'amount', ...rest };
}

export function quantity(name: string, label: Text, rest: Partial<Field> = {}): Field {
  return { name, label, length: 17, kind: 'quantity', ...rest };
}

export function dropdown(name: string, label: Text, entries: readonly Entry[], rest: Partial<Field> = {}): Field {
  return { name, label, length: 22, entries, ...rest };
}

/** A code whose F4 lists the entries of its check table. */
export function checked(
  name: string,
  label: Text,
  length: number,
  entries: readonly Entry[],
  rest: Partial<Field> = {},
): Field {
  return { name, label, length, help: hitList(label, entries), ...rest };
}
