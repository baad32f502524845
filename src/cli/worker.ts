// Asks Sapiom for this desktop's orders. Each turn starts from what the cloud and the disk say, so any may be cut off.
import { setTimeout as delay } from 'node:timers/promises';
import { report, resultPath } from '../flows/result.ts';
import { FlowStore } from '../flows/store.ts';
import { checkBatch, dataOf, grantFor } from '../flows/worker/admit.ts';
import { Desk } from '../flows/worker/desk.ts';
import { type Admitted, fulfil } from '../flows/worker/fulfil.ts';
import { refusal } from '../flows/worker/outgoing.ts';
import { boardOf, Declined, type OrderResult, orderOf, type Report, SIGNAL } from '../flows/worker/protocol.ts';
import type { Api } from '../sapiom/api.ts';
import { type Execution, isFinal } from '../sapiom/cloud/execution.ts';
import { Inbox } from '../sapiom/cloud/inbox.ts';
import { sendSignal } from '../sapiom/cloud/runs.ts';
import { readExecution } from '../sapiom/cloud/watch.ts';
import { STOP_SIGNALS } from '../work/signals.ts';
import { homeFolder, outputFolder } from './home.ts';
import { loadRules } from './policy.ts';
import { inSap } from './run.ts';
import { printable } from './terminal.ts';
import { list, senderOf, signedIn } from './worker-approvals.ts';
import type { WorkerFlags } from './worker-commands.ts';

/** Each try of a waiting order attaches to SAP and writes to the audit log. */
const MOST_POLLS_SKIPPED = 11;

/** Trying again could lock the SAP user. */
class LogonFailed extends Error {}

export async function work(flags: WorkerFlags): Promise<void> {
  const desk = new Desk(homeFolder(), flags.name);
  const stop = new AbortController();
  signedIn(stop.signal);
  await loadRules(flags);
  await desk.occupy((id) => {
    for (const signal of STOP_SIGNALS) process.once(signal, () => stop.abort());
    list(flags);
    say(`The worker ${desk.name} waits for orders.`);
    return new Worker(desk, id, flags, stop.signal).run();
  });
}

class Worker {
  private readonly inbox = new Inbox(SIGNAL, ({ sharedState }) => boardOf(sharedState));
  /** Each is said once, for as long as it lasts. */
  private troubles = new Set<string>();

  constructor(
    private readonly desk: Desk,
    private readonly id: string,
    private readonly flags: WorkerFlags,
    private readonly stop: AbortSignal,
  ) {}

  async run(): Promise<void> {
    let skipped = 0;
    while (!this.stop.aborted) {
      const troubles = new Set<string>();
      const note = (subject: string) => (error: Error) => {
        if (error instanceof LogonFailed) throw error;
        const text = `${subject}: ${error.message}`;
        if (!this.troubles.has(text) && !this.stop.aborted) say(text);
        troubles.add(text);
      };
      const poll = async (): Promise<void> => {
        const api = signedIn(this.stop);
        for (const id of await this.inbox.candidates(api)) await this.attend(api, id).catch(note(`Run ${id} waits`));
      };
      await poll().catch(note('Sapiom cannot be asked'));
      const isStuck = [...troubles].some((text) => this.troubles.has(text));
      skipped = isStuck ? Math.min(skipped + 1, MOST_POLLS_SKIPPED) : 0;
      this.troubles = troubles;
      await this.pause(this.stop, 1 + skipped);
    }
  }

  /** Takes the order one step further: refuses it, claims it, runs it, or sends its result again. */
  private async attend(api: Api, executionId: string): Promise<void> {
    const { desk } = this;
    const run = await this.inbox.waiting(api, executionId);
    const board = boardOf(run?.sharedState);
    const open = board?.orders.find(({ desktop, result }) => desktop === desk.name && result === undefined);
    if (!run || !board || !open) return;
    if (open.worker && open.worker !== this.id) throw new Error(`Another worker named ${desk.name} has claimed it.`);

    const id = JSON.stringify([api.account.apiURL, run.id, board.flow, board.system, board.batch, open.rows]);
    const kept = desk.receipt(id);
    if (kept?.result) return this.send(api, run, kept.result);
    try {
      const order = orderOf(board, open);
      const { grant, flow } = grantFor(order, senderOf(api, run.definitionId ?? ''), desk, new FlowStore(homeFolder()));
      const data = dataOf(order, flow);
      checkBatch(order, this.id, await this.inbox.others(api, run));
      // It runs only once the run's own state names this worker, which no second one can be named in too.
      if (!open.worker) return await this.send(api, run);
      await this.fulfil(api, { id, run: run.id, order, grant, flow, data });
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      say(`Run ${run.id} is refused. ${error.message}`);
      return this.send(api, run, refusal(open, error.message, kept !== undefined));
    }
    const result = desk.receipt(id)?.result;
    if (result) await this.send(api, run, result);
  }

  private async fulfil(api: Api, admitted: Omit<Admitted, 'isWanted'>): Promise<void> {
    const { flags, desk } = this;
    const over = new AbortController();
    let isWanted = true;
    const watch = async (): Promise<void> => {
      while (isWanted && (await this.pause(over.signal)))
        isWanted = !(await readExecution(api, admitted.run).then(isFinal, () => false));
    };
    const session = flags.connect || flags.session || flags.system ? {} : { system: admitted.grant.system };
    const path = resultPath({ flow: admitted.flow, mode: 'run' }, outputFolder(flags));
    let isLoggedOn = false;
    void watch();
    try {
      const result = await inSap('sapwright worker', { ...flags, ...session }, false, (surroundings) => {
        this.stop.throwIfAborted();
        isLoggedOn = surroundings.binding.identity !== undefined;
        return fulfil({ ...admitted, isWanted: () => isWanted }, desk, surroundings);
      });
      say(`Run ${admitted.run}, batch ${JSON.stringify(admitted.order.batch)}. ${await report(result, path)}`);
    } catch (error) {
      throw flags.connect && !isLoggedOn && !this.stop.aborted ? new LogonFailed((error as Error).message) : error;
    } finally {
      over.abort();
    }
  }

  /** Whether it arrived shows in the run's state at the next turn. */
  private async send(api: Api, run: Execution, result?: OrderResult): Promise<void> {
    const payload: Report = { desktop: this.desk.name, worker: this.id, result };
    await sendSignal(api, run.id, { name: SIGNAL, correlationId: run.pausedSignalCorrelationId, payload });
  }

  /** False if it was cut short. */
  private pause(signal: AbortSignal, polls = 1): Promise<boolean> {
    return delay(polls * this.flags.poll * 1000, true, { signal }).catch(() => false);
  }
}

function say(text: string): void {
  console.log(printable(`${new Date().toISOString().slice(0, 19)}Z ${text}`));
}
