import { z } from 'zod';
import { Key } from '../../guard/standard.ts';
import { shownValue } from '../../sap/actions/fields.ts';
import { type Answer, buttonSaying, cancellation, confirmation, give, mayCommit } from '../../sap/actions/popup.ts';
import type { Driver } from '../../sap/driver.ts';
import { keyName } from '../../sap/keys.ts';
import { fingerprintOf } from '../../sap/screen/model.ts';
import { declines, type Popup, readPopup } from '../../sap/screen/popup.ts';
import { classic, declinable, type Result, soften } from './define.ts';
import { popupResult, prefilled, safeAction } from './popup-result.ts';
import { screenResult } from './screen.ts';

const DONE = { confirm: 'confirmed', cancel: 'canceled', press: 'pressed' };
/** What no longer applies once a popup has been answered. */
const OFFERS = [
  'buttons',
  'interactive_elements',
  'has_inputs',
  'recommended_action',
  'safe_auto_action',
  'prefilled_inputs',
  'notice',
];

const getPopupWindow = classic({
  name: 'sap_get_popup_window',
  access: 'read',
  description: "The top popup's texts, buttons and inputs.",
  input: z.strictObject({}),
  async run(_, driver) {
    const popup = readPopup(driver);
    return popup ? popupResult(driver, popup) : { popup_exists: false };
  },
});

const handlePopup = classic({
  name: 'sap_handle_popup',
  access: 'write',
  description: 'Answer the top popup. auto only dismisses plain information.',
  input: z
    .strictObject({
      action: z.enum(['read', 'confirm', 'cancel', 'press', 'auto']).default('read'),
      button_text: z.string().default(''),
    })
    .refine(({ action, button_text }) => action !== 'press' || button_text.trim(), '"press" needs button_text'),
  async run({ action: requested, button_text }, driver) {
    const popup = readPopup(driver);
    if (!popup) return { popup_exists: false, action: 'none' };
    const seen = { ...(await popupResult(driver, popup)), action_requested: requested };
    try {
      const action = requested === 'auto' ? await harmlessAction(driver, popup) : requested;
      const shown = { ...seen, auto_decision: requested === 'auto' ? action : undefined };
      if (action === 'read') return { ...shown, action };
      const answer = action === 'press' ? buttonSaying(popup, button_text) : await answerFor(driver, popup, action);
      const kept = Object.entries(shown).filter(([key]) => !OFFERS.includes(key));
      return { ...Object.fromEntries(kept), action: DONE[action], ...(await respond(driver, popup, answer)) };
    } catch (error) {
      return { ...seen, action: 'error', ...soften(error) };
    }
  },
});

async function answerFor(driver: Driver, popup: Popup, action: 'confirm' | 'cancel'): Promise<Answer> {
  return action === 'confirm' ? confirmation(popup) : cancellation(driver, popup);
}

async function harmlessAction(driver: Driver, popup: Popup): Promise<'confirm' | 'cancel' | 'read'> {
  const safe = safeAction(popup);
  return safe && !mayCommit(driver, await answerFor(driver, popup, safe)) ? safe : 'read';
}

async function respond(driver: Driver, popup: Popup, answer: Answer): Promise<Result> {
  const before = driver.screen;
  const isKey = typeof answer === 'number';
  const button = isKey ? `${keyName(answer)} (fallback)` : answer.label || answer.name;
  const accepted = (isKey ? answer === Key.cancel : declines(answer)) ? [] : prefilled(popup);
  await declinable({ action: 'none', button }, () => give(driver, answer));

  const after = readPopup(driver);
  const { popup: _digest, ...screen } = await screenResult(driver);
  const hadNoEffect = isKey && fingerprintOf(driver.screen) === fingerprintOf(before);
  return {
    button_pressed: button,
    inputs:
      accepted.length > 0 ? Object.fromEntries(accepted.map((input) => [input.name, shownValue(input)])) : undefined,
    screen,
    popup_closed:
      driver.screen.level < before.level || (driver.screen.level === before.level && after?.title !== popup.title),
    popup_after: after && (await popupResult(driver, after)),
    ...(hadNoEffect && { action: 'no_effect', note: 'The same popup is still open. Press one of its buttons.' }),
  };
}

export const POPUPS = [getPopupWindow, handlePopup];
