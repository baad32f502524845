import { Batch } from '../../sap/batch.ts';
import { shownTitle } from '../../sap/desktop.ts';
import type { Driver } from '../../sap/driver.ts';
import { shortId } from '../../sap/screen/elements.ts';
import type { Screen } from '../../sap/screen/model.ts';
import { readPopup } from '../../sap/screen/popup.ts';
import type { Result } from './define.ts';
import { unlessEmpty } from './element-result.ts';
import { popupDigest } from './popup-result.ts';

const MOST_BUTTONS = 15;
const SUBSCREEN = /:([^:]+:\d{4})$/;

/** The `screen` object of classic results. */
export async function screenResult(driver: Driver): Promise<Result> {
  const { screen, session } = driver;
  const { message } = screen;
  const batch = new Batch();
  const cursor = batch.root.get('ActiveWindow').get('SystemFocus').get('Id');
  const sessionCount = batch.root.get('Parent').get('Children').get('Count');
  const ownBar = screen.byId.get(`${screen.window.id}/sbar`);
  const bar = message?.code ? batch.find(ownBar?.text.trim() ? ownBar.id : 'wnd[0]/sbar') : undefined;
  const [longText, asPopup] = [bar?.get('MessageHasLongText'), bar?.get('MessageAsPopup')];
  await driver.read(batch);

  const newcomers = sessionCount.optional ? await session.siblings.newcomers(sessionCount.number) : [];
  const popup = readPopup(driver);
  const [message_id = '', message_number = ''] = message?.code.split(' ') ?? [];
  return {
    active_window: screen.window.id,
    transaction: screen.transaction,
    program: screen.program,
    screen_number: screen.number,
    title: screen.title,
    message: message?.text ?? '',
    message_type: message?.type ?? '',
    message_id,
    message_number,
    // It is -1 where there is no message.
    message_has_long_text: longText?.optional?.number === 1 || undefined,
    message_as_popup: asPopup?.optional?.flag || undefined,
    subscreens: unlessEmpty(subscreensOf(screen)),
    cursor: shortId(cursor.optional?.text ?? '') || undefined,
    buttons: buttonsOf(screen),
    popup: popup && (await popupDigest(driver, popup)),
    new_sessions: unlessEmpty(
      newcomers.map(({ id, info }) => ({
        session_id: id,
        transaction: info.transaction,
        title: shownTitle(info, driver.policy),
      })),
    ),
  };
}

function subscreensOf({ elements }: Screen): string[] {
  return [...new Set(elements.flatMap(({ id, kind }) => (kind === 'frame' && SUBSCREEN.exec(id)?.[1]) || []))];
}

function buttonsOf({ elements }: Screen): Result | undefined {
  const buttons = elements.filter(
    ({ id, kind, text }) => kind === 'button' && id.startsWith('wnd[0]/usr/') && text.trim(),
  );
  if (buttons.length === 0 || buttons.length > MOST_BUTTONS) return undefined;
  return Object.fromEntries(buttons.map(({ id, text }) => [id, text.trim()]));
}
