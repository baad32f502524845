import { z } from 'zod';
import { type Api, workflows } from '../api.ts';
import { SapiomError } from '../errors.ts';
import { idAmong, isRecord, recordOf } from '../json.ts';
import { linkedDefinition } from './link.ts';

export async function startRun(api: Api, dir: string, input: unknown = {}): Promise<object> {
  const definitionId = linkedDefinition(dir);
  if (!isRecord(input)) throw new SapiomError('BAD_INPUT', 'input must be a JSON object. Nothing was started.');
  const raw = await api.request('POST', workflows`/executions`, { definitionId, input });
  const executionId = idAmong(recordOf(raw).executionId, recordOf(raw).id);
  if (executionId) return { executionId, raw, webappUrl: webappUrlOf(api, executionId, definitionId) };
  throw new SapiomError('RUN_NO_ID', 'Sapiom accepted the run but gave no id.', {
    hint: 'Look for it with sapiom_dev_agents_inspect before you start another.',
  });
}

export function webappUrlOf({ account }: Api, executionId: string, definitionId: string | null): string {
  const segments = ['agents', ...(definitionId ? [definitionId] : []), 'runs', executionId];
  return [new URL(account.appURL).origin, ...segments.map(encodeURIComponent)].join('/');
}

export async function sendSignal(api: Api, executionId: string, signal: object): Promise<object> {
  const answer = await api.request('POST', workflows`/executions/${executionId}/signals`, signal);
  const { matched, message } = recordOf(answer);
  return { matched: matched ?? 0, message };
}

export function emitEvent(api: Api, type: string, payload: unknown = {}, id?: string): Promise<object> {
  if (!isRecord(payload)) throw new SapiomError('BAD_PAYLOAD', 'payload must be a JSON object. Nothing was sent.');
  return api.expect(z.looseObject({}), 'POST', workflows`/events`, { type, payload, id });
}
