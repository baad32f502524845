import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { type Element, isHtmlViewer, type Screen } from './model.ts';

export interface Page {
  browser: 'Internet Explorer' | 'Edge';
  /** Absent where the page is out of reach, as it always is under Edge. */
  text?: string;
  url?: string;
}

/** A popup's pages are part of what it says, so they are read with the screen. */
export async function readPopupPages(driver: Pick<Driver, 'read'>, { level, elements }: Screen): Promise<void> {
  for (const viewer of level > 0 ? elements.filter(isHtmlViewer) : [])
    viewer.page = (await readPage(driver, viewer)).text;
}

export async function readPage(driver: Pick<Driver, 'read'>, { id }: Element): Promise<Page> {
  const first = new Batch();
  const type = first.find(id).get('GetBrowserControlType');
  await driver.read(first);
  // Releases that cannot tell have Internet Explorer only.
  if (type.optional?.number === 1) return { browser: 'Edge' };
  const second = new Batch();
  const browser = second.find(id).get('BrowserHandle');
  const [url, text] = [browser.get('LocationURL'), browser.get('Document').get('body').get('innerText')];
  await driver.read(second);
  return {
    browser: 'Internet Explorer',
    text: text.optional?.text.replace(/\r\n?/g, '\n').trim(),
    url: url.optional?.text,
  };
}
