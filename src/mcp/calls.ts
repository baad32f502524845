import { randomUUID } from 'node:crypto';
import {
  type CallToolRequest,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { jobLine } from '../tools/core/job.ts';
import type { Client, Reply } from '../tools/tool.ts';
import { type Operation, QUESTION_LIFETIME_MS } from '../work/operation.ts';
import type { OpenQuestion } from '../work/question.ts';
import { Elicitation, offersForms } from './elicitation.ts';
import type { Pipeline } from './pipeline.ts';
import { progressSender } from './progress.ts';

const INPUT_KEY = 'approval';
const PARKED_KEPT = 100;
const RELEASE_WAIT_MS = 2000;

type Outcome = CallToolResult | InputRequiredResult;

export interface Caller {
  context: ServerContext;
  /** What a client of the older protocol declared when it connected. */
  declared: unknown;
}

/** One client's calls, carried across the questions at which they park, and past a request's patience as jobs. */
export class Calls {
  /** By single-use handle. One that has expired stays, so that a late answer learns which steps had run. */
  private readonly parked = new Map<string, { operation: Operation<Reply>; elicitation: Elicitation; call: string }>();
  private readonly running = new Set<Operation<Reply>>();

  constructor(
    private readonly pipeline: Pipeline,
    private readonly client: Client,
    private readonly onRelease: () => void,
  ) {}

  get isWorking(): boolean {
    return this.unfinished.length > 0;
  }

  /** Another client may then take the SAP session, once nothing is left in it but questions that nobody will answer. */
  makeWayWhen(isAway: () => boolean): void {
    this.client.binding.hasGone = () => isAway() && this.unfinished.every(({ question }) => question);
    this.client.binding.onTaken = () => {
      for (const operation of this.unfinished) operation.cancel();
    };
  }

  private get unfinished(): Operation<Reply>[] {
    const parked = [...this.parked.values()].map(({ operation }) => operation);
    return [...this.running, ...this.client.jobs.all, ...parked].filter(({ ended }) => !ended);
  }

  /** Cancels what is still running, and closes the SAP sessions that were opened for the client. */
  async release(): Promise<void> {
    const operations = this.unfinished;
    for (const operation of operations) operation.cancel();
    await Promise.all(operations.map((operation) => operation.pause(RELEASE_WAIT_MS)));
    await this.client.binding
      .disconnect()
      .catch((err) => this.pipeline.settings.log.warn({ err }, 'could not close the sessions that were opened'));
    this.onRelease();
  }

  async handle({ name, arguments: args = {} }: CallToolRequest['params'], caller: Caller): Promise<Outcome> {
    const { mcpReq } = caller.context;
    this.client.capabilities = modernCapabilities(caller.context) ?? caller.declared;
    const handle = mcpReq.requestState<string>();
    const call = (): string => JSON.stringify([name, args]);
    // A retried request is never started again, or the steps before its question would run twice.
    const isRetry = handle !== undefined || mcpReq.inputResponses !== undefined;
    const operation = isRetry
      ? this.resume(handle ?? '', call(), mcpReq.inputResponses)
      : this.pipeline.start(this.client, name, args);
    if (operation) return this.attend(operation, caller, call);
    return resultOf({ text: 'This answers no open question, so nothing was done.', isError: true });
  }

  private async attend(operation: Operation<Reply>, caller: Caller, call: () => string): Promise<Outcome> {
    const { context, declared } = caller;
    const { signal } = context.mcpReq;
    const modern = modernCapabilities(context);
    const report = progressSender(context);
    // Giving up a wait does not end the job.
    const cancel = (): void => (operation.job ? undefined : operation.cancel());
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    operation.on('progress', report);
    this.running.add(operation);
    try {
      for (;;) {
        const pause = await operation.pause(this.pipeline.patienceFor(operation.title));
        if (signal.aborted) return resultOf({ text: 'The call was cancelled.', isError: true });
        if (!pause) {
          this.client.jobs.adopt(operation);
          return resultOf({ text: jobLine(operation) });
        }
        if ('result' in pause)
          return pause.result.follow ? await this.attend(pause.result.follow, caller, call) : resultOf(pause.result);
        if (!offersForms(modern ?? declared)) pause.question.answer('unreachable');
        else if (modern) return this.park(operation, new Elicitation(pause.question), call());
        else await askDirectly(pause.question, context);
      }
    } finally {
      signal.removeEventListener('abort', cancel);
      operation.off('progress', report);
      this.running.delete(operation);
    }
  }

  private park(operation: Operation<Reply>, elicitation: Elicitation, call: string): InputRequiredResult {
    const [oldest = ''] = this.parked.keys();
    if (this.parked.size >= PARKED_KEPT) this.parked.delete(oldest);
    const handle = randomUUID();
    this.parked.set(handle, { operation, elicitation, call });
    return inputRequired({
      inputRequests: { [INPUT_KEY]: inputRequired.elicit(elicitation.form) },
      requestState: handle,
    });
  }

  private resume(handle: string, call: string, responses?: Record<string, unknown>): Operation<Reply> | undefined {
    const parked = this.parked.get(handle);
    if (parked?.call !== call) return undefined;
    this.parked.delete(handle);
    const response = inputResponse(responses, INPUT_KEY);
    parked.elicitation.settle(response.kind === 'elicit' ? response : {});
    return parked.operation;
  }
}

/** On the newer protocol, each request carries them. */
function modernCapabilities({ mcpReq }: ServerContext): unknown {
  return (mcpReq.envelope as Record<string, unknown> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
}

/** The SDK could relay this for us, but when the client failed to answer it would drop the report of what had run. */
async function askDirectly(question: OpenQuestion, { mcpReq }: ServerContext): Promise<void> {
  const elicitation = new Elicitation(question);
  const request = { method: 'elicitation/create', params: elicitation.form } as const;
  const response = await mcpReq
    .send(request, { timeout: QUESTION_LIFETIME_MS, signal: mcpReq.signal })
    .catch(() => undefined);
  if (response) elicitation.settle(response);
  else if (!mcpReq.signal.aborted) question.answer('unreachable');
}

function resultOf({ text, image, meta, isError }: Reply): CallToolResult {
  const content: CallToolResult['content'] = [];
  if (text !== undefined) content.push({ type: 'text', text });
  if (image) content.push({ type: 'image', mimeType: 'image/png', data: image.toString('base64') });
  return { content, ...(isError && { isError }), ...(meta && { _meta: meta }) };
}
