import { z } from 'zod';
import { stateOf } from '../../work/jobs.ts';
import type { Operation } from '../../work/operation.ts';
import { type Reply, tool } from '../tool.ts';

const CANCEL_WAIT_MS = 5000;

export const job = tool({
  name: 'sap_job',
  toolsets: ['core'],
  description:
    'A call that takes over 45 s returns a job id and goes on. wait gives its result, and puts its questions to the user. Without id, status lists the jobs.',
  access: 'read',
  input: z.strictObject({ id: z.string().optional(), action: z.enum(['status', 'wait', 'cancel']).default('status') }),
  async run({ id, action }, { client: { jobs } }) {
    const list = jobs.all.map(jobLine).join('\n') || 'There are no jobs.';
    if (!id && action === 'status') return { text: list };
    const open = jobs.all.filter(({ ended }) => !ended);
    const [operation, other] = id ? [jobs.get(id)] : open.length > 0 ? open : jobs.all.slice(-1);
    if (!operation || other)
      return { text: `${id ? `There is no job ${id}.` : 'Name the job by its id.'}\n${list}`, isError: true };

    if (action === 'wait') return { follow: operation };
    if (action === 'cancel' && !operation.ended) {
      operation.cancel();
      await operation.pause(CANCEL_WAIT_MS);
    }
    const result = operation.ended?.result;
    return {
      text: [jobLine(operation), result?.text].filter(Boolean).join('\n'),
      isError: result?.isError && !operation.signal.aborted,
    };
  },
});

export function jobLine(operation: Operation<Reply>): string {
  const { job, title, latest, startedAt, ended } = operation;
  const state = stateOf(operation);
  const line = `${job} (${title}): ${state === 'done' && ended?.result.isError ? 'failed' : state}`;
  if (ended) return line;
  const progress = latest ? `, ${latest.done} of ${latest.total} ${latest.what}` : '';
  return `${line} after ${Math.round((Date.now() - startedAt) / 1000)} s${progress}. Call sap_job with {"id": "${job}", "action": "wait"}.`;
}
