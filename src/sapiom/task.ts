/** What long work needs of the call that it belongs to. */
export interface Task {
  readonly signal: AbortSignal;
  progress(done: number, total: number, what: string): void;
}

/** Reports the seconds that pass while `work` runs, which also keeps a client from giving up on the call. */
export async function counting<T>(task: Task, seconds: number, what: string, work: () => Promise<T>): Promise<T> {
  let passed = 0;
  const report = (): void => {
    task.progress(passed, Math.max(passed, seconds), `seconds waited for ${what}`);
    passed++;
  };
  const timer = setInterval(report, 1000);
  report();
  return work().finally(() => clearInterval(timer));
}
