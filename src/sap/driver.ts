import type { Bridge } from '../../bridge/client.ts';
import { ComError, OutcomeUnknown } from '../../bridge/errors.ts';
import { isError, type TreeNode, writes } from '../../bridge/protocol.ts';
import { decide, withheld } from '../guard/decide.ts';
import type { Action, Verdict } from '../guard/model.ts';
import type { Policy } from '../guard/policy.ts';
import type { Rights } from '../guard/rights.ts';
import type { AuditLog } from '../work/audit.ts';
import type { Work } from '../work/operation.ts';
import type { Remembered } from '../work/remembered.ts';
import { describe } from './approval.ts';
import { assertScreen } from './assertions.ts';
import { Batch, type Handle, operationsOf } from './batch.ts';
import { type Approval, Consent } from './consent.ts';
import { explain, mayHaveRun, Refusal, SapError, SCREEN_CHANGED } from './errors.ts';
import type { Cause } from './history.ts';
import type { Intent } from './intent.ts';
import { SCREEN_PROPERTIES } from './screen/elements.ts';
import { readPopupPages } from './screen/html.ts';
import type { Screen } from './screen/model.ts';
import { paint } from './screen/paint.ts';
import { readScreen } from './screen/read.ts';
import { Targets } from './screen/targets.ts';
import type { Session } from './session.ts';
import type { Notation, Notations } from './values/notation.ts';
import type { Witness } from './witness.ts';

const SCRIPTING_READ_ONLY =
  'This SAP system gives scripts read-only access (sapgui/user_scripting_set_readonly). Its Basis team can change that.';

export interface Environment {
  bridge: Bridge;
  policy: Policy;
  rights: Rights;
  audit: AuditLog;
  remembered: Remembered;
  notations: Notations;
  /** While this client records evidence. */
  witness?: Witness;
}

/** One operation's hold on a session. `act` is the only way to change anything in it, and always asks the guard. */
export class Driver {
  private current?: Screen;
  private readonly consent: Consent;

  constructor(
    private readonly environment: Environment,
    readonly session: Session,
    readonly work: Work,
  ) {
    this.consent = new Consent(environment, this, () => this.unchecked);
  }

  /** Whether a person has said yes to anything in this operation. */
  get approved(): boolean {
    return this.consent.given;
  }

  /** Says what the next actions belong to. */
  intend(intent: Intent): void {
    this.consent.begin(intent);
  }

  /** As last read. Refused while the session is in a blocked transaction. */
  get screen(): Screen {
    const reason = this.withheld(this.unchecked);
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

  get policy(): Policy {
    return this.environment.policy;
  }

  get witness(): Witness | undefined {
    return this.environment.witness;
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
    session.masks.reset();
    const screen = await this.complete(root);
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
    return this.complete(root);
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
    const covered = this.session.masks.covered(this.screen);
    return { png: await paint(Buffer.from(png, 'base64'), this.screen.window, covered, 'black'), method };
  }

  /** What the guard makes of an action, without doing it. A refusal throws. */
  judge(action: Action): Verdict {
    if (this.session.scriptingReadOnly) throw new Refusal(SCRIPTING_READ_ONLY);
    const { policy, rights } = this.environment;
    const at = this.session.history.situation(this.unchecked);
    const decision = decide(action, at, policy.at(at), rights);
    if (decision.class === 'refused') throw new Refusal(decision.reason);
    const isUnknown = decision.class === 'commit' && decision.effect === 'unknown';
    return isUnknown && this.consent.isRemembered(action, at) ? { class: 'view' } : decision;
  }

  /**
   * Sends `batch`, which must do `action` and nothing more, and reads the screen that follows. `onSent` runs in
   * between, also when the batch stopped part of the way.
   */
  async act(action: Action, batch: Batch, onSent?: () => void): Promise<void> {
    this.goOn(action);
    const guarded = (): Promise<void> => this.guarded(action, batch, onSent);
    return this.witness?.watch(this, action, guarded) ?? guarded();
  }

  private async guarded(action: Action, batch: Batch, onSent?: () => void): Promise<void> {
    const cause = { action, verdict: this.judge(action) };
    if (action.kind !== 'scroll' && this.canShow) this.work.doing = describe(action, this.screen);
    const at = this.session.history.situation(this.unchecked);
    if (cause.verdict.class !== 'commit') {
      await this.consent.forPoints(action, at);
      return this.perform(cause, batch, onSent);
    }
    const approval = await this.consent.forCommit(action, cause.verdict, at);
    let outcome: Parameters<Approval['conclude']>[0] = 'not_sent';
    const sent = (): void => {
      outcome = 'sent';
      onSent?.();
    };
    try {
      await this.perform(cause, batch, sent, approval);
    } catch (error) {
      if (error instanceof OutcomeUnknown) outcome = 'unknown';
      throw error;
    } finally {
      await approval.conclude(outcome, this.canShow ? this.current : undefined);
    }
  }

  /** Throws once the work is cancelled. A cancelled read still scrolls back. */
  private goOn({ kind }: Action): void {
    if (kind !== 'scroll') this.work.signal.throwIfAborted();
  }

  private async perform(cause: Cause, batch: Batch, onSent?: () => void, approval?: Approval): Promise<void> {
    const { action } = cause;
    // Stop may have come while the audit log was written.
    this.goOn(action);
    const checks = new Batch();
    assertScreen(checks, this.unchecked);
    approval?.assert(checks);
    const wanted = batch.handles.filter((handle) => !this.session.masks.isBlindAssertion(handle));
    const stoppedAt = await this.send([...checks.handles, ...wanted]).catch((error) => {
      if (error instanceof OutcomeUnknown) this.current = undefined;
      throw error;
    });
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
    return this.current !== undefined && !this.withheld(this.current);
  }

  private get unchecked(): Screen {
    if (!this.current) throw new SapError('The screen could not be read. Take a new sap_snapshot.');
    return this.current;
  }

  private withheld(screen: Screen): string | undefined {
    const place = this.session.history.placeOf(screen);
    return withheld(place, this.environment.policy.at(place));
  }

  private async complete(tree: TreeNode): Promise<Screen> {
    const { session, environment } = this;
    const screen = await readScreen(tree, (batch) => this.read(batch), session.identity);
    await readPopupPages(this, screen);
    const { masks } = environment.policy.at(session.history.placeOf(screen));
    if (masks) await session.masks.apply(screen, masks, this);
    return screen;
  }

  /** Stores each answer in its handle, and returns the one at which the batch stopped. */
  private async send(handles: Handle[]): Promise<Handle | undefined> {
    const params = { target: this.session.target, operations: operationsOf(handles) };
    const { values, stopped } = await this.environment.bridge.request('run', params, this.work.signal);
    for (const [index, handle] of handles.entries()) handle.value = values[index];
    this.session.masks.filter(handles);
    return stopped ? handles[values.length - 1] : undefined;
  }
}
