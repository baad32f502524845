// One yes for many rows. The guard still stops at every commit; the plan answers those that the person approved.
import pLimit from 'p-limit';
import { Key } from '../guard/standard.ts';
import { keyName } from '../sap/keys.ts';
import { isMessage } from '../sap/steps/conditions.ts';
import type { Work } from '../work/operation.ts';
import type { PendingCommit, Question, Response } from '../work/question.ts';
import type { CoverStore } from './approvals.ts';
import { type Cover, commitCover, isSameCover, pointCover } from './covers.ts';
import type { Document } from './documents.ts';

const COVERED: Response = { answer: 'approved', channel: 'plan' };

export interface Terms {
  /** The plan in words, with the lines for what it covers. */
  describe(covers: string[]): string;
  acceptedWarnings: string[];
  seen: CoverStore;
  approved: CoverStore;
  onApproved(covers: string[], response: Response): Promise<void>;
}

export class Plan {
  /** The answer that ended the run. */
  refusal?: Response;
  private isApproved = false;
  /** Until a row has gone all the way, it is not known which commits the flow takes. */
  private isFixed = false;
  private covers: Cover[];
  /** A person has one question in front of them, however many sessions work. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly work: Work,
    private readonly terms: Terms,
  ) {
    this.covers = terms.seen.read() ?? [];
  }

  /** Takes up the approval that a person gave earlier, if there is one. */
  restore(): boolean {
    const covers = this.terms.approved.read();
    this.covers = covers ?? [];
    this.isApproved = this.isFixed = covers !== undefined;
    return this.isApproved;
  }

  withdraw(): void {
    this.terms.approved.remove();
  }

  fix(): void {
    this.isFixed = true;
  }

  /** For a confirmation point, or for losing a person's input. */
  askOther(question: Question): Promise<Response> {
    const cover = question.commit ? undefined : pointCover(question.point);
    return this.inTurn(async () => {
      if (cover && this.isApproved && this.has(cover)) return COVERED;
      if (cover && !this.isApproved) this.covers = this.with(cover);
      return this.ask(question);
    });
  }

  /** Nothing if the commit is outside the plan. */
  askCommit(question: Question, commit: PendingCommit, document: Document): Promise<Response | undefined> {
    const cover = commitCover(commit, document);
    return this.inTurn(async () => {
      if (commit.changes.some(({ byPerson }) => byPerson)) return undefined;
      const isCovered = this.isApproved && (this.has(cover) || this.confirmsWarning(commit));
      const forRow = `${document.label}:\n${question.message}`;
      // Nobody here can tell whether it asks the same as before.
      if (isCovered && commit.popup?.readable === false) return this.ask({ ...question, rememberable: false });
      if (isCovered) return COVERED;
      return this.isFixed ? undefined : this.propose(cover, forRow, question.picture);
    });
  }

  private async propose(cover: Cover, forRow: string, picture?: string): Promise<Response> {
    const { terms } = this;
    const covers = this.with(cover);
    const words = covers.map(({ words }) => words);
    const message = this.isApproved
      ? `The flow takes a further commit. Add it to the plan, for every row?\n  ${cover.words}\n\n${forRow}`
      : `${terms.describe(words)}\n\nFirst comes ${forRow}`;
    const response = await this.ask({ point: 'plan', message, picture, yes: 'Yes, approve the plan' });
    if (response.answer === 'declined' && response.channel) this.withdraw();
    if (response.answer !== 'approved') return response;

    await terms.onApproved(words, response);
    terms.seen.write(covers);
    // A client's dialog speaks for one call. What a person says at this computer holds for a scheduler too.
    if (response.channel === 'terminal' || response.channel === 'console') terms.approved.write(covers);
    this.covers = covers;
    this.isApproved = true;
    return response;
  }

  private async ask(question: Question): Promise<Response> {
    const response = this.refusal ?? (await this.work.ask(question));
    if (response.answer !== 'approved') this.refusal = response;
    return { ...response, remember: false };
  }

  private confirmsWarning({ message, popup, control }: PendingCommit): boolean {
    if (message?.type !== 'W' || popup || control !== keyName(Key.enter)) return false;
    return this.terms.acceptedWarnings.some((code) => isMessage(message, code));
  }

  private has(cover: Cover): boolean {
    return this.covers.some((other) => isSameCover(cover, other));
  }

  private with(cover: Cover): Cover[] {
    return this.has(cover) ? this.covers : [...this.covers, cover];
  }
}
