// What a popup says and offers.
import { isCancelButton, isNoButton, Key } from '../../guard/standard.ts';
import { isLeave, isNo } from '../../guard/words.ts';
import type { Driver } from '../driver.ts';
import { keyOfButton } from '../keys.ts';
import { type Element, isField, isHtmlViewer, type Message } from './model.ts';

const PAGE_TEXT_KEPT = 1000;
const AGREES = /\b(ok|yes|continue|confirm|execute|save)\b/i;
/** The whole label, since "Cancel Document" and "Close Period" are no way out. */
const CLOSES = /^(abort|close)$/i;
const DIALS = ['SHOUR', 'SMINUTE', 'SSECOND'];

export interface Popup {
  window: Element;
  title: string;
  /** Its own, never that of the window behind it. */
  message?: Message;
  isMessageDialog: boolean;
  texts: string[];
  /** False where some of its text is in an HTML viewer that is out of reach. */
  readable: boolean;
  /** Those of the user area first. */
  buttons: Element[];
  inputs: Element[];
  list?: Element;
  calendar?: Element;
  /** Hour, minute and second of a time picker. */
  dials?: Element[];
}

export function readPopup(driver: Driver): Popup | undefined {
  const { level, window, title, message, elements, byId } = driver.screen;
  if (level === 0) return undefined;
  const body = [...byId.values()].filter(
    ({ id, parent }) => id.startsWith(`${window.id}/usr/`) && parent?.kind !== 'list',
  );
  const pages = elements.filter(isHtmlViewer).map(({ page = '' }) => page);
  const isMessageDialog = body.some(({ name }) => /^MESSTXT\d/.test(name));
  const dials = DIALS.flatMap(
    (dial) => body.find(({ name, kind }) => kind === 'dropdown' && name === `SHL3_TIME-${dial}`) ?? [],
  );
  const buttons = elements.filter(({ kind, changeable }) => kind === 'button' && changeable);
  return {
    window,
    title,
    message: isMessageDialog || byId.get(`${window.id}/sbar`)?.text.trim() ? message : undefined,
    isMessageDialog,
    texts: [
      ...body.filter(isText).map(({ text }) => text.trim()),
      ...pages.map((text) => text.slice(0, PAGE_TEXT_KEPT)),
    ].filter(Boolean),
    readable: pages.every(Boolean),
    buttons: buttons.toSorted((a, b) => Number(body.includes(b)) - Number(body.includes(a))),
    inputs: body.filter((element) => isField(element) && !isText(element)),
    list: elements.find(({ kind }) => kind === 'list'),
    calendar: elements.find(({ type }) => type === 'Calendar'),
    dials: dials.length === DIALS.length ? dials : undefined,
  };
}

/** The button that goes on. In a language without known words it is Enter's, or the one before No. */
export function confirmButton({ buttons }: Popup): Element | undefined {
  const no = buttons.findIndex(({ name, label }) => isNoButton(name) && isNo(label));
  return (
    buttons[no - 1] ??
    buttons.find(
      (button) =>
        !declines(button) && (keyOfButton(button.id) === Key.enter || AGREES.test(`${button.text} ${button.tooltip}`)),
    )
  );
}

/** Cancel by its key or name, which hold in every language. */
export function isCancel({ id, name }: Element): boolean {
  return keyOfButton(id) === Key.cancel || isCancelButton(name);
}

export function saysCancel({ label }: Element): boolean {
  return isLeave(label) || CLOSES.test(label);
}

/** Cancel, No, and such as "Do not save". */
export function declines(button: Element): boolean {
  return (
    isCancel(button) || saysCancel(button) || isNo(button.label) || /\b(no|not|don't|without)\b/i.test(button.label)
  );
}

function isText({ kind, changeable, secret }: Element): boolean {
  return (
    kind === 'text' || kind === 'caption' || kind === 'description' || (kind === 'field' && !changeable && !secret)
  );
}
