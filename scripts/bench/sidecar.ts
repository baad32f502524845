import { statSync } from 'node:fs';
import { SIDECAR } from '../wine/dotnet.ts';
import { missingForWine } from '../wine/index.ts';
import { atMost, type Row, skipped } from './row.ts';
import { sidecarCost } from './sidecar-cost.ts';

export async function sidecar(): Promise<Row[]> {
  const measure = 'Sidecar cost of a COM call, against reflection';
  const missing = missingForWine();
  if (missing) return [skipped(measure, missing)];
  const { sidecarMs, reflectionMs } = await sidecarCost();
  return [
    atMost(
      measure,
      sidecarMs / reflectionMs,
      0.5,
      'x',
      `${sidecarMs.toFixed(2)} ms against ${reflectionMs.toFixed(2)} ms`,
    ),
    atMost('Sidecar file', statSync(SIDECAR).size / 1e6, 25, ' MB'),
  ];
}
