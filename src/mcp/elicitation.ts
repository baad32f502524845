import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import type { OpenQuestion } from '../work/question.ts';

/** Nobody reads a question and answers it faster. */
const QUICKEST_PERSON_MS = 250;

export interface Response {
  action?: string;
  content?: Record<string, unknown>;
}

/** A question on its way to the client. */
export class Elicitation {
  private readonly sentAt = performance.now();

  constructor(readonly question: OpenQuestion) {}

  /** One required field: some clients accept a form without fields unseen. */
  get form(): ElicitRequestFormParams {
    const { message, yes = 'Yes, do it', options, rememberable } = this.question;
    const remember = { type: 'boolean', title: 'Harmless here, remember it', default: false } as const;
    const oneOf = options?.map(({ value, title }) => ({ const: value, title }));
    return {
      message,
      requestedSchema: {
        type: 'object',
        properties: {
          value: oneOf ? { type: 'string', title: 'SAP session', oneOf } : { type: 'boolean', title: yes },
          ...(rememberable && { remember }),
        },
        required: ['value'],
      },
    };
  }

  /** Whether a person gave it. Any other answer leaves the question open. */
  settle({ action, content }: Response): boolean {
    if (performance.now() - this.sentAt < QUICKEST_PERSON_MS) return false;
    const { options } = this.question;
    const choice = options?.find(({ value }) => value === content?.value)?.value;
    const isYes = action === 'accept' && (options ? choice !== undefined : content?.value === true);
    const details = { channel: 'elicitation', action, choice, remember: content?.remember === true } as const;
    this.question.answer(isYes ? 'approved' : 'declined', details);
    return true;
  }
}

/** An empty `elicitation` capability means forms, as it did before there was another mode. */
export function offersForms(capabilities: unknown): boolean {
  const { elicitation } = (capabilities ?? {}) as { elicitation?: { form?: object; url?: object } };
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}
