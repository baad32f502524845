// Moves values between a program and its screen's fields.
import type { Notation } from './notation.ts';
import type { Widget } from './screen.ts';
import { message, Refusal } from './text.ts';

export const missing = message('E055(00)', [
  'Fill out all required entry fields',
  'Bitte alle Mussfelder ausfüllen',
  'すべての必須入力項目に入力してください',
]);

export function output(widgets: Widget[], notation: Notation): void {
  for (const { type, props, binding } of widgets) {
    if (!binding) continue;
    const { field, values, choice = 'X' } = binding;
    const value = values[field.name] ?? '';
    const text = notation.output(field, value);
    const rightAligned = field.locked && text !== '' && (field.kind === 'amount' || field.kind === 'quantity');
    if (type === 'GuiCheckBox' || type === 'GuiRadioButton') props.Selected = value === choice;
    else if (type === 'GuiComboBox') props.Key = value || ' ';
    else if (rightAligned) props.Text = (text.endsWith('-') ? text : `${text} `).padStart(field.length);
    else if (value !== '') props.Text = text;
  }
}

function take({ type, props, binding }: Widget, notation: Notation): void {
  if (!binding) return;
  const { field, values, choice = '' } = binding;
  if (type === 'GuiCheckBox') values[field.name] = props.Selected ? 'X' : '';
  else if (type === 'GuiComboBox') values[field.name] = String(props.Key).trim();
  else if (type !== 'GuiRadioButton') values[field.name] = notation.input(field, String(props.Text), values);
  else if (props.Selected) values[field.name] = choice;
}

/** Takes all valid input. What is refused stays modified, and so is looked at again in the next step. */
export function input(widgets: Widget[], notation: Notation): Refusal | undefined {
  let first: Refusal | undefined;
  for (const widget of widgets.filter(({ props }) => props.Modified)) {
    try {
      take(widget, notation);
      widget.props.Modified = false;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      first ??= error;
    }
  }
  return first;
}

export function checkRequired(widgets: Widget[]): void {
  for (const { binding } of widgets) {
    if (!binding?.field.required || binding.field.locked || binding.values[binding.field.name]) continue;
    throw new Refusal(missing(), binding.field.name, binding.values);
  }
}
