import { OutcomeUnknown } from '../../../bridge/errors.ts';
import { MASK } from '../../../bridge/secrets.ts';
import type { Action } from '../../guard/model.ts';
import { shownValue } from '../../sap/actions/fields.ts';
import type { Driver } from '../../sap/driver.ts';
import { explain } from '../../sap/errors.ts';
import { READABLE } from '../../sap/screen/targets.ts';
import type { Session } from '../../sap/session.ts';
import type { Witness } from '../../sap/witness.ts';
import type { Work } from '../../work/operation.ts';
import type { Change, Question, Response } from '../../work/question.ts';
import { Album } from './album.ts';
import { type Entry, type Evidence, shown } from './model.ts';
import { answerOf, isSame, placeIn, titleOf, viewOf } from './screens.ts';

const MOST_ENTRIES = 5000;
const MOST_VALUES = 50_000;
const MOST_CHARACTERS = 10_000_000;
const WITHHELD = 'The policy blocks this transaction, so its screen is withheld.';
/** The rest of a question shows values to the person, masked ones included. */
const PLAN_TERM = /^(Flow|File|SHA-256|Batch|Accepted warnings): /;

/** How far the record has followed one session. */
interface Thread {
  /** What the screen showed when it was last seen. */
  view?: string;
  /** Input that the next action will send. */
  input?: Entry;
  acting?: Entry;
}

/** Everything that one client does between start and stop, masked as it is taken. */
export abstract class Recording implements Witness {
  private readonly started = new Date();
  private readonly entries: Entry[] = [];
  private readonly threads = new WeakMap<Session, Thread>();
  private readonly subjects = new WeakMap<Driver, string>();
  private readonly album = new Album();
  private values = 0;
  private characters = 0;
  private fullSince?: Date;
  /** A call that stops at it gets no entry of its own. */
  private lastProblem?: string;

  abstract leave(): Promise<void>;

  evidence(title: string): Evidence {
    const { started, entries, album, fullSince } = this;
    const full = `INCOMPLETE: the record was full at ${fullSince?.toISOString()}. Nothing after that is in it.`;
    return { title, started, ended: new Date(), entries, limits: [...(fullSince ? [full] : []), ...album.limits] };
  }

  async arrived(driver: Driver): Promise<void> {
    const thread = this.threadOf(driver);
    const [seen, view] = [thread.view, viewOf(driver)];
    if (seen === view) return;
    Object.assign(thread, { view, input: undefined });
    const entry = this.add(seen ? 'Screen changed outside this record' : 'Screen at the start', driver);
    if (!driver.canShow) entry.facts.push(['Screen', WITHHELD]);
    else await this.album.take(driver, entry, driver.screen.title, false);
  }

  worksOn(driver: Driver, subject: string): void {
    this.subjects.set(driver, subject);
  }

  async watch(driver: Driver, action: Action, perform: () => Promise<void>): Promise<void> {
    const thread = this.threadOf(driver);
    try {
      if (action.kind === 'scroll' || action.kind === 'edit') await perform();
      else await this.follow(driver, action, perform);
      if (action.kind === 'edit' && action.selects) this.inputOf(driver).facts.push(['Selection', action.label]);
    } finally {
      thread.view = viewOf(driver);
    }
  }

  entered(driver: Driver, change: Change): void {
    if (this.hasRoomFor(`${change.before}${change.after}`)) this.inputOf(driver).values.push(masked(change));
  }

  checked(driver: Driver, what: string, targets: string[]): void {
    const fields = targets.flatMap((target) => driver.targets.all(target, READABLE));
    const lines = fields.map((field): [string, string] => [field.label || field.name, shown(shownValue(field))]);
    if (lines.every(([, value]) => this.hasRoomFor(value))) this.add(`${what} on the screen`, driver).facts = lines;
  }

  answered({ message, commit }: Question, { answer, channel }: Response, driver?: Driver): void {
    const [headline = '', ...details] = message.split('\n');
    const entry = (driver && this.threadOf(driver).acting) || this.add('Question to the user');
    entry.decision = { answer, channel, at: new Date() };
    if (!commit)
      entry.facts.push(['Question', [headline, ...details.filter((line) => PLAN_TERM.test(line))].join('\n')]);
    else if (!driver?.canShow) entry.commit = { changes: [] };
    else
      entry.commit = {
        changes: commit.changes.map(masked),
        transportRequest: commit.transportRequest,
        document: commit.title,
      };
  }

