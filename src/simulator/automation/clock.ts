/** All of the simulator's timers. */
export class Clock {
  private readonly timers = new Set<NodeJS.Timeout>();
  private owed = 0;

  after(ms: number, then: () => void): void {
    if (ms === Number.POSITIVE_INFINITY) return;
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      then();
    }, ms);
    this.timers.add(timer);
  }

  wait(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  /** Timers cannot wait less than a millisecond, so short delays add up until there is one to wait for. */
  spend(ms: number): Promise<void> | undefined {
    this.owed += ms;
    const due = Math.floor(this.owed);
    this.owed -= due;
    return due > 0 ? this.wait(due) : undefined;
  }

  /** SAP goes on after its client has left, but must not keep the process alive. */
  release(): void {
    for (const timer of this.timers) timer.unref();
  }
}
