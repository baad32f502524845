/** What long work needs of the call that it belongs to. */
export interface Task {
  readonly signal: AbortSignal;
  progress(done: number, total: number, what: string): void;
}
