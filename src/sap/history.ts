import { parseCommand } from '../guard/command.ts';
import type { Action, Commit, Place, Situation, Verdict } from '../guard/model.ts';
import * as sap from '../guard/standard.ts';
import { Changes, rowName } from './changes.ts';
import { asksForCriteria, type Criterion, criteriaOf, restrictsValueHelp } from './criteria.ts';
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

export interface Cause {
  action: Action;
  verdict: Verdict;
}

/** What the guard needs to know of how a session came to its screen. */
export class History {
  readonly changes = new Changes();
  /** What the selection screen held when the report in front was run. */
  private reportCriteria: Criterion[] = [];
  /** What a value help's restriction dialog held, while its hit list is open. */
  private hitList?: { level: number; criteria: Criterion[] };
  /** What we put into multiple selections, which the screen does not show, by field name. */
  private readonly selections = new Map<string, string>();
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
  private path: { transaction: string; programs: string[] } = { transaction: '', programs: [] };

  /** The rows that we marked in the table controls of this screen, by table and number. They may be out of view. */
  readonly marks = new Map<string, string>();

  /** How many commits have been sent. */
  commits = 0;

  /** Of the screen as last read. */
  get fingerprint(): string | undefined {
    return this.last?.fingerprint;
  }

  /** What selected the records in the top window. */
  get criteria(): Criterion[] {
    const level = this.last?.screen.level ?? 0;
    if (level === 0) return this.reportCriteria;
    return this.hitList?.level === level ? this.hitList.criteria : [];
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
    const fingerprint = fingerprintOf(screen);
    if (!cause && fingerprint === this.last?.fingerprint) return;

    const { verdict } = cause ?? {};
    const from = this.last?.screen;
    const isSameScreen = this.lastMain && placeOf(this.lastMain) === placeOf(screen);
    if (cause && restarts(cause.action, from)) {
      this.changes.restart();
      this.release();
      this.path.programs = [];
    } else if (!verdict || verdict.class === 'commit') {
      // A popup's Yes may only delete a row, after which the rest is still unsaved.
      this.saving ||= verdict !== undefined && from?.level === 0 && (verdict.effect === 'saves' || !canSave(from));
      this.heldUpTo = screen.level;
    }
    this.heldUpTo = Math.min(this.heldUpTo, screen.level);
    if (verdict?.class === 'commit' || (screen.level === 0 && screen.title !== this.lastMain?.title))
      this.marks.clear();
    this.followChanges(screen, cause?.action);
    this.followCriteria(screen, cause);
    this.followHitList(screen, cause?.action);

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
    this.selections.delete(field.name.replace(/-HIGH$/, '-LOW'));
    if (sap.isSelectingProgram(screen.program)) return;
    const place = `${screen.program}:${screen.number}`;
    const isCriterion = screen.level > Math.max(this.heldUpTo, 0) && sap.isMonitorPopup(place);
    this.changes.noteField(screen, field, after, isCriterion || sap.isSelectingPopup(place));
  }

  noteMarks({ id, children, extent }: Element, rows: number[], marked: boolean): void {
    for (const row of rows) {
      const cell = children.find(({ cell }) => cell?.row === row - (extent?.top ?? 0));
      if (marked) this.marks.set(`${id} ${row}`, cell ? rowName(cell) : `Row ${row + 1}`);
      else this.marks.delete(`${id} ${row}`);
    }
  }

  noteSelection(field: Element, summary: string): void {
    this.selections.set(field.name, summary);
    this.changes.note(`selection ${field.name}`, { label: field.label, before: fieldValue(field), after: summary });
  }

  /** A variant replaces whatever was entered before. */
  noteVariant(name: string): void {
    this.selections.clear();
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
    };
  }

  private release(): void {
    this.heldUpTo = -1;
    this.heldBy = '';
    this.saving = false;
  }

  private followChanges(screen: Screen, action?: Action): void {
    const { lastMain, changes } = this;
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
      mayLeave: sap.LEAVING_KEYS.has(vkey ?? -1) || this.saving || wasQuestioned,
    });
  }

  private followCriteria(screen: Screen, cause?: Cause): void {
    if (screen.level > 0) return;
    const popup = this.last?.screen.level ? this.last.screen : undefined;
    const isRun = cause?.action.kind === 'key' && cause.action.vkey === sap.Key.execute;
    const from = popup && isRun && asksForCriteria(popup) ? popup : this.lastMain;
    this.lastMain = screen;
    const isAnotherRun = !from || from.transaction !== screen.transaction || (cause && restarts(cause.action, from));
    if (isAnotherRun || !cause) this.selections.clear();
    // A person may have run the report again with other criteria.
    if (isAnotherRun || !cause || asksForCriteria(screen)) this.reportCriteria = [];
    else if (asksForCriteria(from)) this.reportCriteria = criteriaOf(from, this.selections);
  }

  private followHitList(screen: Screen, action?: Action): void {
    const from = this.last?.screen;
    const searches = action?.kind === 'key' && action.vkey === sap.Key.enter;
    if (restrictsValueHelp(screen) || screen.level < (this.hitList?.level ?? 0)) this.hitList = undefined;
    else if (from && searches && restrictsValueHelp(from) && screen.level >= from.level)
      this.hitList = { level: screen.level, criteria: criteriaOf(from, this.selections) };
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

function restarts(action: Action, from?: Screen): boolean {
  const typed = action.kind === 'key' && from ? (commandField(from)?.text ?? '') : '';
  const command = parseCommand(action.kind === 'command' ? action.text : typed);
  return command.kind === 'leave' || (command.kind === 'transaction' && !command.newSession && !command.runs);
}
