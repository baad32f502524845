import { z } from 'zod';

const CAP = 500;

/** A `max_…` parameter. */
export function most(fallback: number): z.ZodDefault<z.ZodInt> {
  return z
    .int()
    .refine((count) => count >= 0, 'It must not be negative.')
    .default(fallback);
}

/** What a `max_…` argument comes to, and the result's `capped_to`. */
export function capped(wanted: number): [number, number | undefined] {
  return wanted > CAP ? [CAP, CAP] : [wanted, undefined];
}
