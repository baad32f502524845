import { hasDotnet } from '../../scripts/wine/dotnet.ts';
import { missingForWine } from '../../scripts/wine/index.ts';

/** Why tests that need the .NET SDK, or the sidecar under Wine, cannot run here. */
export function skipReason(tier: 'wine' | 'dotnet'): string | undefined {
  if (tier === 'wine') return missingForWine();
  return hasDotnet() ? undefined : 'the .NET 10 SDK is not installed';
}
