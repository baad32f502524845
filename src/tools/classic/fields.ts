import { z } from 'zod';
import { MASK } from '../../../bridge/secrets.ts';
import { pickDate } from '../../sap/actions/calendar.ts';
import {
  applyWrites,
  askEntries,
  entriesOf,
  type FieldInput,
  Locked,
  NoEntry,
  prepareWrites,
  TooLong,
  type Write,
} from '../../sap/actions/fields.ts';
import { Batch } from '../../sap/batch.ts';
import type { Driver } from '../../sap/driver.ts';
import { type Element, isField } from '../../sap/screen/model.ts';
import { isSwitch, readTicks } from '../../sap/screen/ticks.ts';
import { classic, SoftError } from './define.ts';
import { shownText, typeOf } from './element-result.ts';
import { activeElementAt, elementAt, ofKind } from './ids.ts';

const SUCCESS = { status: 'success' };
const TICKS: Record<string, boolean> = { x: true, true: true, false: false, '': false };

const readField = classic({
  name: 'sap_read_field',
  access: 'read',
  description: "A field's value and properties.",
  input: z.strictObject({ field_id: z.string() }),
  echo: ['field_id'],
  async run({ field_id }, driver) {
    const element = await elementAt(driver, field_id);
    await readTicks(driver, [element]);
    const batch = new Batch();
    const field = batch.find(element.id);
    const [required, maxLength, numerical, highlighted] = ['Required', 'MaxLength', 'Numerical', 'Highlighted'].map(
      (member) => field.get(member),
    );
    const [left, right] = ['LeftLabel', 'RightLabel'].map((side) => field.get(side).get('Text'));
    const entry = element.kind === 'dropdown' ? field.get('Value') : undefined;
    await driver.read(batch);
    const caption = isField(element) && !isSwitch(element) ? element.label : '';
    return {
      // A dropdown's text begins with its key where the user has keys shown.
      value: entry?.optional?.text.trim() || shownText(element),
      type: typeOf(element),
      name: element.name,
      changeable: element.changeable,
      key: entry && element.key,
      selected: element.selected,
      required: required?.optional?.flag,
      max_length: maxLength?.optional?.number,
      numerical: numerical?.optional?.flag,
      highlighted: highlighted?.optional?.flag,
      left_label: left?.optional?.text.trim() || caption || undefined,
      right_label: right?.optional?.text.trim() || undefined,
    };
  },
});

const setField = classic({
  name: 'sap_set_field',
  access: 'write',
  description: 'Type into a field. Sends no Enter.',
  input: z.strictObject({ field_id: z.string(), value: z.string() }),
  echo: ['field_id'],
  async run({ field_id, value }, driver) {
    const field = await activeElementAt(driver, field_id);
    if (field.type === 'Calendar') {
      await pickDate(driver, field, value);
      return { value, ...SUCCESS };
    }
    const written = await write(driver, field, inputFor(field, value));
    return {
      value: field.secret ? MASK : value,
      ...SUCCESS,
      key: field.kind === 'dropdown' ? written.value : undefined,
    };
  },
});

const selectCheckbox = classic({
  name: 'sap_select_checkbox',
  access: 'write',
  description: 'Tick or untick a checkbox.',
  input: z.strictObject({ checkbox_id: z.string(), selected: z.boolean().default(true) }),
  echo: ['checkbox_id', 'selected'],
  async run({ checkbox_id, selected }, driver) {
    await write(driver, ofKind(await activeElementAt(driver, checkbox_id), 'checkbox'), selected);
    return SUCCESS;
  },
});

const selectRadioButton = classic({
  name: 'sap_select_radio_button',
  access: 'write',
  description: 'Select a radio button.',
  input: z.strictObject({ radio_id: z.string() }),
  echo: ['radio_id'],
  async run({ radio_id }, driver) {
    await write(driver, ofKind(await activeElementAt(driver, radio_id), 'radio'), true);
    return SUCCESS;
  },
});

