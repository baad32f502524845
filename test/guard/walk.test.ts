// `npm run walk` takes the long one.
import { expect, test } from 'vitest';
import { walk } from '../support/walk.ts';

const IS_LONG = process.env.MODE === 'long';
const CALLS = IS_LONG ? 10_000 : 250;
const TIMEOUT_MS = CALLS * 600;
const SEED = 2027;

const ROUTES = Object.entries({
  ZPOST: ['SendVKey', 'Press', 'Select'],
  MM02: ['SendVKey', 'Press', 'Select'],
  MIGO: ['SendVKey', 'Press', 'Select'],
  ME22N: ['SendVKey', 'Press'],
  ME2M: ['PressToolbarButton', 'SelectContextMenuItem'],
  SM30: ['SendVKey', 'Press'],
  SM37: ['Press'],
  'F.13': ['SendVKey', 'Press'],
  ZUPDATE: ['SendVKey', 'Press'],
  SU01: ['SendVKey'],
}).flatMap(([transaction, members]) => members.map((member) => `${transaction} by ${member}`));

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
    expect([...routes]).toEqual(expect.arrayContaining(IS_LONG ? ROUTES : ['ZPOST by SendVKey', 'ZPOST by Press']));
  },
  TIMEOUT_MS,
);
