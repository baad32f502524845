import { setTimeout as delay } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { Api, workflows } from '../api.ts';
import { parsedOrText, recordOf } from '../json.ts';
import { awaitsSignal, EXECUTION, type Execution, isFinal, REFERENCE } from './execution.ts';

const CHANGES: unknown[] = [
  'step.started',
  'step.captured',
  'cost.updated',
  'run.paused',
  'run.resumed',
  'run.terminal',
];
/** Past it the parser throws. */
const LONGEST_FRAME = 1_000_000;
const POLL = { firstMs: 1000, growth: 1.5, longestMs: 5000 };

export function listExecutions(api: Api): Promise<z.output<typeof REFERENCE>[]> {
  return api.expect(z.array(REFERENCE), 'GET', workflows`/executions`);
}

export function readExecution(api: Api, id: string): Promise<Execution> {
  return api.expect(EXECUTION, 'GET', workflows`/executions/${id}`);
}

/** The run once it has ended or needs a signal, else as last seen when the time is up. */
export async function watchExecution(api: Api, id: string, seconds: number): Promise<Execution> {
  const isSettled = (execution: Execution): boolean => isFinal(execution) || awaitsSignal(execution);
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), seconds * 1000);
  const timed = new Api(AbortSignal.any([api.signal, over.signal]), api.account);
  let execution: Execution | undefined;
  try {
    execution = await readExecution(api, id);
    if (isSettled(execution)) return execution;
    for await (const _ of changesOf(timed, id)) {
      execution = await readExecution(timed, id);
      if (isSettled(execution)) break;
    }
    return execution;
  } catch (error) {
    if (execution && over.signal.aborted) return execution;
    throw error;
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

/** Yields whenever the run may have changed: by its stream for as long as that lasts, then by the clock. */
async function* changesOf(api: Api, id: string): AsyncGenerator<void> {
  try {
    yield* streamedChanges(api, id);
  } catch {
    // Polling takes over, or meets the same cancellation.
  }
  for (let pause = POLL.firstMs; ; pause = Math.min(pause * POLL.growth, POLL.longestMs)) {
    yield await delay(pause, undefined, { signal: api.signal });
  }
}

async function* streamedChanges(api: Api, id: string): AsyncGenerator<void> {
  const { ok, body } = await api.events(workflows`/executions/${id}/stream`);
  if (!ok || !body) return;
  // No frame tells of what happened before the stream was open.
  yield;
  let changed = false;
  const parser = createParser({
    maxBufferSize: LONGEST_FRAME,
    onEvent: ({ data }) => (changed ||= CHANGES.includes(recordOf(parsedOrText(data)).type)),
  });
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    parser.feed(text);
    if (changed) yield;
    changed = false;
  }
}
