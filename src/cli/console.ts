import { Console } from '../console/console.ts';
import type { AuditLog } from '../work/audit.ts';
import type { Flags } from './flags.ts';

/** Some clients first start a server only to probe it, and that one must not leave a dead page. */
const OPEN_AFTER_MS = 1500;

const openBrowser = async (url: string): Promise<boolean> => (await import('../sapiom/browser.ts')).openInBrowser(url);

/** The console as the flags want it. Nothing listens until it is opened. */
export function startConsole(flags: Flags, audit: AuditLog, warn: (problem: string) => void): Console {
  const started = new Console({
    openBrowser: flags.console === false ? undefined : openBrowser,
    // Its reads would get into a recording, or use up a replay's answers.
    showsScreens: !flags.record && !flags.replay,
    audit,
    warn,
  });
  if (flags.console) setTimeout(() => void started.open(), OPEN_AFTER_MS).unref();
  return started;
}