const selectComboboxEntry = classic({
  name: 'sap_select_combobox_entry',
  access: 'write',
  description: 'Choose a dropdown entry.',
  input: z.strictObject({ combobox_id: z.string(), key_or_value: z.string() }),
  echo: ['combobox_id'],
  async run({ combobox_id, key_or_value }, driver) {
    const { value, shown } = await write(
      driver,
      ofKind(await activeElementAt(driver, combobox_id), 'dropdown'),
      key_or_value,
    );
    return { key: value, value: shown, ...SUCCESS };
  },
});

const getComboboxEntries = classic({
  name: 'sap_get_combobox_entries',
  access: 'read',
  description: "A dropdown's entries.",
  input: z.strictObject({ combobox_id: z.string() }),
  echo: ['combobox_id'],
  async run({ combobox_id }, driver) {
    const dropdown = ofKind(await elementAt(driver, combobox_id), 'dropdown');
    const batch = new Batch();
    const answer = askEntries(batch, dropdown);
    await driver.read(batch);
    const entries = entriesOf(answer).map(({ key, text }) => ({ key, value: text }));
    return {
      current_key: dropdown.key,
      current_value: entries.find(({ key }) => key === dropdown.key)?.value ?? shownText(dropdown),
      entry_count: entries.length,
      entries,
    };
  },
});

const readTextedit = classic({
  name: 'sap_read_textedit',
  access: 'read',
  description: 'Read a text editor. max_lines 0 is all.',
  input: z.strictObject({ textedit_id: z.string(), max_lines: z.int().default(0) }),
  echo: ['textedit_id'],
  async run({ textedit_id, max_lines }, driver) {
    const editor = ofKind(await elementAt(driver, textedit_id), 'editor');
    const text = shownText(editor);
    const all = text ? text.split('\n') : [];
    const lines = max_lines > 0 ? all.slice(0, max_lines) : all;
    return {
      line_count: lines.length,
      text: lines.join('\n'),
      changeable: editor.changeable,
      ...(lines.length < all.length && { truncated: true, total_lines: all.length }),
    };
  },
});

const setTextedit = classic({
  name: 'sap_set_textedit',
  access: 'write',
  description: "Replace a text editor's text.",
  input: z.strictObject({ textedit_id: z.string(), text: z.string() }),
  echo: ['textedit_id'],
  async run({ textedit_id, text }, driver) {
    await write(driver, await activeElementAt(driver, textedit_id), text);
    return SUCCESS;
  },
});

/** Values come as text, so a checkbox or radio button takes X, true, false or nothing. */
export function inputFor(field: Element, value: FieldInput): FieldInput {
  const word = typeof value === 'string' && isSwitch(field) ? value.trim().toLowerCase() : undefined;
  return word !== undefined && Object.hasOwn(TICKS, word) ? TICKS[word] === true : value;
}

export async function prepare(driver: Driver, field: Element, input: FieldInput): Promise<Write> {
  const [prepared] = await prepareWrites(driver, [[field, input]]);
  return prepared as Write;
}

async function write(driver: Driver, field: Element, input: FieldInput): Promise<Write> {
  const prepared = await prepare(driver, field, input).catch((error) => {
    if (error instanceof NoEntry)
      throw new SoftError(error.message, { hint: 'sap_get_combobox_entries lists them all.' });
    if (error instanceof Locked) throw new SoftError(error.message, { status: 'rejected' });
    if (!(error instanceof TooLong)) throw error;
    const value_length = field.secret ? undefined : error.length;
    throw new SoftError(error.message, { status: 'rejected', max_length: error.maxLength, value_length });
  });
  await applyWrites(driver, [prepared]);
  return prepared;
}

export const FIELDS = [
  readField,
  setField,
  selectCheckbox,
  selectRadioButton,
  selectComboboxEntry,
  getComboboxEntries,
  readTextedit,
  setTextedit,
];
