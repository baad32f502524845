import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where settings and tokens live: never in the assistant's workspace. */
export function homeFolder(): string {
  const { SAPWRIGHT_HOME, APPDATA, XDG_CONFIG_HOME } = process.env;
  const shared =
    process.platform === 'darwin' ? join(homedir(), 'Library', 'Application Support') : join(homedir(), '.config');
  return SAPWRIGHT_HOME || join(APPDATA || XDG_CONFIG_HOME || shared, 'sapwright');
}

/** Where files with a relative name go. */
export function outputFolder({ outputDir }: { outputDir?: string }): string {
  return outputDir ?? join(homedir(), 'Documents', 'Sapwright');
}
