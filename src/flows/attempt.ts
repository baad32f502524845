// One document's way through SAP, with the journal written before and after each commit.
import { OutcomeUnknown } from '../../bridge/errors.ts';
import { MASK } from '../../bridge/secrets.ts';
import type { Action } from '../guard/model.ts';
import { MESSAGE_POPUP_PROGRAM } from '../guard/standard.ts';
import type { Batch } from '../sap/batch.ts';
import type { Services } from '../sap/binding.ts';
import { Driver } from '../sap/driver.ts';
import { SapError } from '../sap/errors.ts';
import { fieldValue, isField, type Message, placeOf, type Screen } from '../sap/screen/model.ts';
import type { Session } from '../sap/session.ts';
import { hasMessage } from '../sap/steps/conditions.ts';
import { type Report, runSteps } from '../sap/steps/run.ts';
import type { Step } from '../sap/steps/schema.ts';
import { contextOf } from '../sap/steps/trail.ts';
import type { Work } from '../work/operation.ts';
import type { PendingCommit, Question, Response } from '../work/question.ts';
import { allSteps } from './flow.ts';
import type { Item, Ledger } from './ledger.ts';
import type { Plan } from './plan.ts';
import type { Outcome, Request } from './request.ts';
import type { FlowStore } from './store.ts';
import { within } from './within.ts';

const IN_FLIGHT = 'A commit was sent, and its result is not known.';
const NO_SUCCESS = 'A commit was sent, and SAP gave no success message.';
const DOCUMENT_NUMBER = /(?<![\w.,/-])\d{5,}(?![\w/-]|[.,]\d)/g;

export interface Setting {
  environment: Services;
  work: Work;
  plan: Plan;
  ledger: Ledger;
  store: FlowStore;
  mode: Request['mode'];
}

/** Ends a row at a commit that is not to be sent. */
class Withheld extends SapError {}

export class Attempt extends Driver {
  /** The document number, company code and plant that the screen showed at the first commit. */
  context?: Record<string, string>;
  /** The commit that the guard has been given a yes for. */
  private cleared?: PendingCommit;
  /** Something was sent that SAP has not clearly refused. */
  private mayHaveSaved = false;
  private awaitsAnswer = false;
  private success?: Message;
  /** Information in a popup after the last commit. Only the flow can tell whether it means success. */
  private notice?: Message;
  private isReady = false;
  private readonly changes = new Map<string, NonNullable<Outcome['changes']>[number]>();

  constructor(
    private readonly setting: Setting,
    session: Session,
    private readonly item: Item,
  ) {
    const work = within(setting.work, (question) => this.answer(question));
    super(setting.environment, session, work);
  }

  async run(): Promise<Outcome> {
    const { lines, steps } = this.item.document;
    const rows = `Sheet row ${lines.map(({ number }) => number).join(', ')}`;
    this.witness?.worksOn(this, rows);
    await this.look();
    const report = await runSteps(this, steps).finally(() => this.hideSecrets());
    const outcome = this.outcomeOf(report);
    if (outcome.status === 'failed' || outcome.status === 'check in SAP')
      this.witness?.failed(this.work.title, `${outcome.status}: ${outcome.message}`, this.work, rows);
    if (this.setting.mode !== 'run' || outcome.status === 'no commit') return outcome;
    const { status, message, number, changes } = outcome;
    const state = status === 'done' ? 'done' : status === 'failed' ? 'open' : 'uncertain';
    const { at } = await this.setting.ledger.write(this.item, { state, message, document: number, changes });
    return { ...outcome, at };
  }

  /** For a row that a fault of ours or of the disk has cut off. */
  cutOff(message: string): Outcome {
    return { status: this.mayHaveSaved ? 'check in SAP' : 'failed', message };
  }

  override async act(action: Action, batch: Batch, onSent?: () => void): Promise<void> {
    const before = this.canShow ? this.screen : undefined;
    let isSent = false;
    this.hideSecrets();
    try {
      await super.act(action, batch, () => {
        isSent = true;
        onSent?.();
      });
    } catch (error) {
      isSent ||= error instanceof OutcomeUnknown;
      throw error;
    } finally {
      if (isSent) await this.takeAnswer(before);
      this.cleared = undefined;
    }
  }

  private hideSecrets(): void {
    this.setting.ledger.secrets.learn(this, this.item.document);
  }

