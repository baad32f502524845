import { setTimeout as delay } from 'node:timers/promises';
import type { Work } from './operation.ts';

const POLL_MS = 100;

/** The resource stays with an operation that nobody can wait for. */
export class Held extends Error {
  constructor(readonly by: Work) {
    super(`It is held by ${by.title}.`);
  }
}

/** Gives a resource to one operation at a time, in order of arrival. */
export class Lock {
  private holder?: Work;
  private last: Promise<unknown> = Promise.resolve();

  async hold<T>(work: Work, use: () => Promise<T>): Promise<T> {
    const previous = this.last;
    let release = (): void => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    this.last = previous.then(() => released);
    try {
      if (this.holder) await this.waitFor(previous, work);
      await previous;
      this.holder = work;
      return await use();
    } finally {
      if (this.holder === work) this.holder = undefined;
      release();
    }
  }

  private async waitFor(previous: Promise<unknown>, work: Work): Promise<void> {
    const free = previous.then(() => true);
    while (!(await Promise.race([free, delay(POLL_MS, false)]))) {
      work.signal.throwIfAborted();
      if (this.holder?.question || this.holder?.job) throw new Held(this.holder);
    }
  }
}
