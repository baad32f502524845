// The elements of a dynpro.
import { type Field, fieldGeometry, type Position, type Values, type Widget } from '../server/screen.ts';
import type { Text } from '../server/text.ts';

const LABEL_WIDTH = 20;

export function label(name: string, text: Text, row: number, column: number, width = 40): Widget {
  const props = { Name: name.replace(/\[.*/, ''), Text: text, Changeable: false };
  return { type: 'GuiLabel', id: `lbl${name}`, props: { ...props, ...fieldGeometry({ row, column }, width) } };
}

/** Text in a read-only field, which is what many captions really are. */
export function caption(name: string, text: Text, row: number, column: number, width = LABEL_WIDTH): Widget {
  return { ...label(name, text, row, column, width), type: 'GuiTextField', id: `txt${name}` };
}

function typeOf({ kind, entries, help }: Field): [type: string, prefix: string] {
  if (kind === 'check') return ['GuiCheckBox', 'chk'];
  if (kind === 'password') return ['GuiPasswordField', 'pwd'];
  if (kind === 'button') return ['GuiButton', 'btn'];
  if (entries) return ['GuiComboBox', 'cmb'];
  return help ? ['GuiCTextField', 'ctxt'] : ['GuiTextField', 'txt'];
}

/** The field alone, without a label. */
export function input(field: Field, values: Values, at: Position, width = Math.min(field.length, 60)): Widget {
  const [type, prefix] = typeOf(field);
  const props = {
    Name: field.name,
    Text: '',
    DefaultTooltip: field.description ?? field.label,
    Changeable: !field.locked,
    MaxLength: field.length,
    Required: field.required === true,
    Numerical: field.kind === 'amount' || field.kind === 'quantity',
    ...fieldGeometry(at, width),
  };
  return { type, id: prefix + field.name, props, binding: { field, values }, entries: field.entries };
}

export function checkbox(field: Field, values: Values, at: Position): Widget {
  const widget = input(field, values, at, 30);
  widget.props.Text = field.label;
  return widget;
}

export function labelled(field: Field, values: Values, row: number, column = 1, width = LABEL_WIDTH): Widget[] {
  if (field.kind === 'check') return [checkbox(field, values, { row, column })];
  return [
    label(field.name, field.label, row, column, width),
    input(field, values, { row, column: column + width + 1 }),
  ];
}

/** One field a row. */
export function form(fields: Field[], values: Values, firstRow = 0, column = 1, width = LABEL_WIDTH): Widget[] {
  return fields.flatMap((field, index) => labelled(field, values, firstRow + index, column, width));
}

export function locked(fields: Field[], lock = true): Field[] {
  return lock ? fields.map((field) => ({ ...field, locked: true })) : fields;
}

/** One radio button a row. `values[group]` holds the name of the selected one. */
export function radios(group: string, choices: Record<string, Text>, values: Values, at: Position): Widget[] {
  const field: Field = { name: group, label: '', length: 1 };
  return Object.entries(choices).map(([name, text], index) => ({
    type: 'GuiRadioButton',
    id: `rad${name}`,
    props: {
      Name: name.replace(/\[.*/, ''),
      Text: text,
      Changeable: true,
      ...fieldGeometry({ row: at.row + index, column: at.column }, 60),
    },
    binding: { field, values, choice: name },
  }));
}

export interface Button extends Position {
  name: string;
  text?: Text;
  tooltip?: Text;
  icon?: string;
  width?: number;
  run?: () => void;
}

export function button({ name, text = '', tooltip = text, icon, width = text ? 14 : 2, run, ...at }: Button): Widget {
  const props = { Name: name, Text: text, Tooltip: tooltip, IconName: icon, Changeable: run !== undefined };
  return { type: 'GuiButton', id: `btn${name}`, props: { ...props, ...fieldGeometry(at, width) }, run };
}
