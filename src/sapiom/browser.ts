import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import open from 'open';
import { parseArgsStringToArgv } from 'string-argv';

/** With the command in BROWSER, else the default browser, and never through a shell. A failure is ignored. */
export async function openInBrowser(url: string): Promise<void> {
  const browser = process.env.BROWSER?.trim();
  try {
    (browser ? launch(browser, url) : await open(url)).on('error', () => {}).unref();
  } catch {
    // The caller shows the URL too.
  }
}

function launch(browser: string, url: string): ReturnType<typeof spawn> {
  const [command = '', ...args] = existsSync(browser) ? [browser] : parseArgsStringToArgv(browser);
  const withUrl = browser.includes('%s') ? args.map((arg) => arg.replaceAll('%s', () => url)) : [...args, url];
  return spawn(command, withUrl, { stdio: 'ignore', detached: true });
}
