import { z } from 'zod';
import { askEntries, entriesOf } from '../../sap/actions/fields.ts';
import { Batch } from '../../sap/batch.ts';
import { isField, isSwitch } from '../../sap/screen/model.ts';
import { readTicks } from '../../sap/screen/ticks.ts';
import { classic } from './define.ts';
import { shownText, typeOf } from './element-result.ts';
import { elementAt, ofKind } from './ids.ts';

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

export const FIELD_READING = [readField, getComboboxEntries, readTextedit];