  private async answer(question: Question): Promise<Response> {
    const { commit } = question;
    const { plan, ledger, mode } = this.setting;
    if (!commit || commit.effect === 'discards') return plan.askOther(question);
    this.context ??= this.canShow ? contextOf(this.screen) : {};
    for (const { label, group, before, after, masked } of commit.changes)
      this.changes.set(JSON.stringify([label, group, after]), { label, group, before, after: masked ? MASK : after });

    const response = mode === 'check' ? undefined : await plan.askCommit(question, commit, this.item.document);
    if (response && response.answer !== 'approved') return response;
    this.isReady = mode === 'check' || (mode === 'approve' && response !== undefined);
    if (this.isReady) throw new Withheld(`Stopped before: ${commit.action}.`);
    if (!response) throw new Withheld(outsidePlan(commit));
    await ledger.write(this.item, { state: 'uncertain', message: IN_FLIGHT, changes: [...this.changes.values()] });
    this.cleared = commit;
    return response;
  }

  /** A success message counts as the answer to a commit, or to the popups that followed it. */
  private async takeAnswer(before?: Screen): Promise<void> {
    const after = this.canShow ? this.screen : undefined;
    if (this.cleared) {
      this.mayHaveSaved ||= !(before && after && isRefusal(before, after));
      this.success = this.notice = undefined;
      this.awaitsAnswer = true;
    } else if (before && after && after.level < before.level && before.program !== MESSAGE_POPUP_PROGRAM) {
      // After Cancel or No, "Action was cancelled" is a message of the type S too.
      this.awaitsAnswer = false;
    }
    if (this.awaitsAnswer && after?.level === 0 && after.message?.type === 'S') this.success ??= after.message;
    if (this.awaitsAnswer && after?.level && after.message?.type === 'I') {
      const { message } = after;
      const isExpected = ({ expect }: Step): boolean => Boolean(expect?.message && hasMessage(message, expect.message));
      if (allSteps(this.item.document.steps).some(isExpected)) this.success = message;
      else this.notice = message;
    }
    this.awaitsAnswer &&= after !== undefined && after.level > 0;
    if (!this.cleared) return;
    const message = after?.message ? messageText(after.message) : IN_FLIGHT;
    const state = this.mayHaveSaved ? 'uncertain' : 'open';
    await this.setting.ledger.write(this.item, { state, message, changes: [...this.changes.values()] });
  }

  private outcomeOf({ results, failure }: Report): Outcome {
    const read = Object.assign({}, ...results.filter(({ verb }) => verb === 'read').map(({ values }) => values));
    const facts = { changes: [...this.changes.values()], read, number: this.success && numberIn(this.success) };
    if (this.isReady) return { ...facts, status: 'ready', message: failure ?? '' };

    const { verb, subject } = results.at(-1) ?? {};
    const stop = failure && `Stopped at ${[verb, subject].filter(Boolean).join(' ')}: ${failure}`;
    const said = this.success && messageText(this.success);
    if (this.mayHaveSaved) {
      const status = said && !stop ? 'done' : 'check in SAP';
      return { ...facts, status, message: [said ?? unconfirmed(this.notice), stop].filter(Boolean).join(' ') };
    }
    const last = results.flatMap(({ messages }) => messages).at(-1);
    if (!stop && !this.context) return { read, status: 'no commit', message: last ? messageText(last) : '' };
    return { read, status: 'failed', message: stop || 'SAP did not take the commit.' };
  }
}

/** An error or warning with the document still in front. A program can show a success in an error's colours. */
function isRefusal(before: Screen, after: Screen): boolean {
  const type = after.message?.type;
  if ((type !== 'E' && type !== 'W') || placeOf(before) !== placeOf(after) || before.title !== after.title)
    return false;
  return [...before.byId.values()]
    .filter((field) => isField(field) && field.kind === 'field' && field.changeable && fieldValue(field))
    .every(({ id }) => after.byId.get(id)?.text.trim() !== '');
}

function unconfirmed(notice?: Message): string {
  if (!notice) return NO_SUCCESS;
  return `${NO_SUCCESS} A popup said ${JSON.stringify(notice.text)}. If that is its success, the flow needs {"expect": {"message": …}} after the commit.`;
}

function outsidePlan({ action, popup, changes }: PendingCommit): string {
  const typed = changes.find(({ byPerson }) => byPerson);
  if (typed) return `Somebody typed into ${JSON.stringify(typed.label)} in SAP GUI, which is outside the plan.`;
  return `${action}${popup ? ` in the popup ${JSON.stringify(`${popup.title}: ${popup.text}`)}` : ''} is outside the plan.`;
}

function messageText({ type, code, text }: Message): string {
  return `${text} (${[type, code].filter(Boolean).join(' ')})`;
}

/** The longest, since a message may also name a plant or a year. */
function numberIn({ text }: Message): string | undefined {
  return text.match(DOCUMENT_NUMBER)?.toSorted((a, b) => b.length - a.length)[0];
}
