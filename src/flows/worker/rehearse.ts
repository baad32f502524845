// Answers an agent's orders as its workers would, for a local run.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Binding } from '../../sap/binding.ts';
import type { Work } from '../../work/operation.ts';
import { runFlow } from '../run.ts';
import { FlowStore } from '../store.ts';
import { within } from '../within.ts';
import { dataOf, installed } from './admit.ts';
import { outgoing, refusal } from './outgoing.ts';
import { boardOf, Declined, type OrderResult, orderOf, type Report, SIGNAL } from './protocol.ts';

/** Nobody is asked, so `simulator` must never lead to SAP. Journals and plans go to a folder that is thrown away. */
export class Rehearsal {
  private stage?: { binding: Binding; folder: string };

  constructor(
    private readonly simulator: () => Promise<Binding>,
    private readonly home: string,
    private readonly work: Work,
  ) {}

  get wasUsed(): boolean {
    return this.stage !== undefined;
  }

  /** Nothing for a pause that waits for no worker. */
  async answer(signal: string, shared: unknown): Promise<Report | undefined> {
    const board = signal === SIGNAL ? boardOf(shared) : undefined;
    const open = board?.orders.find(({ result }) => result === undefined);
    if (!board || !open) return undefined;
    const report = (result: OrderResult): Report => ({ desktop: open.desktop, worker: 'simulator', result });
    try {
      const order = orderOf(board, open);
      const flow = installed(new FlowStore(this.home), order.flow);
      const request = { flow, data: dataOf(order, flow), batch: order.batch, mode: 'run' } as const;
      this.stage ??= { binding: await this.simulator(), folder: await mkdtemp(join(tmpdir(), 'sapwright-')) };
      const { binding, folder } = this.stage;
      const work = within(this.work, async () => ({ answer: 'approved', channel: 'plan' }));
      const begun = new Date().toISOString();
      const result = await runFlow(request, { binding, work, store: new FlowStore(folder) });
      return report(outgoing(result, ['messages', 'values'], begun));
    } catch (error) {
      if (error instanceof Declined) return report(refusal(open, error.message, false));
      throw error;
    }
  }

  async close(): Promise<void> {
    if (!this.stage) return;
    await this.stage.binding.services.bridge.close();
    await rm(this.stage.folder, { recursive: true, force: true });
  }
}
