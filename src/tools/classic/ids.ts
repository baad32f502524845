import type { Driver } from '../../sap/driver.ts';
import { SapError } from '../../sap/errors.ts';
import { shortId } from '../../sap/screen/elements.ts';
import type { Element, Kind, Screen } from '../../sap/screen/model.ts';

const SEGMENT = String.raw`/[^\s/[\]]*(\[[\w,]*\])*`;
const ID = new RegExp(String.raw`^wnd\[\d+\](/(usr|mbar|sbar|titl|tbar\[\d+\]|shellcont(\[\d+\])?)(${SEGMENT})*)?$`);

/** From `wnd[n]` on. A bare window passes only where `orWindow` says so. */
export function checkedId(given: string, orWindow = false): string {
  const id = shortId(given.trim());
  if (id.length < 2000 && ID.test(id) && (orWindow || id.includes('/'))) return id;
  throw new SapError(`${JSON.stringify(given)} is not a valid element ID. IDs look like wnd[0]/usr/ctxtRMMG1-MATNR.`);
}

/** The element with this ID, in the active window or in one behind it. */
export async function elementAt(driver: Driver, given: string, orWindow = false): Promise<Element> {
  const id = checkedId(given, orWindow);
  const window = await driver.window(id.split('/', 1)[0] ?? '');
  const element = window?.byId.get(id);
  if (element) return element;
  throw new SapError(
    `The element ${id} was not found on this screen. Use sap_get_screen_elements to see what is there.`,
  );
}

/** For an action, which can only go to the window in front. */
export async function activeElementAt(driver: Driver, given: string): Promise<Element> {
  const element = await elementAt(driver, given);
  const { byId, window, title } = driver.screen;
  if (byId.has(element.id)) return element;
  throw new SapError(`${element.id} is behind the popup ${window.id}, ${JSON.stringify(title)}. Answer that first.`);
}

export async function windowAt(driver: Driver, given: string): Promise<Screen> {
  const id = checkedId(given, true);
  if (id.includes('/')) throw new SapError(`${id} is not a window. Give wnd[0], or wnd[1] and up for a popup.`);
  const window = await driver.window(id);
  if (window) return window;
  throw new SapError(`The window ${id} is not open.`);
}

export function ofKind(element: Element, kind: Kind): Element {
  if (element.kind === kind) return element;
  throw new SapError(`${element.id} is a ${element.type}, but this tool is for ${kind} elements.`);
}
