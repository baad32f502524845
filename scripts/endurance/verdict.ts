import { atMost, type Row } from '../bench/row.ts';
import type { Outcome, Plan } from './endure.ts';

export const MB = 2 ** 20;
/** By then the code is compiled, and what is kept up to a limit has reached it. */
const WARM_SHARE = 0.3;

export function verdict({ underWine }: Plan, outcome: Outcome): Row[] {
  const { failed, wrong, unexplained, logged, samples, survivors, references } = outcome;
  return [
    atMost("Wrong answers, another client's included", wrong.length, 0),
    atMost('Failures without a fault', unexplained.length, 0, '', `${failed} in all`),
    atMost("Errors in the server's log", logged.length, 0),
    atMost('Sidecars at once', Math.max(...samples.map(({ sidecars }) => sidecars)), 1),
    atMost('Processes that outlived the server', survivors.length, 0),
    underWine
      ? atMost('COM references left', references.length, 0, '', [...new Set(references)].join())
      : growth(outcome),
  ];
}

function growth({ samples }: Outcome): Row {
  const warm = samples.slice(samples.length * WARM_SHARE);
  // The least of each half, because dropped clients come and go.
  const [early, late] = [warm.slice(0, warm.length / 2), warm.slice(warm.length / 2)].map(
    (half) => Math.min(...half.map(({ heapUsed }) => heapUsed)) / MB,
  ) as [number, number];
  return atMost('Growth of the heap', late - early, 1, ' MB', `from ${early.toFixed(1)} MB`);
}
