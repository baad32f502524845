import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import type { Answer, OpenQuestion } from '../work/operation.ts';

/** Nobody reads a question and answers it faster. */
const QUICKEST_PERSON_MS = 250;

/** One required boolean: some clients accept a form without fields unseen. */
export function formFor({ message }: OpenQuestion): ElicitRequestFormParams {
  return {
    message,
    requestedSchema: {
      type: 'object',
      properties: { value: { type: 'boolean', title: 'Yes, do it' } },
      required: ['value'],
    },
  };
}

export function answerOf(
  question: OpenQuestion,
  response: { action?: string; content?: Record<string, unknown> },
): Answer {
  if (performance.now() - question.askedAt < QUICKEST_PERSON_MS) return 'automatic';
  return response.action === 'accept' && response.content?.value === true ? 'approved' : 'declined';
}

/** An empty `elicitation` capability means forms, as it did before there was another mode. */
export function offersForms(capabilities: unknown): boolean {
  const { elicitation } = (capabilities ?? {}) as { elicitation?: { form?: object; url?: object } };
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}
