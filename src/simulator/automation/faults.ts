import type { Options } from '../options.ts';

const FAULTS = ['reject', 'hang', 'busy', 'slow', 'drop', 'crash', 'close', 'user'] as const;
export type Fault = (typeof FAULTS)[number];

/** The one-shot faults that have yet to strike. */
export class Faults {
  private waiting: { fault: Fault; pattern: string; spared: number }[];

  constructor(options: Options) {
    this.waiting = FAULTS.flatMap((fault) => {
      const pattern = options[fault]?.toLowerCase();
      return pattern === undefined ? [] : [{ fault, pattern, spared: options['fault-after'] }];
    });
  }

  take(path: string, member: string): Fault | undefined {
    if (this.waiting.length === 0) return undefined;
    const call = `${path}.${member}`.toLowerCase();
    const due = this.waiting.find((one) => call.includes(one.pattern) && one.spared-- <= 0);
    this.waiting = this.waiting.filter((one) => one !== due);
    return due?.fault;
  }
}
