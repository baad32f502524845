import { z } from 'zod';
import { MASK } from '../../../bridge/secrets.ts';
import { pickDate } from '../../sap/actions/calendar.ts';
import {
  applyWrites,
  type FieldInput,
  Locked,
  NoEntry,
  prepareWrites,
  TooLong,
  type Write,
} from '../../sap/actions/fields.ts';
import type { Driver } from '../../sap/driver.ts';
import { type Element, isSwitch } from '../../sap/screen/model.ts';
import { classic, SoftError } from './define.ts';
import { activeElementAt, ofKind } from './ids.ts';

const SUCCESS = { status: 'success' };
const TICKS: Record<string, boolean> = { x: true, true: true, false: false, '': false };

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

export const FIELD_WRITING = [setField, selectCheckbox, selectRadioButton, selectComboboxEntry, setTextedit];
