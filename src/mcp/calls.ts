import {
  type CallToolRequest,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Client, Reply } from '../tools/tool.ts';
import { type OpenQuestion, type Operation, QUESTION_LIFETIME_MS } from '../work/operation.ts';
import { answerOf, formFor, offersForms } from './elicitation.ts';
import type { Pipeline } from './pipeline.ts';

const INPUT_KEY = 'approval';
const PARKED_KEPT = 100;

export interface Caller {
  context: ServerContext;
  /** What a client of the older protocol declared when it connected. */
  declared: unknown;
}

/** One client's calls, carried across the questions at which they park. */
export class Calls {
  /** By single-use handle. One that has expired stays, so that a late answer learns which steps had run. */
  private readonly parked = new Map<string, { operation: Operation<Reply>; question: OpenQuestion; call: string }>();

  constructor(
    private readonly pipeline: Pipeline,
    private readonly client: Client,
  ) {}

  async handle(
    { name, arguments: args = {} }: CallToolRequest['params'],
    caller: Caller,
  ): Promise<CallToolResult | InputRequiredResult> {
    const { mcpReq } = caller.context;
    const handle = mcpReq.requestState<string>();
    const call = (): string => JSON.stringify([name, args]);
    // A retried request is never started again, or the steps before its question would run twice.
    const isRetry = handle !== undefined || mcpReq.inputResponses !== undefined;
    const operation = isRetry
      ? this.resume(handle ?? '', call(), mcpReq.inputResponses)
      : this.pipeline.start(this.client, name, args);
    if (!operation) return resultOf({ text: 'This answers no open question, so nothing was done.', isError: true });

    const cancel = (): void => operation.cancel();
    if (mcpReq.signal.aborted) cancel();
    mcpReq.signal.addEventListener('abort', cancel);
    try {
      for (;;) {
        const pause = await operation.pause();
        if ('result' in pause) return resultOf(pause.result);
        const { question } = pause;
        const envelope = mcpReq.envelope as Record<string, unknown> | undefined;
        const modern = envelope?.[CLIENT_CAPABILITIES_META_KEY];
        if (!offersForms(modern ?? caller.declared)) question.answer('unreachable');
        else if (modern) return this.park(operation, question, call());
        else await askDirectly(question, caller.context);
      }
    } finally {
      mcpReq.signal.removeEventListener('abort', cancel);
    }
  }

  private park(operation: Operation<Reply>, question: OpenQuestion, call: string): InputRequiredResult {
    const [oldest = ''] = this.parked.keys();
    if (this.parked.size >= PARKED_KEPT) this.parked.delete(oldest);
    this.parked.set(question.handle, { operation, question, call });
    return inputRequired({
      inputRequests: { [INPUT_KEY]: inputRequired.elicit(formFor(question)) },
      requestState: question.handle,
    });
  }

  private resume(handle: string, call: string, responses?: Record<string, unknown>): Operation<Reply> | undefined {
    const parked = this.parked.get(handle);
    if (parked?.call !== call) return undefined;
    this.parked.delete(handle);
    const response = inputResponse(responses, INPUT_KEY);
    parked.question.answer(response.kind === 'elicit' ? answerOf(parked.question, response) : 'declined');
    return parked.operation;
  }
}

/** The SDK could relay this for us, but when the client failed to answer it would drop the report of what had run. */
async function askDirectly(question: OpenQuestion, { mcpReq }: ServerContext): Promise<void> {
  const request = { method: 'elicitation/create', params: formFor(question) } as const;
  const response = await mcpReq
    .send(request, { timeout: QUESTION_LIFETIME_MS, signal: mcpReq.signal })
    .catch(() => undefined);
  question.answer(response ? answerOf(question, response) : 'unreachable');
}

function resultOf({ text, image, isError }: Reply): CallToolResult {
  const content: CallToolResult['content'] = [];
  if (text !== undefined) content.push({ type: 'text', text });
  if (image) content.push({ type: 'image', mimeType: 'image/png', data: image.toString('base64') });
  return isError ? { content, isError } : { content };
}
