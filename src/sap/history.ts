import { parseCommand } from '../guard/command.ts';
import type { Action, Commit, Place, Situation, Verdict } from '../guard/model.ts';
import * as sap from '../guard/standard.ts';
import type { Change } from '../work/question.ts';
import { isSameText, type Write } from './actions/fields.ts';
import { Changes } from './changes.ts';
import { LastRun } from './last-run.ts';
import {
  canSave,
  commandField,
  type Element,
  fieldValue,
  fingerprintOf,
  isQuestionReadable,
  placeOf,
  type Screen,
} from './screen/model.ts';
import { rowName, trueValue } from './slots.ts';

export interface Cause {
  action: Action;
  verdict: Verdict;
}

/** What the guard needs to know of how a session came to its screen. */
export class History {
  readonly changes = new Changes();
  readonly lastRun = new LastRun();
  private last?: { screen: Screen; fingerprint: string };
  /** Windows up to this level may have a commit waiting behind their message or question; -1 for none. */
  private heldUpTo = -1;
  /** The type of the warning or error behind which a commit may wait. */
  private heldBy = '';
  private opener?: Action;
  private cursor?: string;
  private saving = false;
  private lastMain?: Screen;
  /** SAP has put a question since the main window was last in front. */
  private questioned = false;
  /** An action on marked rows that SAP is still asking about. */
  private onRows?: { action: string; rows: string[] };
  /** Writes whose outcome was lost, until the next screen tells. */
  private unconfirmed?: { screen: Screen; writes: Write[] };
  private path: { transaction: string; programs: string[] } = { transaction: '', programs: [] };

  /** The rows that we marked in the table controls of this screen, by table and number. They may be out of view. */
  readonly marks = new Map<string, string>();

  /** How many commits have been sent. */
  commits = 0;

  /** Of the screen as last read. */
  get fingerprint(): string | undefined {
    return this.last?.fingerprint;
  }

  get markedRows(): string[] {
    return this.onRows?.rows ?? [];
  }

  /** Knows the programs that led here, and nothing else. */
  fork(): History {
    const fork = new History();
    fork.path = structuredClone(this.path);
    return fork;
  }

  /** Takes in each screen as it is read. Without a `cause`, any difference is a person's doing. */
  see(screen: Screen, cause?: Cause): void {
    this.confirmWrites(screen);
    const fingerprint = fingerprintOf(screen);
    if (!cause && fingerprint === this.last?.fingerprint) return;

    const { verdict } = cause ?? {};
    const from = this.last?.screen;
    const isSameScreen = this.lastMain && placeOf(this.lastMain) === placeOf(screen);
    const restarted = cause !== undefined && hasRestarted(cause.action, from, screen);
    if (restarted) {
      this.changes.restart();
      this.release();
      this.path.programs = [];
    }
    if (!verdict || (verdict.class === 'commit' && !(restarted && verdict.effect === 'discards'))) {
      // A popup's Yes may only delete a row, after which the rest is still unsaved.
      this.saving ||= verdict !== undefined && from?.level === 0 && (verdict.effect === 'saves' || !canSave(from));
      this.heldUpTo = screen.level;
    }
    this.heldUpTo = Math.min(this.heldUpTo, screen.level);
    if (verdict?.class === 'commit' || (screen.level === 0 && screen.title !== this.lastMain?.title))
      this.marks.clear();
    this.followChanges(screen, cause);
    this.lastRun.follow(screen, cause?.action, restarted);
    if (screen.level === 0) this.lastMain = screen;

    if (!from?.level) this.opener = cause?.action;
    this.cursor = cause?.action.kind === 'navigate' ? cause.action.label : undefined;

    const type = screen.message?.type;
    if (type === 'W' || type === 'E') {
      if (screen.level === 0 && this.heldUpTo === 0) this.heldBy = type;
    } else if (screen.level === 0 && !(this.heldBy && isSameScreen && leavesWaiting(from, cause))) {
      if (this.saving && type === 'S' && verdict?.class === 'commit') this.changes.clear();
      if (verdict?.class !== 'commit') this.onRows = undefined;
      this.release();
    }
    if (screen.level === 0) this.path = this.placeOf(screen);
    this.last = { screen, fingerprint };
  }

  /** What is typed into a dialog that only selects is no part of a document. */
  noteField(screen: Screen, field: Element, after: string | boolean): void {
    const low = field.name.replace(/-HIGH$/, '-LOW');
    if (this.lastRun.selections.delete(low)) this.changes.supersede(`selection ${low}`);
    if (sap.isSelectingProgram(screen.program)) return;
    const place = `${screen.program}:${screen.number}`;
    const isCriterion = screen.level > Math.max(this.heldUpTo, 0) && sap.isMonitorPopup(place);
    this.changes.noteField(screen, field, after, isCriterion || sap.isSelectingPopup(place));
  }

  noteUnconfirmed(screen: Screen, writes: Write[]): void {
    this.unconfirmed = { screen, writes };
  }

  noteMarks({ id, children, extent }: Element, rows: number[], marked: boolean): void {
    for (const row of rows) {
      const cell = children.find(({ cell }) => cell?.row === row - (extent?.top ?? 0));
      if (marked) this.marks.set(`${id} ${row}`, cell ? rowName(cell) : `Row ${row + 1}`);
      else this.marks.delete(`${id} ${row}`);
    }
  }

