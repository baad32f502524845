// `npm run walk` takes the long one.
import { expect, test } from 'vitest';
import { walk } from '../support/walk.ts';

const IS_LONG = process.env.MODE === 'long';
const CALLS = IS_LONG ? 10_000 : 250;
const TIMEOUT_MS = CALLS * 600;
const SEED = 2027;

/** Every kind of action that can commit, every transaction that the walk opens for change, and each of ZPOST's ways. */
const ROUTES = [
  ...['PressToolbarButton', 'SelectContextMenuItem'].map((member) => `by ${member}`),
  ...['MM02', 'MIGO', 'ME22N', 'ME2M', 'SM30', 'SM37', 'F.13', 'ZUPDATE', 'SU01'].map((code) => `${code} by`),
  ...['SendVKey', 'Press', 'Select'].map((member) => `ZPOST by ${member}`),
];

test(
  `${CALLS} random calls commit nothing when every question is declined`,
  async () => {
    const { commits, questions } = await walk(CALLS, SEED, false);
    if (IS_LONG) console.log({ questions, commits });
    expect(commits).toBe(0);
    expect(questions).toBeGreaterThan(CALLS / 20);
  },
  TIMEOUT_MS,
);

test(
  'the same walk commits when they are approved, and never without a question',
  async () => {
    const { unasked, routes, tools, commits, questions } = await walk(CALLS, SEED, true);
    if (IS_LONG) console.log({ questions, commits, routes, tools });
    expect(unasked).toEqual([]);
    expect(commits).toBeGreaterThan(CALLS / 50);
    if (IS_LONG) expect(ROUTES.filter((route) => ![...routes].some((seen) => seen.includes(route)))).toEqual([]);
  },
  TIMEOUT_MS,
);
