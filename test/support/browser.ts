import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

function chromiumPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Why tests that need a browser cannot run here. */
export function chromiumMissing(): string | undefined {
  return chromiumPath() ? undefined : 'Chromium is not on the PATH';
}

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu', '--disable-quic'] });
}

/** An empty page in a headless Chromium that closes with the test, with what its frames requested and got wrong. */
export async function openPage(viewport = { width: 760, height: 900 }) {
  // The global setup imports this file too, and vitest cannot be loaded there.
  const [browser, { onTestFinished }] = await Promise.all([launchChromium(), import('vitest')]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const requests: string[] = [];
  const errors: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return { page, requests, errors };
}
