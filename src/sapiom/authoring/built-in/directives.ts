export interface Goto<Target extends string = string> {
  readonly kind: 'continue';
  readonly stepName: Target;
  readonly input?: unknown;
}

export interface Terminate {
  readonly kind: 'terminate';
  readonly output?: unknown;
  readonly reason?: string;
}

export interface Fail extends Omit<Terminate, 'kind'> {
  readonly kind: 'fail';
}

export interface Retry {
  readonly kind: 'retry';
  readonly delayMs?: number;
  readonly reason?: string;
}

interface PauseOptions<Resume extends string> {
  readonly resumeStep?: Resume;
  readonly timeoutMs?: number;
  readonly output?: unknown;
}

export interface Pause<Resume extends string = string> extends PauseOptions<Resume> {
  readonly kind: 'pause_until_signal';
  readonly signal: { readonly name: string; readonly correlationId?: string };
}

export type NextStepDirective = Goto | Terminate | Fail | Retry | Pause;

/** What a launch returns: work that announces its end with a signal. */
export interface DispatchHandle {
  readonly dispatch: { readonly resultSignal: string; readonly correlationId: string };
}

type NamedSignal<Resume extends string> = PauseOptions<Resume> & { signal: string; correlationId?: string };

export const DIRECTIVE_KIND = {
  CONTINUE: 'continue',
  TERMINATE: 'terminate',
  FAIL: 'fail',
  RETRY: 'retry',
  PAUSE_UNTIL_SIGNAL: 'pause_until_signal',
} as const;

export function goto<const Target extends string>(stepName: Target, input?: unknown): Goto<Target> {
  return { kind: 'continue', stepName, input };
}

export function terminate(output?: unknown, { reason }: { reason?: string } = {}): Terminate {
  return { kind: 'terminate', output, reason };
}

export function fail(reason?: string, { output }: { output?: unknown } = {}): Fail {
  return { kind: 'fail', reason, output };
}

export function retry({ delayMs, reason }: Omit<Retry, 'kind'> = {}): Retry {
  return { kind: 'retry', delayMs, reason };
}

export function pauseUntilSignal<const Resume extends string>(
  launch: DispatchHandle | Promise<DispatchHandle>,
  options?: PauseOptions<Resume>,
): Promise<Pause<Resume>>;
export function pauseUntilSignal<const Resume extends string>(signal: NamedSignal<Resume>): Pause<Resume>;
export function pauseUntilSignal(
  what: NamedSignal<string> | DispatchHandle | Promise<DispatchHandle>,
  options?: PauseOptions<string>,
): Pause | Promise<Pause> {
  if ('dispatch' in what || 'then' in what) {
    return Promise.resolve(what).then(({ dispatch: { resultSignal, correlationId } }) =>
      pauseUntilSignal({ ...options, signal: resultSignal, correlationId }),
    );
  }
  const { signal: name, correlationId, resumeStep, timeoutMs, output } = what;
  return { kind: 'pause_until_signal', signal: { name, correlationId }, resumeStep, timeoutMs, output };
}

function guard<Kind extends NextStepDirective['kind']>(kind: Kind) {
  return (directive: NextStepDirective): directive is Extract<NextStepDirective, { kind: Kind }> =>
    directive.kind === kind;
}

export const isContinue = guard('continue');
export const isTerminate = guard('terminate');
export const isFail = guard('fail');
export const isRetry = guard('retry');
export const isPause = guard('pause_until_signal');
