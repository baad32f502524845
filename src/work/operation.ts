import { randomUUID } from 'node:crypto';

export const QUESTION_LIFETIME_MS = 10 * 60_000;

export interface Question {
  message: string;
}

/** `unreachable`: there was no way to ask. `automatic`: the answer came too fast to be a person's. */
export type Answer = 'approved' | 'declined' | 'expired' | 'unreachable' | 'automatic';

export interface OpenQuestion extends Question {
  /** Unguessable, and good for one answer. */
  handle: string;
  askedAt: number;
  answer(answer: Answer): void;
}

/** What running work knows of the operation that it belongs to. */
export interface Work {
  readonly title: string;
  readonly signal: AbortSignal;
  /** Parks the work until a person answers. */
  ask(question: Question): Promise<Answer>;
  /** Whether the work is parked. */
  readonly question?: Question;
}

/** A call that the server holds. It outlives the request that began it, so a question never restarts it. */
export class Operation<T> implements Work {
  readonly result: Promise<T>;
  question?: OpenQuestion;
  private readonly cancellation = new AbortController();
  private onQuestion?: () => void;

  constructor(
    readonly title: string,
    run: (work: Work) => Promise<T>,
  ) {
    this.result = Promise.resolve(this).then(run);
  }

  get signal(): AbortSignal {
    return this.cancellation.signal;
  }

  ask(question: Question): Promise<Answer> {
    if (this.signal.aborted) return Promise.resolve('declined');
    return new Promise((resolve) => {
      const expiry = setTimeout(() => open.answer('expired'), QUESTION_LIFETIME_MS).unref();
      const open: OpenQuestion = {
        ...question,
        handle: randomUUID(),
        askedAt: performance.now(),
        answer: (answer) => {
          if (this.question !== open) return;
          this.question = undefined;
          clearTimeout(expiry);
          resolve(answer);
        },
      };
      this.question = open;
      this.onQuestion?.();
    });
  }

  /** Waits until the work ends or parks. */
  async pause(): Promise<{ result: T } | { question: OpenQuestion }> {
    while (!this.question) {
      const asked = new Promise<undefined>((resolve) => {
        this.onQuestion = () => resolve(undefined);
      });
      const ended = await Promise.race([this.result.then((result) => ({ result })), asked]);
      if (ended) return ended;
    }
    return { question: this.question };
  }

  cancel(): void {
    this.cancellation.abort(new Error('The call was cancelled.'));
    this.question?.answer('declined');
  }
}
