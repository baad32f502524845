import type { AgentManifest } from './built-in/manifest.ts';
import type { Shared } from './built-in/store.ts';
import { type LoadedAgent, load } from './load.ts';
import type { LocalBundle } from './local-bundle.ts';
import type { AttemptEvent, AttemptReply, AttemptRequest } from './processes/protocol.ts';
import type { Stubs } from './stubs.ts';
import { outputOf, Trace, type TraceEntry } from './trace.ts';
import { Ended, Overdue } from './worker.ts';

/** For a step that declares no timeoutMs. Short of the minute after which most clients give up on a call. */
const DEFAULT_LIMIT_MS = 45_000;

export type Attempt = Pick<AttemptRequest, 'step' | 'attempt' | 'input'>;

/** Runs the attempts of one run in the project's process, and keeps what they leave behind. */
export class Attempts {
  readonly trace = new Trace();
  /** What stubbed launches will signal, by correlation id. */
  readonly payloads = new Map<string | undefined, unknown>();
  readonly stubWarnings = new Set<string>();
  private readonly usedKeys = new Map<string, Set<string>>();
  shared: Shared = {};

  constructor(
    private readonly bundle: LocalBundle,
    private agent: LoadedAgent,
    private readonly stubs: Stubs,
    private readonly run: Pick<AttemptRequest, 'executionId' | 'entryInput'>,
    private readonly signal?: AbortSignal,
  ) {
    for (const step of stubs.keys()) {
      if (this.has(step)) continue;
      this.usedKeys.set(step, new Set());
      const steps = Object.keys(this.manifest.steps).join(', ');
      this.stubWarnings.add(`There are stubs for "${step}", which is not a step. The steps are: ${steps}.`);
    }
  }

  get manifest(): AgentManifest {
    return this.agent.manifest;
  }

  has(step: string): boolean {
    return Object.hasOwn(this.manifest.steps, step);
  }

  /** An error with `retryable: false` ends the run. */
  async make({ step, attempt, input }: Attempt): Promise<AttemptReply> {
    if (this.agent.worker.ended instanceof Overdue) this.agent = await load(this.bundle, this.signal);
    const startedAt = new Date().toISOString();
    const seen: Pick<TraceEntry, 'input' | 'logs' | 'console'> = { input, logs: [] };
    const reply = await this.ask({ step, attempt, input }, (event) => {
      if (event.started) seen.input = event.started.input;
      if (event.log) seen.logs.push(event.log);
      if (event.console) seen.console = (seen.console ?? '') + event.console;
    });
    if (reply.rejected) return reply;

    const { error, shared = this.shared, calls = [], usedKeys = [], signals = [], warnings = [] } = reply;
    const directive = error ? undefined : reply.directive;
    this.shared = shared;
    this.usedKeys.set(step, new Set([...(this.usedKeys.get(step) ?? []), ...usedKeys]));
    for (const [id, payload] of signals) this.payloads.set(id, payload);
    for (const warning of warnings) this.stubWarnings.add(warning);
    this.trace.add({
      step,
      attempt,
      status: error ? 'threw' : 'succeeded',
      startedAt,
      finishedAt: new Date().toISOString(),
      ...seen,
      output: directive && outputOf(directive),
      directive,
      sharedStateAfter: shared,
      error: error && { name: error.name, message: error.message, stack: error.stack },
      calls: calls.length > 0 ? calls : undefined,
      truncated: reply.truncated,
    });
    return { directive, error };
  }

  /** Of the steps that ran and the steps that do not exist. */
  unusedStubs(): { step: string; key: string }[] {
    return [...this.usedKeys].flatMap(([step, used]) =>
      Object.keys(this.stubs.get(step) ?? {})
        .filter((key) => !used.has(key))
        .map((key) => ({ step, key })),
    );
  }

  stop(): void {
    this.agent.worker.stop();
  }

  private async ask(attempt: Attempt, onEvent: (event: AttemptEvent) => void): Promise<AttemptReply> {
    const { step: stepName } = attempt;
    const overrides = this.stubs.get(stepName) ?? {};
    const request: AttemptRequest = { ...attempt, ...this.run, shared: this.shared, overrides };
    const declared = this.manifest.steps[stepName]?.timeoutMs;
    const limitMs = declared ?? DEFAULT_LIMIT_MS;
    try {
      return await this.agent.worker.ask(request, { limitMs, signal: this.signal, onEvent });
    } catch (cause) {
      if (cause instanceof Ended) return { error: { ...cause.failure, stepName, retryable: false } };
      if (!(cause instanceof Overdue)) throw cause;
      const advice = declared ? '' : ' Declare timeoutMs to give it longer.';
      const message = `Step "${stepName}" timed out after ${limitMs} ms.${advice}`;
      return { error: { name: 'StepTimeoutError', message, stepName, retryable: Boolean(declared) } };
    }
  }
}