  noteSelection(field: Element, summary: string): void {
    const { name, label, secret } = field;
    this.lastRun.selections.set(name, summary);
    this.changes.note(`selection ${name}`, {
      label,
      before: fieldValue(field),
      after: summary,
      masked: secret || undefined,
    });
  }

  /** A variant replaces whatever was entered before. */
  noteVariant(name: string): void {
    this.lastRun.selections.clear();
    this.changes.clear();
    this.changes.note('variant', { label: 'Variant', before: '', after: name });
  }

  /** After the screen that followed has been seen. A later save also saves what was done to marked rows. */
  noteCommit(action: string, { effect }: Commit, rows: string[]): void {
    this.commits++;
    const begun = this.onRows ?? (effect !== 'saves' && rows.length > 0 ? { action, rows } : undefined);
    const screen = this.last?.screen;
    this.onRows = screen?.level ? begun : undefined;
    if (begun && screen && canSave(screen)) this.changes.actions.push(`${begun.action} on ${begun.rows.join('; ')}`);
  }

  /** What the question about an action lists. */
  changesAtStake(action: Action, screen: Screen): Change[] {
    const { personsInputBehind, list } = this.changes;
    return leavesFor(action, screen) === undefined ? list : [...personsInputBehind, ...list];
  }

  /** Also for a screen that has not been seen yet. */
  placeOf({ system, client, transaction, program, number }: Screen): Place {
    const before = this.path.transaction === transaction ? this.path.programs : [];
    const returnsTo = before.indexOf(program);
    const programs = [...(returnsTo < 0 ? before : before.slice(0, returnsTo)), program];
    return { system, client, transaction, program, screen: number, programs };
  }

  situation(screen: Screen): Situation {
    return {
      ...this.placeOf(screen),
      command: commandField(screen)?.text.trim() ?? '',
      popup: screen.level > 0 ? { questionReadable: isQuestionReadable(screen), opener: this.opener } : undefined,
      cursor: this.cursor,
      messageType: (screen.level === 0 && this.heldBy) || (screen.message?.type ?? ''),
      harmlessCause: screen.level > this.heldUpTo,
      userInput: this.changes.holdsPersonsInput(screen),
      userInputBehind: this.changes.personsInputBehind.length > 0,
    };
  }

  private release(): void {
    this.heldUpTo = -1;
    this.heldBy = '';
    this.saving = false;
  }

  /** A field that shows what we sent holds our typing, and not a person's. */
  private confirmWrites(screen: Screen): void {
    const { unconfirmed } = this;
    this.unconfirmed = undefined;
    if (!unconfirmed || placeOf(unconfirmed.screen) !== placeOf(screen)) return;
    for (const { field, shown } of unconfirmed.writes) {
      const now = screen.byId.get(field.id);
      if (now && now.kind !== 'command' && isSameText(String(trueValue(now)), String(shown)))
        this.noteField(unconfirmed.screen, field, trueValue(now));
    }
  }

  private followChanges(screen: Screen, cause?: Cause): void {
    const { lastMain, changes } = this;
    const { action, verdict } = cause ?? {};
    const effect = verdict?.class === 'commit' ? verdict.effect : undefined;
    const vkey = action?.kind === 'key' ? action.vkey : undefined;
    if (vkey === sap.Key.cancel) changes.cancelAbove(screen.level);
    // As after "Other purchase order", where SAP asks whether to save this one.
    const isAnother = lastMain && placeOf(lastMain) === placeOf(screen) && lastMain.title !== screen.title;
    const wasQuestioned = this.questioned;
    if (wasQuestioned && isAnother) changes.replaceDocument();
    this.questioned = screen.level > 0 && (this.questioned || sap.isQuestionProgram(screen.program));
    changes.follow(this.last?.screen, screen, {
      ours: action !== undefined,
      roundTrip: action !== undefined && action.kind !== 'edit',
      submits: vkey === sap.Key.enter || vkey === sap.Key.save,
      mayLeave: sap.LEAVING_KEYS.has(vkey ?? -1) || this.saving || wasQuestioned || effect === 'discards',
      maySave: !cause || effect !== undefined,
    });
  }
}

/** Help and typing send the program no function of their own, so Enter would still resume the one that was held. */
function leavesWaiting(from: Screen | undefined, cause?: Cause): boolean {
  if (!cause) return !from?.message;
  const { action, verdict } = cause;
  if (verdict.class === 'commit') return false;
  if (from?.level || action.kind === 'edit') return true;
  return action.kind === 'key' ? sap.HARMLESS_KEYS.has(action.vkey) : action.kind === 'navigate' && !from?.message;
}

/** The transaction for which an action ends the current one, if it does. Empty for the menu. */
function leavesFor(action: Action, from?: Screen): string | undefined {
  const typed = action.kind === 'key' && from ? (commandField(from)?.text ?? '') : '';
  const command = parseCommand(action.kind === 'command' ? action.text : typed);
  if (command.kind === 'transaction') return command.newSession ? undefined : command.code;
  return command.kind === 'leave' ? '' : undefined;
}

/** A transaction that does not start may leave the document open, with all that was entered. */
function hasRestarted(action: Action, from: Screen | undefined, screen: Screen): boolean {
  const code = leavesFor(action, from);
  const isSameScreen = from && placeOf(from) === placeOf(screen) && from.title === screen.title;
  const wasRefused = isSameScreen && code !== screen.transaction && (screen.level > 0 || screen.message !== undefined);
  return code !== undefined && !wasRefused;
}
