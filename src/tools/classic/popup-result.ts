// The popup object of classic results.
import { shownValue } from '../../sap/actions/fields.ts';
import { Batch } from '../../sap/batch.ts';
import type { Driver } from '../../sap/driver.ts';
import { type Element, fieldValue, isSwitch } from '../../sap/screen/model.ts';
import { confirmButton, declines, type Popup } from '../../sap/screen/popup.ts';
import { readTicks } from '../../sap/screen/ticks.ts';
import type { Result } from './define.ts';
import { elementResult, listSize, unlessEmpty } from './element-result.ts';

const TEXTS_IN_DIGEST = 6;
const TEXT_IN_DIGEST = 200;

const SAYS_ERROR = /error|failed|can ?not|not possible|not found|does not exist|required|invalid/;
const ASKS_FOR_INPUT = /enter|select|choose|specify|values|parameters|selection|organization|warehouse|plant/;
const ASKS = /do you want|are you sure|save changes|discard|overwrite|delete|confirm|continue\?|proceed/;
const INFORMS = /info|success|completed|saved|created|displayed/;

export async function popupResult(driver: Driver, popup: Popup): Promise<Result> {
  const safe = safeAction(popup);
  return {
    popup_exists: true,
    window_id: popup.window.id,
    title: popup.title,
    message: popup.message?.text,
    message_type: popup.message?.type,
    message_popup: popup.isMessageDialog || undefined,
    ...(await essentials(driver, popup)),
    texts: unlessEmpty(popup.texts),
    buttons: unlessEmpty(popup.buttons.map(({ id, text, tooltip }) => ({ id, text: text.trim(), tooltip }))),
    interactive_elements: unlessEmpty(popup.inputs.map(elementResult)),
    has_inputs: hasInputs(popup),
    recommended_action: safe ?? 'read',
    safe_auto_action: safe,
  };
}

export async function popupDigest(driver: Driver, popup: Popup): Promise<Result> {
  return {
    ...(await essentials(driver, popup)),
    texts: unlessEmpty(popup.texts.slice(0, TEXTS_IN_DIGEST).map((text) => text.slice(0, TEXT_IN_DIGEST))),
    buttons: unlessEmpty(popup.buttons.map(({ label }) => label).filter(Boolean)),
  };
}

/** The only answer that a popup which merely informs can be given. */
export function safeAction(popup: Popup): 'confirm' | 'cancel' | undefined {
  const [confirms, cancels] = [confirmButton(popup) !== undefined, popup.buttons.some(declines)];
  if (classify(popup) !== 'information' || confirms === cancels) return undefined;
  return confirms ? 'confirm' : 'cancel';
}

/** The inputs that confirming would accept. */
export function prefilled({ inputs }: Popup): Element[] {
  return inputs.filter((input) => input.changeable && fieldValue(input));
}

async function essentials(driver: Driver, popup: Popup): Promise<Result> {
  const { list, calendar, dials, readable } = popup;
  await readTicks(driver, popup.inputs);
  const filled = dials ? [] : prefilled(popup);
  return {
    classification: classify(popup),
    list: list && {
      ...listSize(list),
      hint: `Read it with sap_read_list on ${popup.window.id}, with_ids. To choose a line, sap_set_focus on it and send Enter.`,
    },
    calendar: calendar && {
      id: calendar.id,
      focus_date: await focusDate(driver, calendar),
      hint: 'To choose a date, sap_set_field on this ID with YYYYMMDD.',
    },
    time_picker: dials && {
      hour_id: dials[0]?.id,
      minute_id: dials[1]?.id,
      second_id: dials[2]?.id,
      shown: dials.map(fieldValue).join(':'),
      hint: 'Set the dropdowns, then confirm.',
    },
    prefilled_inputs: unlessEmpty(filled.map(inputResult)),
    notice: filled.length > 0 ? 'Confirming accepts the prefilled inputs. Check them first.' : undefined,
    ...(!readable && {
      question_readable: false,
      question_note: 'Its text cannot be read by script. Use sap_screenshot before answering.',
    }),
  };
}

function inputResult(input: Element): Result {
  const { id, name, text } = input;
  return isSwitch(input) ? { id, name, text: text.trim(), selected: true } : { id, name, value: shownValue(input) };
}

async function focusDate(driver: Driver, { id }: Element): Promise<string | undefined> {
  const batch = new Batch();
  const date = batch.find(id).get('FocusDate');
  await driver.read(batch);
  return date.optional?.text;
}

function hasInputs({ inputs }: Popup): boolean {
  return inputs.some(({ changeable }) => changeable);
}

function classify(popup: Popup): string {
  const { title, message, texts, buttons } = popup;
  const words = [title, message?.text, ...texts].join(' ').toLowerCase();
  const type = message?.type;
  const kindsOfButton = Number(confirmButton(popup) !== undefined) + Number(buttons.some(declines));
  if (type === 'E' || type === 'A' || SAYS_ERROR.test(words)) return 'error';
  if (type === 'W' || words.includes('warning')) return 'warning';
  if (popup.list) return 'list';
  if (popup.calendar) return 'date_picker';
  if (popup.dials) return 'time_picker';
  if (!popup.readable && buttons.length > 1 && !hasInputs(popup)) return 'confirmation';
  if (hasInputs(popup) || ASKS_FOR_INPUT.test(words)) return 'input_required';
  if (ASKS.test(words) || (words.includes('?') && kindsOfButton > 0) || kindsOfButton === 2) return 'confirmation';
  return type === 'S' || type === 'I' || INFORMS.test(words) || kindsOfButton === 1 ? 'information' : 'unknown';
}
