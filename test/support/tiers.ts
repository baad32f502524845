import { spawnSync } from 'node:child_process';
import { hasDotnet } from '../../scripts/wine/dotnet.ts';
import { missingForWine } from '../../scripts/wine/index.ts';

/** Why tests that need the .NET SDK, or the sidecar under Wine, cannot run here. */
export function skipReason(tier: 'wine' | 'dotnet'): string | undefined {
  if (tier === 'wine') return missingForWine();
  return hasDotnet() ? undefined : 'the .NET 10 SDK is not installed';
}

/** util-linux's `script` gives a command a terminal. */
export function terminalMissing(): string | undefined {
  const isThere = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;
  return isThere ? undefined : "util-linux's script is not on the PATH";
}
