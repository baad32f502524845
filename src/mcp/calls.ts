import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import {
  type CallToolRequest,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { job, jobLine } from '../tools/core/job.ts';
import type { Client, Reply } from '../tools/tool.ts';
import { type Operation, QUESTION_LIFETIME_MS } from '../work/operation.ts';
import type { Response as Answered, OpenQuestion } from '../work/question.ts';
import { Elicitation, offersForms, type Response } from './elicitation.ts';
import type { Pipeline } from './pipeline.ts';
import { progressSender } from './progress.ts';

const INPUT_KEY = 'approval';
const MOST_UNFINISHED = 100;
const PARKED_KEPT = 100;
const RELEASE_WAIT_MS = 2000;
const ON_CONSOLE = 'The question is on the Sapwright console, a page in the browser. Tell the user.';
const TOO_MANY = `Nothing was done. This client has ${MOST_UNFINISHED} calls and jobs that have not ended. Wait for them, or cancel some.`;

type Outcome = CallToolResult | InputRequiredResult;

export interface Caller {
  context: ServerContext;
  /** What a client of the older protocol declared when it connected. */
  declared: unknown;
  name?: string;
}

/** One client's calls, carried across the questions at which they park, and past a request's patience as jobs. */
export class Calls {
  /** By single-use handle. One that has expired stays, so that a late answer learns which steps had run. */
  private readonly parked = new Map<string, { operation: Operation<Reply>; elicitation: Elicitation; call: string }>();
  private readonly running = new Set<Operation<Reply>>();
  /** The questions that the client could not take. */
  private readonly referred = new WeakSet<OpenQuestion>();

  constructor(
    private readonly pipeline: Pipeline,
    readonly client: Client,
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
    await this.saveEvidence();
    await this.client.binding
      .disconnect()
      .catch((err) => this.pipeline.settings.log.warn({ err }, 'could not close the sessions that were opened'));
    this.onRelease();
  }

  /** A recording that was never stopped is not lost. */
  async saveEvidence(): Promise<void> {
    await this.client.binding.services.witness
      ?.leave()
      .catch((err) => this.pipeline.settings.log.error({ err }, 'could not write the evidence'));
  }

  async handle({ name, arguments: args = {} }: CallToolRequest['params'], caller: Caller): Promise<Outcome> {
    const { mcpReq } = caller.context;
    this.client.capabilities = modernCapabilities(caller.context) ?? caller.declared;
    this.client.name = modernName(caller.context) ?? caller.name;
    const handle = mcpReq.requestState<string>();
    const call = (): string => JSON.stringify([name, args]);
    // A retried request is never started again, or the steps before its question would run twice.
    const isRetry = handle !== undefined || mcpReq.inputResponses !== undefined;
    if (!isRetry && name !== job.name && new Set(this.unfinished).size >= MOST_UNFINISHED)
      return resultOf({ text: TOO_MANY, isError: true });
    const operation = isRetry ? this.resume(handle ?? '', call(), mcpReq.inputResponses) : this.start(name, args);
    if (operation) return this.attend(operation, caller, call, name === job.name);
    return resultOf({ text: 'This answers no open question, so nothing was done.', isError: true });
  }

  private start(name: string, args: unknown): Operation<Reply> {
    // A client that restarted has lost the handle, and would be locked out of its session until the question expires.
    if (this.pipeline.offers(job.name))
      for (const { operation } of this.parked.values()) if (operation.question) this.client.jobs.adopt(operation);
    const operation = this.pipeline.start(this.client, name, args);
    // A job's question does not wait for a request that could not take it anyway.
    return operation.on('pause', () => {
      if (operation.question && !offersForms(this.client.capabilities)) this.refer(operation.question);
    });
  }

  private async attend(
    operation: Operation<Reply>,
    caller: Caller,
    call: () => string,
    isWait: boolean,
  ): Promise<Outcome> {
    const { context, declared } = caller;
    const { signal } = context.mcpReq;
    const modern = modernCapabilities(context);
    const report = progressSender(context);
    // Giving up a wait does not end the job.
    const cancel = (): void => (isWait && operation.job ? undefined : operation.cancel());
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    operation.on('progress', report);
    this.running.add(operation);
    try {
      const patience = this.pipeline.patienceFor(operation.title);
      let since = performance.now();
      const left = (): number => Math.max(0, patience - (performance.now() - since));
      for (;;) {
        const pause = await operation.pause(left());
        if (signal.aborted) return resultOf({ text: 'The call was cancelled.', isError: true });
        if (!pause) return this.asJob(operation);
        if ('result' in pause)
          return pause.result.follow
            ? await this.attend(pause.result.follow, caller, call, true)
            : resultOf(pause.result);
        const { question } = pause;
        if (!offersForms(modern ?? declared)) this.refer(question);
        if (this.referred.has(question)) {
          const waiting = delay(left(), true, { signal: AbortSignal.any([signal, question.closed]) });
          if (await waiting.catch(() => false)) return this.asJob(operation, ON_CONSOLE);
        } else if (modern) return this.park(operation, new Elicitation(question), call());
        else {
          await this.askDirectly(question, context);
          since = performance.now();
        }
      }
    } finally {
      signal.removeEventListener('abort', cancel);
      operation.off('progress', report);
      this.running.delete(operation);
    }
  }

  private asJob(operation: Operation<Reply>, ...notes: string[]): CallToolResult {
    this.client.jobs.adopt(operation);
    return resultOf({ text: [jobLine(operation), ...notes].join('\n') });
  }

  /** The SDK could relay this for us, but when the client failed to answer it would drop the report of what had run. */
  private async askDirectly(question: OpenQuestion, { mcpReq }: ServerContext): Promise<void> {
    const elicitation = new Elicitation(question);
    const request = { method: 'elicitation/create', params: elicitation.form } as const;
    // An answer on the console withdraws the client's dialog.
    const signal = AbortSignal.any([mcpReq.signal, question.closed]);
    const response = await mcpReq.send(request, { timeout: QUESTION_LIFETIME_MS, signal }).catch(() => undefined);
    if (response) this.settle(elicitation, response);
    else if (!signal.aborted) this.refer(question);
  }

  private settle(elicitation: Elicitation, response: Response): void {
    if (!elicitation.settle(response))
      this.refer(elicitation.question, { answer: 'automatic', channel: 'elicitation', action: response.action });
  }

  /** Leaves a question to the console. `otherwise` is its answer if no page takes it. */
  private refer(question: OpenQuestion, otherwise: Answered = { answer: 'unreachable' }): void {
    if (this.referred.has(question)) return;
    this.referred.add(question);
    void this.pipeline.settings.overseer.ask(question).then(() => question.answer(otherwise.answer, otherwise));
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
    this.settle(parked.elicitation, response.kind === 'elicit' ? response : {});
    return parked.operation;
  }
}

/** On the newer protocol, each request carries them. */
function modernCapabilities({ mcpReq }: ServerContext): unknown {
  return (mcpReq.envelope as Record<string, unknown> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
}

function modernName({ mcpReq }: ServerContext): string | undefined {
  return (mcpReq.envelope as Record<string, { name?: string } | undefined> | undefined)?.[CLIENT_INFO_META_KEY]?.name;
}

function resultOf({ text, image, meta, isError }: Reply): CallToolResult {
  const content: CallToolResult['content'] = [];
  if (text !== undefined) content.push({ type: 'text', text });
  if (image) content.push({ type: 'image', mimeType: 'image/png', data: image.toString('base64') });
  return { content, ...(isError && { isError }), ...(meta && { _meta: meta }) };
}
