import { randomUUID } from 'node:crypto';
import { MASK } from '../../bridge/secrets.ts';
import { namesOf, pointsOf } from '../guard/decide.ts';
import type { Action, Commit, Situation } from '../guard/model.ts';
import type { Point } from '../guard/rights.ts';
import type { Entry } from '../work/audit.ts';
import type { Question, Response } from '../work/question.ts';
import { commitText, pendingCommit, pointText } from './approval.ts';
import { assertValues } from './assertions.ts';
import type { Batch } from './batch.ts';
import type { Driver, Environment } from './driver.ts';
import { approvedOnly, NotApproved, Refusal, SCREEN_CHANGED } from './errors.ts';
import { argumentLines, type Intent } from './intent.ts';
import { type Marks, readMarks } from './marked-rows.ts';
import { fingerprintOf, type Screen } from './screen/model.ts';

/** A person's yes to one commit. */
export interface Approval {
  assert(batch: Batch): void;
  /** Writes what came of it to the audit log. */
  conclude(outcome: 'sent' | 'not_sent' | 'unknown', answer?: Screen): Promise<void>;
}

/** Puts one operation's questions to the person, and records the commits that follow. */
export class Consent {
  /** Whether a person has said yes to anything. */
  given = false;
  private intent: Intent;
  private granted = new Set<Point>();

  constructor(
    private readonly environment: Environment,
    private readonly driver: Driver,
    /** The screen even where it is withheld, since leaving it may need a yes. */
    private readonly screen: () => Screen,
  ) {
    this.intent = { title: driver.work.title, args: {} };
  }

  begin(intent: Intent): void {
    this.intent = intent;
    this.granted.clear();
  }

  isRemembered(action: Action, at: Situation): boolean {
    const memory = this.memoryOf(action, at);
    return memory !== undefined && this.environment.remembered.has(memory);
  }

  async forPoints(action: Action, at: Situation): Promise<void> {
    const { rights, policy } = this.environment;
    const inForce = new Set([...rights.points, ...policy.at(at).points]);
    const { title, args, isBatch = false } = this.intent;
    const points = pointsOf(action, at, isBatch).filter((point) => inForce.has(point));
    const [point] = points;
    if (!point || this.granted.has(point)) return;
    const message = pointText(point, title, argumentLines(args, this.driver), action, this.screen());
    await this.ask({ point, yes: 'Yes, run it', message });
    for (const covered of points) this.granted.add(covered);
  }

  async forCommit(action: Action, commit: Commit, at: Situation): Promise<Approval> {
    const { audit, remembered } = this.environment;
    const { history } = this.driver.session;
    const shown = this.screen();
    const marks = this.driver.canShow ? await readMarks(this.driver) : undefined;
    const rows = shown.level > 0 && !marks?.rows.length ? history.markedRows : (marks?.rows ?? []);
    const pending = pendingCommit(action, commit, shown, history, rows);
    const memory = commit.effect === 'unknown' ? this.memoryOf(action, at) : undefined;
    const question = {
      point: 'save',
      message: commitText(pending),
      commit: pending,
      rememberable: memory !== undefined,
      picture: pending.popup?.readable === false ? await this.picture() : undefined,
    };
    const { channel, remember } = await this.ask(question, marks);

    const { sections: _, reason: __, changes, ...facts } = pending;
    const record = {
      id: randomUUID(),
      tool: this.driver.work.title,
      ...facts,
      changes: changes.map((change) => (change.masked ? { ...change, after: MASK } : change)),
      marked_rows: rows.length > 0 ? rows : undefined,
      channel,
      remembered: (memory && remember) || undefined,
    };
    await audit.require({ event: 'commit_approved', ...record }).catch((error: Error) => {
      throw new Refusal(
        `The audit log cannot be written, so commits are refused. Nothing was sent to SAP. ${error.message}`,
      );
    });
    if (memory && remember) remembered.add(memory);
    return {
      assert: (batch) => {
        assertValues(batch, this.screen());
        marks?.assert(batch);
      },
      conclude: (outcome, answer) => {
        if (outcome === 'sent') history.noteCommit(pending.action, commit, rows);
        return audit.note({ event: 'commit', ...record, outcome, answer: answer && answerOf(answer) });
      },
    };
  }

  /** A window that gives none is asked about all the same. */
  private async picture(): Promise<string | undefined> {
    return (await this.driver.capture().catch(() => undefined))?.toString('base64');
  }

  /** A yes counts only while the screen and its values are those that were shown. */
  private async ask(question: Question, marks?: Marks): Promise<Response> {
    const { driver } = this;
    const shown = fingerprintOf(this.screen());
    const response = await driver.work.ask(question);
    if (question.commit) driver.witness?.answered(question, response, driver);
    approvedOnly(response, question);
    await driver.look();
    driver.work.signal.throwIfAborted();
    if (fingerprintOf(this.screen()) !== shown || (marks && !(await marks.holds())))
      throw new NotApproved(`The approval no longer holds. ${SCREEN_CHANGED}`, 'changed', question.point);
    this.given = true;
    return response;
  }

  /** Lists and popups share their programs and screens, so what led there counts too, as does the label. */
  private memoryOf(action: Action, at: Situation): object | undefined {
    const control = namesOf(action, at);
    if (control.length === 0 || !this.environment.policy.at(at).mayRemember) return undefined;
    const { system, transaction, programs, screen } = at;
    return { system, transaction, programs, screen, popup: at.popup && this.screen().title, control };
  }
}

function answerOf({ message, level, title }: Screen): Omit<Entry, 'event'> {
  return { type: message?.type, code: message?.code, text: message?.text, popup: level > 0 ? title : undefined };
}
