import { Cron } from 'croner';
import { SapiomError } from '../errors.ts';

/** Worked out here, for a user who is signed out. */
export function previewCron({
  cron,
  timezone: given,
  count = 5,
}: {
  cron: string;
  timezone?: string;
  count?: number;
}): object {
  // The library would take an empty name as this computer's zone.
  const timezone = given || 'UTC';
  try {
    // The library would take a date as a single occurrence.
    if (cron.includes(':')) throw new Error('A time is not a cron expression.');
    const times = new Cron(cron, { timezone, sloppyRanges: true }).nextRuns(count);
    return { cron, timezone, occurrences: times.map((time) => time.toISOString()) };
  } catch (error) {
    throw new SapiomError('BAD_INPUT', `"${cron}" in ${timezone} cannot be scheduled.`, {
      hint: (error as Error).message,
    });
  }
}
