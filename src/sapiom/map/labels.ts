import { z } from 'zod';
import type { Account } from '../account/environment.ts';
import { Api } from '../api.ts';
import { withDeadline } from '../deadline.ts';
import { recordOf } from '../json.ts';
import { type LabelCache, openCache } from './label-cache.ts';
import type { AgentMap } from './model.ts';
import { MODEL, type Question, questionsOn, STATE } from './questions.ts';

const PER_REQUEST = 64;
const DEADLINE_MS = 5000;
const SURE = 0.8;

const answer = z.object({ choice: z.string(), probabilities: z.record(z.string(), z.number().min(0).max(1)) });

/** Gives agents their roles and edges their labels: all of them, or after any failure none. */
export async function addLabels(
  map: AgentMap,
  mayWrite: boolean,
  account: Account,
  signal: AbortSignal,
): Promise<AgentMap['labels']> {
  const api = new Api(withDeadline(signal, DEADLINE_MS), account);
  const cache = openCache(map.root, mayWrite);
  const questions = questionsOn(map);
  const open = questions.filter(({ key }) => !cache.answers[key]);
  const requests: Promise<void>[] = [];
  while (open.length > 0) requests.push(ask(api, open.splice(0, PER_REQUEST), cache));
  await Promise.allSettled(requests);

  const isComplete = questions.every(({ key }) => cache.answers[key]);
  for (const question of isComplete ? questions : []) {
    const { value = '', p = 0 } = cache.answers[question.key] ?? {};
    // An unsure answer leaves the earlier label, so that a small edit does not make it come and go.
    if (p >= SURE) cache.shown[question.subject] = { value: value.replaceAll('_', ' '), p: Math.round(p * 100) / 100 };
    const label = cache.shown[question.subject];
    if (label) question.show(label);
  }
  cache.save();
  return isComplete ? 'ok' : 'unavailable';
}

async function ask(api: Api, batch: Question[], cache: LabelCache): Promise<void> {
  const questions = Object.fromEntries(
    batch.map(({ key, instructions, criteria }) => [key, { type: 'choice', instructions, criteria }]),
  );
  const body = await api.request('POST', '/v1/capabilities/decisions.evaluate', {
    model: MODEL,
    state: STATE,
    questions,
  });
  const answers = recordOf(recordOf(body).answers);
  for (const { key, criteria } of batch) {
    const { choice = '', probabilities = {} } = answer.safeParse(answers[key]).data ?? {};
    const p = probabilities[choice];
    if (Object.hasOwn(criteria, choice) && p !== undefined) cache.answers[key] = { value: choice, p };
  }
}
