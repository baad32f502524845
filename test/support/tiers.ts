import { spawnSync } from 'node:child_process';

const answers = (command: string, ...args: string[]) => spawnSync(command, args, { encoding: 'utf8' }).stdout ?? '';

/** Why tests that need the .NET SDK, or the sidecar under Wine, cannot run here. */
export function skipReason(tier: 'wine' | 'dotnet'): string | undefined {
  if (!/^1\d\./m.test(answers('dotnet', '--list-sdks'))) return 'the .NET 10 SDK is not installed';
  if (tier === 'dotnet') return undefined;
  if (process.arch !== 'x64') return 'Wine needs an x86-64 host';
  return answers('wine', '--version') ? undefined : 'Wine is not installed';
}
