import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { SapiomError } from '../errors.ts';
import { type Attempt, Attempts } from './attempts.ts';
import type { NextStepDirective, Pause } from './built-in/directives.ts';
import type { Transition } from './built-in/manifest.ts';
import type { Shared } from './built-in/store.ts';
import { load, suppliedWarnings } from './load.ts';
import { bundleLocally, stackMapper } from './local-bundle.ts';
import type { Failure } from './processes/protocol.ts';
import { readStubs } from './stubs.ts';
import type { TraceEntry } from './trace.ts';
import { LONGEST_TIMER_MS } from './worker.ts';

const MOST_ATTEMPTS = 1000;
let executions = 0;

export interface RunOptions {
  dir: string;
  input?: unknown;
  /** In place of the project's stubs file. */
  stubs?: unknown;
  maxAttemptsPerStep?: number;
  /** Gives the resumed step's input. Undefined leaves it to the stubbed launch, if there was one, else `{}`. */
  answerPause?: (pause: Pause, shared: Shared) => Promise<unknown>;
  signal?: AbortSignal;
}

interface Ending {
  outcome: 'completed' | 'failed' | 'running';
  output?: unknown;
  error?: Failure;
}

export interface RunResult extends Ending {
  executionId: string;
  steps: TraceEntry[];
  unusedStubs: { step: string; key: string }[];
  stubWarnings: string[];
  warnings?: string[];
}

export async function runLocal(options: RunOptions): Promise<RunResult> {
  const { signal } = options;
  const entryInput = options.input ?? {};
  const dir = resolve(options.dir);
  const { stubs, warnings: aboutStubs } = await readStubs(dir, options.stubs);
  const bundle = await bundleLocally(dir);
  const executionId = String(++executions);
  const attempts = new Attempts(bundle, await load(bundle, signal), stubs, { executionId, entryInput }, signal);
  const run = new Run(attempts, options);
  const ending = await run.from(entryInput).finally(() => attempts.stop());

  const steps = attempts.trace.entries;
  const failures = steps.flatMap(({ error }) => (error?.stack ? [error] : []));
  const inSource = failures.length > 0 && (await stackMapper(bundle));
  if (inSource) for (const failure of failures) failure.stack &&= inSource(failure.stack);
  const warnings = [...suppliedWarnings(bundle), ...run.warnings, ...attempts.trace.warnings()];
  return {
    ...ending,
    executionId,
    steps,
    unusedStubs: attempts.unusedStubs(),
    stubWarnings: [...aboutStubs, ...attempts.stubWarnings],
    ...(warnings.length > 0 && { warnings }),
  };
}

/** Follows an agent's directives from its entry to an ending. */
class Run {
  readonly warnings = new Set<string>();

  constructor(
    private readonly attempts: Attempts,
    private readonly options: RunOptions,
  ) {}

  async from(input: unknown): Promise<Ending> {
    let next = this.enter(this.attempts.manifest.entry, input);
    for (let count = 0; count < MOST_ATTEMPTS && 'step' in next; count++) {
      const { rejected, error, directive } = await this.attempts.make(next);
      if (rejected && count === 0) throw new SapiomError('UNEXPECTED', rejected.message);
      const failure = rejected ?? error;
      if (failure?.retryable === false) return failed({ ...failure, stack: undefined });
      next = directive ? await this.follow(directive, next) : this.again(next, failure?.message);
    }
    if ('outcome' in next) return next;
    this.warnings.add(`The run was stopped after ${MOST_ATTEMPTS} attempts, before step "${next.step}".`);
    return { outcome: 'running' };
  }

  private async follow(directive: NextStepDirective, last: Attempt): Promise<Attempt | Ending> {
    const { step: stepName } = last;
    const declared = this.attempts.manifest.steps[stepName]?.transitions ?? [];
    if (directive.kind !== 'retry' && !declared.some((transition) => permits(transition, directive))) {
      return failed(undeclared(directive, stepName));
    }
    switch (directive.kind) {
      case 'continue':
        return this.enter(directive.stepName, directive.input);
      case 'pause_until_signal':
        return this.enter(directive.resumeStep ?? stepName, await this.payloadFor(directive, stepName));
      case 'terminate':
        return { outcome: 'completed', output: directive.output };
      case 'fail': {
        const { reason = null, output } = directive;
        const message = `Step "${stepName}" failed the run: ${reason ?? 'it gave no reason.'}`;
        return { ...failed({ name: 'AgentFailedByStepError', message, stepName, reason }), output };
      }
      case 'retry': {
        const next = this.again(last, directive.reason);
        const { delayMs = 0 } = directive;
        if ('step' in next && delayMs > 0) {
          await delay(Math.min(delayMs, LONGEST_TIMER_MS), undefined, { signal: this.options.signal });
        }
        return next;
      }
    }
  }

  private enter(step: string, input: unknown): Attempt | Ending {
    if (this.attempts.has(step)) return { step, input, attempt: 0 };
    return failed({ name: 'UnknownStepError', message: `There is no step "${step}".`, stepName: step });
  }

  private again(last: Attempt, why = 'It asked for a retry.'): Attempt | Ending {
    const { maxAttemptsPerStep: maxAttempts = 3 } = this.options;
    const attempts = last.attempt + 1;
    if (attempts < maxAttempts) return { ...last, attempt: attempts };
    const message = `Step "${last.step}" used ${attempts} of ${maxAttempts} attempts. The last one: ${why}`;
    return failed({ name: 'RetryLimitExceededError', message, stepName: last.step, attempts, maxAttempts });
  }

  private async payloadFor(pause: Pause, stepName: string): Promise<unknown> {
    const { name, correlationId } = pause.signal;
    const answer = await this.options.answerPause?.(pause, this.attempts.shared);
    if (answer !== undefined) return answer;
    if (this.attempts.payloads.has(correlationId)) return this.attempts.payloads.get(correlationId);
    this.warnings.add(`Step "${stepName}" waited for "${name}" and got {}. Give its payload in signals.`);
    return {};
  }
}

function permits(transition: Transition, directive: NextStepDirective): boolean {
  if (transition.kind === 'continue') return directive.kind === 'continue' && directive.stepName === transition.target;
  if (transition.kind !== 'pause') return directive.kind === transition.kind;
  return (
    directive.kind === 'pause_until_signal' &&
    directive.signal?.name === transition.signal &&
    (directive.resumeStep ?? transition.resumeStep) === transition.resumeStep
  );
}

function undeclared(directive: Exclude<NextStepDirective, { kind: 'retry' }>, stepName: string): Failure {
  const { kind: directiveKind } = directive;
  const pause = directive.kind === 'pause_until_signal' ? directive : undefined;
  const target = directive.kind === 'continue' ? directive.stepName : pause?.resumeStep;
  const needed = {
    continue: `"${target}" in next`,
    terminate: 'terminal: true',
    fail: 'canFail: true',
    pause_until_signal: `pause: ${JSON.stringify({ signal: pause?.signal?.name, resumeStep: target })}`,
  }[directiveKind];
  const message = `Step "${stepName}" returned ${directiveKind} without declaring ${needed}.`;
  return { name: 'DisallowedTransitionError', message, stepName, directiveKind, target };
}

function failed(error: Failure): Ending {
  return { outcome: 'failed', error };
}
