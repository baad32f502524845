import type { Bridge } from '../../bridge/client.ts';
import { ComError, OutcomeUnknown } from '../../bridge/errors.ts';
import { isError, writes } from '../../bridge/protocol.ts';
import type { Action, Commit, Verdict } from '../guard/model.ts';
import { decide, type Policy, withheld } from '../guard/policy.ts';
import type { Work } from '../work/operation.ts';
import { assertScreen, assertValues, questionFor, REFUSALS } from './approval.ts';
import { Batch, type Handle, operationsOf } from './batch.ts';
import { explain, mayHaveRun, NotApproved, Refusal, SapError } from './errors.ts';
import type { Cause } from './history.ts';
import { SCREEN_PROPERTIES } from './screen/elements.ts';
import { fingerprintOf, type Screen } from './screen/model.ts';
import { readScreen } from './screen/read.ts';
import { Targets } from './screen/targets.ts';
import type { Session } from './session.ts';
import type { Notation, Notations } from './values/notation.ts';

const SCREEN_CHANGED =
  'The screen changed in the meantime, so nothing was sent to SAP. Look at it again before going on.';

const SCRIPTING_READ_ONLY =
  'This SAP system gives scripts read-only access (sapgui/user_scripting_set_readonly). Its Basis team can change that.';

export interface Environment {
  bridge: Bridge;
  policy: Policy;
  notations: Notations;
}

/** One operation's hold on a session. `act` is the only way to change anything in it, and always asks the guard. */
export class Driver {
  /** Whether a person has said yes to anything in this operation. */
  approved = false;
  private current?: Screen;

  constructor(
    private readonly environment: Environment,
    readonly session: Session,
    readonly work: Work,
  ) {}

  /** As last read. Refused while the session is in a blocked transaction. */
  get screen(): Screen {
    const reason = withheld(this.unchecked);
    if (reason) throw new Refusal(reason);
    return this.unchecked;
  }

  get targets(): Targets {
    return new Targets(this.screen, this.session.refs);
  }

  /** Where the session is, which is never withheld. */
  get whereabouts(): Pick<Screen, 'transaction' | 'program' | 'number' | 'level'> {
    return this.unchecked;
  }

  get notation(): Notation {
    return this.environment.notations.of(this.unchecked);
  }

  async look(cause?: Cause): Promise<void> {
    const { session, environment } = this;
    this.current = undefined;
    // After an action, even a cancelled call must find out what came of it.
    const signal = cause ? undefined : this.work.signal;
    const { root } = await environment.bridge.request(
      'tree',
      { target: session.target, properties: SCREEN_PROPERTIES },
      signal,
    );
    const screen = await readScreen(root, (batch) => this.read(batch), session.identity);
    const { system, client, user } = screen;
    if (user) session.identity = { system, client, user };
    session.history.see(screen, cause);
    this.current = screen;
    this.notation.learnFromFields(screen);
  }

  /** The active window, or one behind it. */
  async window(id: string): Promise<Screen | undefined> {
    const { screen, session } = this;
    const level = Number(/\d+/.exec(id)?.[0]);
    if (level >= screen.level) return level === screen.level ? screen : undefined;
    const params = { target: session.target, root: id, properties: SCREEN_PROPERTIES };
    const { root } = await this.environment.bridge.request('tree', params, this.work.signal);
    return readScreen(root, (batch) => this.read(batch), session.identity);
  }

  async read(batch: Batch): Promise<void> {
    const params = { target: this.session.target, operations: operationsOf(batch.handles) };
    if (writes(params)) throw new Error('A batch that writes must go through act.');
    if (batch.handles.length > 0) await this.send(batch.handles);
  }

  async capture(): Promise<Buffer> {
    return (await this.photograph()).png;
  }

  async photograph(): Promise<{ png: Buffer; method: string }> {
    const params = { target: this.session.target, window: this.screen.window.id };
    const { png, method } = await this.environment.bridge.request('capture', params, this.work.signal);
    return { png: Buffer.from(png, 'base64'), method };
  }

  /** What the guard makes of an action, without doing it. A refusal throws. */
  judge(action: Action): Verdict {
    if (this.session.scriptingReadOnly) throw new Refusal(SCRIPTING_READ_ONLY);
    const decision = decide(action, this.session.history.situation(this.unchecked), this.environment.policy);
    if (decision.class === 'refused') throw new Refusal(decision.reason);
    return decision;
  }

  /**
   * Sends `batch`, which must do `action` and nothing more, and reads the screen that follows. `onSent` runs in
   * between, also when the batch stopped part of the way.
   */
  async act(action: Action, batch: Batch, onSent?: () => void): Promise<void> {
    // A cancelled read still scrolls back.
    if (action.kind !== 'scroll') this.work.signal.throwIfAborted();
    const cause = { action, verdict: this.judge(action) };
    if (cause.verdict.class === 'commit') await this.obtainApproval(action, cause.verdict);
    const checks = new Batch();
    assertScreen(checks, this.unchecked);
    if (cause.verdict.class === 'commit') assertValues(checks, this.unchecked);

    const stoppedAt = await this.send([...checks.handles, ...batch.handles]);
    const failure = isError(stoppedAt?.value)
      ? new ComError(stoppedAt.value.error.code, stoppedAt.value.error.message)
      : undefined;
    if (stoppedAt && checks.handles.includes(stoppedAt)) {
      await this.look();
      throw new SapError(SCREEN_CHANGED);
    }
    onSent?.();
    if (action.kind !== 'scroll' && action.kind !== 'edit') this.session.metadata.clear();
    try {
      if (failure && mayHaveRun(failure.code)) throw failure;
      await this.look(cause);
    } catch (error) {
      this.current = undefined;
      throw cause.verdict.class === 'commit' ? new OutcomeUnknown(explain(error) ?? String(error)) : error;
    }
    if (stoppedAt) throw failure ?? new SapError(SCREEN_CHANGED);
  }

  /** Sends a batch that scrolls a control and reads it. That happens inside SAP GUI, so the screen stays as it is. */
  async scrollControl(batch: Batch): Promise<void> {
    this.judge({ kind: 'scroll' });
    const stoppedAt = await this.send(batch.handles).catch((error) => {
      throw error instanceof OutcomeUnknown ? new SapError(`The read was cut off. ${error.message}`) : error;
    });
    stoppedAt?.check();
  }

  /** Whether there is a screen to show: the last read succeeded, and policy allows it. */
  get canShow(): boolean {
    return this.current !== undefined && !withheld(this.current);
  }

  private get unchecked(): Screen {
    if (!this.current) throw new SapError('The screen could not be read. Take a new sap_snapshot.');
    return this.current;
  }

  private async obtainApproval(action: Action, commit: Commit): Promise<void> {
    const shown = this.unchecked;
    const answer = await this.work.ask(questionFor(action, commit, shown, this.session.history.changes));
    if (answer !== 'approved') throw new NotApproved(REFUSALS[answer], answer);
    await this.look();
    this.work.signal.throwIfAborted();
    if (fingerprintOf(this.unchecked) !== fingerprintOf(shown))
      throw new NotApproved(`The approval no longer holds. ${SCREEN_CHANGED}`, 'changed');
    this.approved = true;
  }

  /** Stores each answer in its handle, and returns the one at which the batch stopped. */
  private async send(handles: Handle[]): Promise<Handle | undefined> {
    const params = { target: this.session.target, operations: operationsOf(handles) };
    const { values, stopped } = await this.environment.bridge.request('run', params, this.work.signal);
    for (const [index, handle] of handles.entries()) handle.value = values[index];
    return stopped ? handles[values.length - 1] : undefined;
  }
}
