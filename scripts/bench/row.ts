export interface Row {
  measure: string;
  result: string;
  target: string;
  /** Absent where the measure could not be taken, or has no target. */
  met?: boolean;
}

export function atMost(measure: string, value: number, limit: number, unit = '', note = ''): Row {
  const show = (number: number): string => `${number.toLocaleString('en-US', { maximumFractionDigits: 2 })}${unit}`;
  return {
    measure,
    result: show(value) + (note && ` (${note})`),
    target: `${show(limit)} or less`,
    met: value <= limit,
  };
}

export function skipped(measure: string, reason: string): Row {
  return { measure, result: `skipped: ${reason}`, target: '' };
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export async function timed(run: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await run();
  return performance.now() - started;
}

export const HEADER = '| Measure | Result | Target | |\n|---|---|---|---|';

export function printRows(rows: Row[]): void {
  for (const { measure, result, target, met } of rows) {
    console.log(`| ${measure} | ${result} | ${target} | ${met === undefined ? '' : met ? 'met' : 'missed'} |`);
  }
}
