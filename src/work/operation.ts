import { EventEmitter } from 'node:events';
import type { OpenQuestion, Question, Response } from './question.ts';

export const QUESTION_LIFETIME_MS = 10 * 60_000;

export interface Progress {
  done: number;
  total: number;
  /** As in `lines read`. */
  what: string;
}

/** What running work knows of the operation that it belongs to. */
export interface Work {
  readonly title: string;
  readonly signal: AbortSignal;
  /** Set while the work is parked. */
  readonly question?: Question;
  /** Set once the work goes on without a request waiting for it. */
  readonly job?: string;
  /** Its latest action in SAP, in words. */
  doing?: string;
  /** The values that it typed into SAP, and whether each went into a secret field. */
  readonly typed: Map<string, boolean>;
  /** Parks the work until a person answers. */
  ask(question: Question): Promise<Response>;
  progress(done: number, total: number, what: string): void;
}

/** Why work is cancelled, or refused, after Stop. */
export class Stopped extends Error {
  constructor() {
    super(
      'The user pressed Stop on the console. Nothing runs until they press Resume there. Do not retry it or look for another way; tell the user.',
    );
  }
}

export type Pause<T> = { result: T } | { question: OpenQuestion } | undefined;

type Events = { pause: []; progress: [Progress]; answered: [Question, Response, elapsedMs: number] };

/** A call that the server holds. It outlives the request that began it, so a question never restarts it. */
export class Operation<T> extends EventEmitter<Events> implements Work {
  readonly startedAt = Date.now();
  readonly typed = new Map<string, boolean>();
  question?: OpenQuestion;
  job?: string;
  doing?: string;
  latest?: Progress;
  ended?: { result: T };
  private readonly cancellation = new AbortController();

  /** `run` reports its failures in its result. */
  constructor(
    readonly title: string,
    run: (work: Work) => Promise<T>,
  ) {
    super();
    void Promise.resolve(this)
      .then(run)
      .then((result) => {
        this.ended = { result };
        this.emit('pause');
      });
  }

  get signal(): AbortSignal {
    return this.cancellation.signal;
  }

  ask(question: Question): Promise<Response> {
    if (this.signal.aborted) return Promise.resolve({ answer: 'declined' });
    const askedAt = performance.now();
    return new Promise((resolve) => {
      const expiry = setTimeout(() => open.answer('expired'), QUESTION_LIFETIME_MS).unref();
      const closing = new AbortController();
      const open: OpenQuestion = {
        ...question,
        closed: closing.signal,
        answer: (answer, details) => {
          if (this.question !== open) return;
          this.question = undefined;
          clearTimeout(expiry);
          closing.abort();
          const response = { ...details, answer };
          this.emit('answered', question, response, performance.now() - askedAt);
          resolve(response);
        },
      };
      this.question = open;
      this.emit('pause');
    });
  }

  progress(done: number, total: number, what: string): void {
    this.latest = { done, total, what };
    this.emit('progress', this.latest);
  }

  /** Waits until the work ends or parks. Nothing if it does neither in time. */
  pause(withinMs: number): Promise<Pause<T>> {
    return new Promise((resolve) => {
      const settle = (): void => {
        clearTimeout(timer);
        this.off('pause', settle);
        resolve(this.ended ?? (this.question && { question: this.question }));
      };
      const timer = setTimeout(settle, withinMs);
      this.on('pause', settle);
      if (this.ended || this.question) settle();
    });
  }

  cancel(reason = new Error('The call was cancelled.')): void {
    this.cancellation.abort(reason);
    this.question?.answer('declined');
  }
}
