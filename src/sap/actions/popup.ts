import { Key } from '../../guard/standard.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import type { Element } from '../screen/model.ts';
import { confirmButton, isCancel, type Popup, saysCancel } from '../screen/popup.ts';
import { plain } from '../screen/targets.ts';
import { saysSave } from '../../guard/words.ts';
import { actionOfKey, actionOfPress, click, isKeyActive, sendKey } from './press.ts';

/** A popup's button, or a virtual key. */
export type Answer = Element | number;

export function confirmation(popup: Popup): Answer {
  const button = confirmButton(popup);
  if (button) return button;
  // Enter presses the default button, whichever that is.
  if (popup.readable && ![popup.title, ...popup.texts].some(saysSave)) return Key.enter;
  throw new SapError(`No button confirms, and Enter is not sent, since this popup may save. ${listed(popup.buttons)}`);
}

/** Never No. What is Cancel in every language comes before a button that only says so. */
export async function cancellation(driver: Driver, { buttons }: Popup): Promise<Answer> {
  const answer =
    buttons.find(isCancel) ?? ((await isKeyActive(driver, Key.cancel)) ? Key.cancel : buttons.find(saysCancel));
  if (answer !== undefined) return answer;
  throw new SapError(`This popup has no Cancel button, and F12 is not active. ${listed(buttons)}`);
}

/** The button with this text or tooltip, or else the only one that contains it. */
export function buttonSaying({ buttons }: Popup, wanted: string): Element {
  const saying = (test: (said: string) => boolean): Element[] =>
    buttons.filter(({ text, tooltip }) => [text, tooltip].map(plain).some(test));
  const tiers = [
    buttons.filter(({ text }) => plain(text) === plain(wanted)),
    saying((said) => said === plain(wanted)),
    saying((said) => said.includes(plain(wanted))),
  ];
  const [button, ...others] = tiers.find(({ length }) => length > 0) ?? [];
  if (button && others.length === 0) return button;
  throw new SapError(
    `${button ? 'Several buttons match' : 'No button matches'} ${JSON.stringify(wanted)}. ${listed(button ? [button, ...others] : buttons)}`,
  );
}

export function mayCommit(driver: Driver, answer: Answer): boolean {
  return (
    driver.judge(typeof answer === 'number' ? actionOfKey(driver, answer) : actionOfPress(answer)).class === 'commit'
  );
}

export function give(driver: Driver, answer: Answer): Promise<void> {
  return typeof answer === 'number' ? sendKey(driver, answer) : click(driver, answer);
}

function listed(buttons: Element[]): string {
  return `Buttons: ${buttons.map(({ label, name }) => JSON.stringify(label || name)).join(', ') || 'none'}.`;
}
