import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import open from 'open';
import { parseArgsStringToArgv } from 'string-argv';

/**
 * With the command in BROWSER, else the default browser, and never through a shell. `none` opens nothing.
 * Gives whether the command succeeded, which for a browser that was not running yet is known only when it ends.
 */
export async function openInBrowser(url: string): Promise<boolean> {
  const browser = process.env.BROWSER?.trim();
  if (browser === 'none') return false;
  try {
    const child = browser ? launch(browser, url) : await open(url);
    child.unref();
    if (child.exitCode === null) await once(child, 'exit');
    return child.exitCode === 0;
  } catch {
    return false;
  }
}

function launch(browser: string, url: string): ReturnType<typeof spawn> {
  const [command = '', ...args] = existsSync(browser) ? [browser] : parseArgsStringToArgv(browser);
  const withUrl = browser.includes('%s') ? args.map((arg) => arg.replaceAll('%s', () => url)) : [...args, url];
  return spawn(command, withUrl, { stdio: 'ignore', detached: true });
}
