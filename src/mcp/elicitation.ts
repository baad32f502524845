import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import type { OpenQuestion } from '../work/operation.ts';

/** Nobody reads a question and answers it faster. */
const QUICKEST_PERSON_MS = 250;

export interface Response {
  action?: string;
  content?: Record<string, unknown>;
}

/** A question on its way to the client. */
export class Elicitation {
  private readonly sentAt = performance.now();

  constructor(private readonly question: OpenQuestion) {}

  /** One required boolean: some clients accept a form without fields unseen. */
  get form(): ElicitRequestFormParams {
    return {
      message: this.question.message,
      requestedSchema: {
        type: 'object',
        properties: { value: { type: 'boolean', title: 'Yes, do it' } },
        required: ['value'],
      },
    };
  }

  settle({ action, content }: Response): void {
    if (performance.now() - this.sentAt < QUICKEST_PERSON_MS) this.question.answer('automatic');
    else this.question.answer(action === 'accept' && content?.value === true ? 'approved' : 'declined');
  }
}

/** An empty `elicitation` capability means forms, as it did before there was another mode. */
export function offersForms(capabilities: unknown): boolean {
  const { elicitation } = (capabilities ?? {}) as { elicitation?: { form?: object; url?: object } };
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}
