// The one place where what a run saw in SAP is chosen for the cloud. Old and new values never are.
import type { Result } from '../request.ts';
import type { Grant } from './desk.ts';
import { type Envelope, type OrderResult, order } from './protocol.ts';

const LONGEST_MESSAGE = 300;

/** A stop's own text can quote SAP, or name a path. */
const STOPS: Record<NonNullable<Result['stop']>['cause'], string> = {
  held: 'Nothing was run, because rows that this batch sent before now have other values.',
  'not approved': 'The run met a question that the approval does not cover.',
  failures: 'The run stopped after several failures in a row.',
  cancelled: 'The run was stopped: its approval ended, or the Sapiom run did.',
  fault: "The run met a fault. The worker's output on the desktop names it.",
};

/** A row that was sent since `begun` was sent for this order, before a restart. */
export function outgoing({ outcomes, stop }: Result, share: Grant['share'], begun: string): OrderResult {
  const rows = outcomes.flatMap(({ document, status, number, message, read = {}, at = '' }) =>
    document.lines.map((line) => ({
      row: line.number,
      status: status === 'skipped' && at >= begun ? 'done' : status,
      document: number,
      message: (share.includes('messages') && message.slice(0, LONGEST_MESSAGE)) || undefined,
      read: share.includes('values') && Object.keys(read).length > 0 ? read : undefined,
    })),
  );
  return { rows, problem: stop && STOPS[stop.cause] };
}

/** Once an order was begun, only the journal knows which of its rows ran. */
export function refusal(envelope: Envelope, problem: string, wasBegun: boolean): OrderResult {
  const rows = order.shape.rows.safeParse(envelope.rows).data ?? [];
  const note = wasBegun ? ' It had been begun. The same batch, sent again, tells which rows are done.' : '';
  return {
    rows: rows.map(({ row }) => ({ row, status: wasBegun ? 'check in SAP' : 'not run' })),
    problem: problem + note,
  };
}
