import type { NextStepDirective } from './built-in/directives.ts';
import type { Shared } from './built-in/store.ts';
import type { StubCall } from './built-in/stub.ts';
import type { Failure, Log } from './processes/protocol.ts';

export interface TraceEntry {
  step: string;
  attempt: number;
  input?: unknown;
  status: 'succeeded' | 'threw';
  startedAt: string;
  finishedAt: string;
  output?: unknown;
  directive?: NextStepDirective;
  sharedStateAfter?: Shared;
  error?: Failure;
  logs: Log[];
  /** What the step wrote to stdout and stderr. */
  console?: string;
  calls?: StubCall[];
  /** The entry's values are left out. */
  truncated?: true;
}

/** Clients drop a connection over a message of some megabytes. */
export const TRACE_CHARS = 2_000_000;

/** Every attempt of a run, with its values for as long as they fit. */
export class Trace {
  readonly entries: TraceEntry[] = [];
  private left = TRACE_CHARS;

  add(entry: TraceEntry): void {
    const size = JSON.stringify(entry).length;
    if (size <= this.left && !entry.truncated) {
      this.left -= size;
      this.entries.push(entry);
      return;
    }
    const { step, attempt, status, startedAt, finishedAt, error } = entry;
    const brief = error && { name: error.name, message: error.message.slice(0, 500) };
    this.entries.push({ step, attempt, status, startedAt, finishedAt, error: brief, logs: [], truncated: true });
  }

  warnings(): string[] {
    const count = this.entries.filter(({ truncated }) => truncated).length;
    return count > 0 ? [`The trace passed ${TRACE_CHARS} characters, so ${count} of its entries have no values.`] : [];
  }
}

export function outputOf(directive: NextStepDirective): unknown {
  if (directive.kind === 'retry') return undefined;
  return directive.kind === 'continue' ? directive.input : directive.output;
}
