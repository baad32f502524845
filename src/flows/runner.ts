// Takes a run's documents through SAP, and decides when to stop.
import { Driver } from '../sap/driver.ts';
import { explain, REFUSALS } from '../sap/errors.ts';
import type { Session } from '../sap/session.ts';
import { Attempt, type Setting } from './attempt.ts';
import { startOf } from './flow.ts';
import type { Item } from './ledger.ts';
import { Leftovers } from './leftovers.ts';
import { Queue } from './queue.ts';
import type { Outcome, Request, Result } from './request.ts';
import { inSessions } from './sessions.ts';
import { within } from './within.ts';

const FAILURES_IN_A_ROW = 3;
const NOBODY_THERE = 'The run met a question that its plan does not cover, and nobody can be asked.';

export class Runner {
  readonly outcomes = new Map<Item, Outcome>();
  readonly notes: string[] = [];
  stop?: Result['stop'];
  /** The first document to reach a commit, and what its screen showed there. */
  first?: { item: Item; context: Record<string, string> };
  private readonly queue: Queue;
  private readonly total: number;
  /** By key: a document that is not through. A later one must not overtake it. */
  private readonly stuck = new Map<string, Item>();
  private failures = 0;
  private isProven = false;

  constructor(
    private readonly request: Request,
    private readonly setting: Setting,
  ) {
    const { ledger } = setting;
    this.queue = new Queue(ledger.that('pending'));
    this.total = this.queue.size;
    for (const item of ledger.that('uncertain')) this.stuck.set(item.document.key, item);
  }

  /** Whatever goes wrong, the rows that have run are still reported. */
  async run(session: Session): Promise<void> {
    await this.all(session).catch((error) => this.fail(error));
    this.noteInterruption();
  }

  private async all(session: Session): Promise<void> {
    const { flow, parallel = 1, mode } = this.request;
    this.report();
    // No session is opened before a row has gone all the way, and the person has said yes.
    await this.work(session, () => this.isProven && (mode !== 'approve' || this.first !== undefined));
    if (mode === 'approve' || this.isOver) return;
    if (parallel > 1 && this.queue.size > 1 && this.queue.subjects === 1)
      this.notes.push(
        'The rows ran in one session, since all open the same thing. Give the flow a key that tells them apart.',
      );
    await inSessions(await this.driverOf(session), this.setting.environment, {
      wanted: Math.min(parallel, this.queue.subjects),
      transaction: startOf(flow) ?? '',
      use: (session) => this.work(session, () => false),
      note: (text) => this.notes.push(text),
    });
  }

  private get isOver(): boolean {
    this.noteInterruption();
    return this.stop !== undefined || this.queue.size === 0;
  }

  private noteInterruption(): void {
    const { plan, work } = this.setting;
    if (work.signal.aborted) this.stop ??= { cause: 'cancelled', text: 'The run was cancelled.' };
    const answer = plan.refusal?.answer;
    if (!answer || answer === 'approved') return;
    this.stop ??= { cause: 'not approved', text: this.request.unattended ? NOBODY_THERE : REFUSALS[answer] };
  }

  private async work(session: Session, hasEnough: () => boolean): Promise<void> {
    while (!this.isOver && !hasEnough()) {
      const item = this.queue.take();
      if (!item) return;
      const ahead = this.stuck.get(item.document.key);
      const waits = ahead && ahead.document.digest !== item.document.digest;
      this.outcomes.set(
        item,
        waits
          ? { status: 'not run', message: `It waits for ${ahead.document.label}, which has the same key.` }
          : await this.attempt(session, item),
      );
      this.queue.finish(item);
      this.report();
    }
  }

  private async attempt(session: Session, item: Item): Promise<Outcome> {
    const { plan, mode, work } = this.setting;
    const attempt = new Attempt(this.setting, session, item);
    const leftovers = new Leftovers(this.setting, session);
    leftovers.begin(item.document);
    const outcome = await attempt.run().catch((error) => attempt.cutOff(this.fail(error)));
    if (attempt.context) this.first ??= { item, context: attempt.context };
    if (outcome.status === 'done') plan.fix();

    const isThrough = outcome.status !== 'failed' && outcome.status !== 'check in SAP';
    this.isProven ||= isThrough;
    if (!isThrough && mode === 'run') this.stuck.set(item.document.key, item);
    // Rows that failed last time too would otherwise keep every rerun from getting past them.
    if (isThrough) this.failures = 0;
    else if (item.earlier?.digest !== item.document.digest || outcome.status !== 'failed') this.failures++;

    const isInterrupted = work.signal.aborted || plan.refusal !== undefined;
    const isClean = isThrough && outcome.status !== 'ready' && attempt.whereabouts.level === 0;
    try {
      if (!isClean && !work.signal.aborted) await leftovers.drop();
      if (isClean || !work.signal.aborted) leftovers.end();
    } catch (error) {
      this.fail(error);
    }
    if (!isInterrupted && mode !== 'check' && this.failures >= FAILURES_IN_A_ROW && this.queue.size > 0)
      this.stop ??= { cause: 'failures', text: `The run stopped after ${FAILURES_IN_A_ROW} failures in a row.` };
    return isInterrupted && outcome.status === 'failed' ? { status: 'not run', message: '' } : outcome;
  }

  private async driverOf(session: Session): Promise<Driver> {
    const { environment, work, plan } = this.setting;
    const driver = new Driver(
      environment,
      session,
      within(work, (question) => plan.askOther(question)),
    );
    await driver.look();
    return driver;
  }

  private fail(error: unknown): string {
    const text = explain(error) ?? (error instanceof Error ? error.message : String(error));
    if (!this.setting.work.signal.aborted && !this.setting.plan.refusal) this.stop ??= { cause: 'fault', text };
    return text;
  }

  private report(): void {
    this.setting.work.progress(this.outcomes.size, this.total, this.request.flow.group_by ? 'documents' : 'rows');
  }
}
