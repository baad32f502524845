// Runs an admitted order under its grant, through the same guard and journal as any other run.
import type { Data } from '../data.ts';
import type { Flow } from '../flow.ts';
import { count } from '../plan-text.ts';
import type { Request, Result, Standing, Surroundings } from '../request.ts';
import { runFlow } from '../run.ts';
import { within } from '../within.ts';
import { hasExpired } from './admit.ts';
import { placeOf } from './approve.ts';
import type { Desk, Grant } from './desk.ts';
import { outgoing } from './outgoing.ts';
import { Declined, type Order } from './protocol.ts';

export interface Admitted {
  /** Names the order's receipt. */
  id: string;
  run: string;
  order: Order;
  grant: Grant;
  flow: Flow;
  data: Data;
  /** False once Sapiom's run has ended. */
  isWanted(): boolean;
}

/** Leaves the result in the order's receipt, unless the worker was stopped: its next start goes on from there. */
export async function fulfil(admitted: Admitted, desk: Desk, surroundings: Surroundings): Promise<Result> {
  const { id, run, order, grant, flow, data } = admitted;
  const { work, binding } = surroundings;
  const { batch } = order;
  const { system, user } = await binding.drive(work, async (driver) => placeOf(driver));
  if (system !== grant.system || user !== grant.user)
    throw new Declined("The worker's SAP session is not of the system, client and user that were approved.");

  const receipt = desk.receipt(id) ?? { begun: new Date().toISOString(), used: {} };
  const standing: Standing = {
    terms: [],
    approved: { read: () => grant.covers, write: () => {}, remove: () => {} },
    async spend(rows) {
      if (grant.id in receipt.used) return;
      const left = desk.rowsLeft(grant);
      if (rows > left) throw new Declined(`The order has ${count(rows, 'row')} to run, and the approval ${left} left.`);
      const entry = { worker: desk.name, approval: grant.id, run, flow: flow.name, system, user, batch, rows };
      await binding.services.audit.require({ event: 'worker_order', ...entry });
      receipt.used[grant.id] = rows;
      desk.keep(id, receipt);
    },
  };

  // Progress is reported between rows, which is where a run can stop without leaving one uncertain.
  const ended = new AbortController();
  const watched = Object.assign(
    within(work, async () => ({ answer: 'unreachable' })),
    {
      signal: AbortSignal.any([work.signal, ended.signal]),
      progress(done: number, total: number, what: string): void {
        const holds = admitted.isWanted() && !hasExpired(grant) && desk.grant(flow.name)?.id === grant.id;
        if (!holds && done < total) ended.abort();
        work.progress(done, total, what);
      },
    },
  );
  const request: Request = { flow, data, batch, mode: 'run', unattended: true, standing };
  const result = await runFlow(request, { ...surroundings, work: watched });
  if (!work.signal.aborted) desk.keep(id, { ...receipt, result: outgoing(result, grant.share, receipt.begun) });
  return result;
}
