import type { Operation } from './operation.ts';

const ENDED_KEPT = 50;

let lastNumber = 0;

export type JobState = 'running' | 'waiting_for_approval' | 'cancelling' | 'cancelled' | 'done';

/** One client's operations that took too long for a request, and went on. */
export class Jobs<T> {
  private readonly byId = new Map<string, Operation<T>>();

  get all(): Operation<T>[] {
    return [...this.byId.values()];
  }

  get(id: string): Operation<T> | undefined {
    return this.byId.get(id);
  }

  adopt(operation: Operation<T>): void {
    operation.job ??= `job-${++lastNumber}`;
    this.byId.set(operation.job, operation);
    const ended = this.all.filter(({ ended }) => ended);
    for (const { job = '' } of ended.slice(0, -ENDED_KEPT)) this.byId.delete(job);
  }
}

export function stateOf({ ended, question, signal }: Operation<unknown>): JobState {
  if (signal.aborted) return ended ? 'cancelled' : 'cancelling';
  return ended ? 'done' : question ? 'waiting_for_approval' : 'running';
}
