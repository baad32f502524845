import { z } from 'zod';
import { type Api, workflows } from '../api.ts';
import { SapiomError } from '../errors.ts';
import { idAmong, recordOf } from '../json.ts';

const ANY_OBJECT = z.looseObject({});
type Trigger = z.output<typeof ANY_OBJECT>;

const SIGNING = {
  algorithm: 'HMAC-SHA256 with the secret as key, in lowercase hex',
  signedString: '<timestamp>.<event id>.<raw body>',
  headers: {
    'X-Sapiom-Timestamp': 'Epoch milliseconds, within 5 minutes of now',
    'X-Sapiom-Event-Id': '1 to 128 of A-Z a-z 0-9 _ -. A repeated id starts no second run',
    'X-Sapiom-Signature': 'The HMAC',
  },
  body: "POST a JSON object of up to 1 MiB. It is laid over the trigger's input.",
  response: '202 {receiptId, duplicate}, or 401 for a bad or stale signature or a closed hook',
  example: "createHmac('sha256', secret).update([timestamp, eventId, body].join('.')).digest('hex')",
  thirdPartySenders: 'A service that signs in its own way cannot call this URL. Receive it with an App Link webhook.',
};
const SHOWN_ONCE = 'Store the secret now: it cannot be read again.';

export async function createSchedule(api: Api, slug: string, settings: object): Promise<object> {
  const trigger = await api.expect(ANY_OBJECT, 'POST', workflows`/definitions/${slug}/triggers`, settings);
  return trigger.secret ? { ...revealed(trigger), hint: SHOWN_ONCE } : described(trigger);
}

export async function inspectSchedules(
  api: Api,
  { scheduleId, definition, status }: { scheduleId?: string; definition?: string; status?: string },
): Promise<object> {
  if (scheduleId) return described(await readTrigger(api, scheduleId));
  if (!definition) throw new SapiomError('BAD_INPUT', 'Give scheduleId or definition.');
  const path = workflows`/definitions/${definition}/triggers` + (status ? `?status=${status}` : '');
  return api.expect(z.array(ANY_OBJECT), 'GET', path);
}

export async function cancelSchedule(api: Api, id: string): Promise<object> {
  return { id, status: 'disabled', ...recordOf(await api.request('DELETE', workflows`/triggers/${id}`)) };
}

export const SECRET_ACTIONS = {
  async rotate(api: Api, id: string): Promise<object> {
    const before = await readTrigger(api, id);
    const trigger = await api.expect(ANY_OBJECT, 'POST', workflows`/triggers/${id}/secret/rotate`);
    const replayed = trigger.secretVersion === before.secretVersion;
    const what = replayed ? 'A rotation was under way, so this is its secret again.' : SHOWN_ONCE;
    const until = idAmong(trigger.graceUntil) ?? 'the grace period ends';
    const hint = `${what} The previous one works until ${until}, or until complete_rotation.`;
    return { ...revealed(trigger), replayed, hint };
  },
  async complete_rotation(api: Api, id: string): Promise<object> {
    const schedule = await api.expect(ANY_OBJECT, 'DELETE', workflows`/triggers/${id}/secret/previous`);
    return { schedule, hint: 'Only the newest secret works now.' };
  },
  async revoke(api: Api, id: string): Promise<object> {
    const schedule = await api.expect(ANY_OBJECT, 'POST', workflows`/triggers/${id}/secret/revoke`);
    return { schedule, hint: 'The webhook is closed for good. Create another if you need one.' };
  },
};

export function previewCronInCloud(api: Api, query: object): Promise<object> {
  return api.expect(ANY_OBJECT, 'POST', workflows`/triggers/preview-cron`, query);
}

function readTrigger(api: Api, id: string): Promise<Trigger> {
  return api.expect(ANY_OBJECT, 'GET', workflows`/triggers/${id}`);
}

function revealed({ secret, url, ...schedule }: Trigger): object {
  return { schedule, webhook: { url, secret, secretVersion: schedule.secretVersion, signing: SIGNING } };
}

function described(schedule: Trigger): object {
  return { schedule, hint: hintFor(schedule) };
}

function hintFor({ recentFires, status, nextFireAt, eventType, kind }: Trigger): string | undefined {
  const failed = [recentFires]
    .flat()
    .map(recordOf)
    .filter(({ state }) => state === 'failed');
  if (failed.length > 0) {
    const run = idAmong(...failed.map(({ executionId }) => executionId));
    return `${failed.length} of the recent fires failed. See their errors${run ? `, or inspect run ${run}` : ''}.`;
  }
  if (status !== 'active') return typeof status === 'string' ? `It is ${status} and does not fire.` : undefined;
  if (typeof nextFireAt === 'string') return `It fires next at ${nextFireAt}.`;
  if (typeof eventType === 'string') return `It fires on each ${eventType} event.`;
  return kind === 'webhook' ? 'It fires on each signed request.' : undefined;
}
