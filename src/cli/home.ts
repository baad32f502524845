import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where settings and tokens live: never in the assistant's workspace. */
export function homeFolder(): string {
  const { SAPWRIGHT_HOME, APPDATA, XDG_CONFIG_HOME } = process.env;
  const shared =
    process.platform === 'darwin' ? join(homedir(), 'Library', 'Application Support') : join(homedir(), '.config');
  const [named, roaming] = [join(APPDATA || XDG_CONFIG_HOME || shared, 'sapwright'), appData()];
  // One that exists stays in use, since without its journals rows would run again.
  return SAPWRIGHT_HOME || (roaming && !existsSync(named) ? join(roaming, 'sapwright') : named);
}

/** Some clients do not pass the variable on, and the user's policy and journals must be found all the same. */
export function appData(): string | undefined {
  return process.env.APPDATA || (process.platform === 'win32' ? join(homedir(), 'AppData', 'Roaming') : undefined);
}

/** Where files with a relative name go. */
export function outputFolder({ outputDir }: { outputDir?: string }): string {
  return outputDir ?? join(homedir(), 'Documents', 'Sapwright');
}