  failed(tool: string, cause: string, work: Work, subject?: string): void {
    // A script's calls are recorded one by one, and the other tools do nothing in SAP.
    if (!subject && (!tool.startsWith('sap_') || /^sap_(evidence|job)$/.test(tool))) return;
    const [problem = ''] = withoutSecrets(cause, work).split(/\n| Candidates: /);
    if (!this.lastProblem || !problem.includes(this.lastProblem))
      Object.assign(this.add(`${tool} stopped`), { problem, subject });
    this.lastProblem = undefined;
  }

  private async follow(driver: Driver, action: Action, perform: () => Promise<void>): Promise<void> {
    const thread = this.threadOf(driver);
    const before = driver.canShow ? driver.screen : undefined;
    const isCommit = commits(driver, action);
    const title = titleOf(action, before);
    // Moving the cursor or opening a menu is no step, and only the next screen tells that from picking a tab.
    const mayBeIdle = action.kind === 'navigate' && !isCommit;
    if (mayBeIdle) {
      await perform();
      if (before && driver.canShow && isSame(before, driver.screen)) return;
    }
    const { input } = thread;
    // The input becomes part of the action that sends it.
    if (input && this.entries.includes(input)) this.entries.splice(this.entries.indexOf(input), 1);
    const entry = Object.assign(this.add(title, driver), input && { values: input.values, facts: input.facts });
    Object.assign(thread, { input: undefined, acting: entry });
    Object.assign(entry, placeIn(before));
    try {
      if (!mayBeIdle) {
        if (input || isCommit) await this.picture(driver, entry, 'Before', isCommit);
        await perform();
      }
    } catch (error) {
      const cause = withoutSecrets(explain(error) ?? 'The call was cancelled, or failed.', driver.work);
      [this.lastProblem] = cause.split('\n');
      const isRefused = entry.decision && entry.decision.answer !== 'approved';
      entry.problem = isRefused
        ? 'Not sent to SAP.'
        : error instanceof OutcomeUnknown
          ? `CHECK IN SAP. ${cause}`
          : cause;
      throw error;
    } finally {
      thread.acting = undefined;
    }
    if (!driver.canShow) return void entry.facts.push(['Next screen', WITHHELD]);
    const isError = /[EA]/.test(driver.screen.message?.type ?? '');
    this.lastProblem = isError ? driver.screen.message?.text : undefined;
    entry[isError ? 'problem' : 'answer'] = answerOf(driver.screen);
    await this.picture(driver, entry, 'After', isCommit || isError);
  }

  private async picture(driver: Driver, entry: Entry, when: string, isImportant: boolean): Promise<void> {
    if (driver.canShow && !this.fullSince)
      await this.album.take(driver, entry, `${when}: ${driver.screen.title}`, isImportant);
  }

  private hasRoomFor(value: string): boolean {
    if (++this.values > MOST_VALUES || (this.characters += value.length) > MOST_CHARACTERS)
      this.fullSince ??= new Date();
    return !this.fullSince;
  }

  private inputOf(driver: Driver): Entry {
    return (this.threadOf(driver).input ??= this.add('Input', driver));
  }

  private add(title: string, driver?: Driver): Entry {
    const entry: Entry = { at: new Date(), title, values: [], facts: [], pictures: [] };
    if (this.fullSince || this.entries.length >= MOST_ENTRIES) this.fullSince ??= entry.at;
    else this.entries.push(entry);
    entry.subject = driver && this.subjects.get(driver);
    const { identity, target } = driver?.session ?? {};
    if (identity) entry.logon = `${identity.system}, client ${identity.client}, user ${identity.user}`;
    return Object.assign(entry, placeIn(driver?.canShow ? driver.screen : undefined), {
      session: target?.session?.number,
    });
  }

  private threadOf({ session }: Driver): Thread {
    const thread = this.threads.get(session) ?? {};
    this.threads.set(session, thread);
    return thread;
  }
}

function commits(driver: Driver, action: Action): boolean {
  try {
    return driver.judge(action).class === 'commit';
  } catch {
    // The action itself will be refused.
    return false;
  }
}

function masked(change: Change): Change {
  return change.masked ? { ...change, before: change.before && MASK, after: MASK } : change;
}

function withoutSecrets(text: string, { typed }: Work): string {
  const secrets = [...typed].flatMap(([value, isSecret]) => (isSecret && value.trim() ? value : []));
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
}
