import type { Action, Situation, Verdict } from '../guard/model.ts';
import { parseCommand } from '../guard/command.ts';
import { isSelectingProgram } from '../guard/standard.ts';
import { isQuestionReadable } from './approval.ts';
import { Changes } from './changes.ts';
import { type Criterion, criteriaOf, isSelectionScreen } from './criteria.ts';
import { commandField, type Element, fieldValue, fingerprintOf, type Screen } from './screen/model.ts';

export interface Cause {
  action: Action;
  verdict: Verdict;
}

/** What the guard needs to know of how a session came to its screen. */
export class History {
  readonly changes = new Changes();
  /** What the selection screen held when the report in front was run. */
  criteria: Criterion[] = [];
  /** What we put into multiple selections, which the screen does not show, by field name. */
  private readonly selections = new Map<string, string>();
  private last?: { screen: Screen; fingerprint: string };
  /** Windows up to this level may have a commit waiting behind their message or question; -1 for none. */
  private heldUpTo = -1;
  private saving = false;
  private lastMain?: Screen;

  /** Takes in each screen as it is read. Without a `cause`, any difference is a person's doing. */
  see(screen: Screen, cause?: Cause): void {
    const fingerprint = fingerprintOf(screen);
    if (!cause && fingerprint === this.last?.fingerprint) return;

    const { verdict } = cause ?? {};
    if (cause && restarts(cause.action, this.last?.screen)) {
      this.changes.clear();
      this.heldUpTo = -1;
      this.saving = false;
    } else if (!verdict || verdict.class === 'commit') {
      this.heldUpTo = screen.level;
      this.saving ||= verdict?.effect === 'saves';
    }
    this.heldUpTo = Math.min(this.heldUpTo, screen.level);
    this.followCriteria(screen, cause);
    this.changes.follow(this.last?.screen, screen, cause !== undefined);

    const type = screen.message?.type;
    if (screen.level === 0 && type !== 'W' && type !== 'E') {
      if (this.saving && type === 'S' && verdict?.class === 'commit') this.changes.clear();
      this.heldUpTo = -1;
      this.saving = false;
    }
    this.last = { screen, fingerprint };
  }

  /** What is typed into a dialog that only selects is no part of a document. */
  noteField(screen: Screen, field: Element, after: string | boolean): void {
    this.selections.delete(field.name);
    if (!isSelectingProgram(screen.program)) this.changes.noteField(screen, field, after);
  }

  noteSelection(field: Element, summary: string): void {
    this.selections.set(field.name, summary);
    this.changes.note(`selection ${field.name}`, { label: field.label, before: fieldValue(field), after: summary });
  }

  private followCriteria(screen: Screen, cause?: Cause): void {
    if (screen.level > 0) return;
    const from = this.lastMain;
    this.lastMain = screen;
    const isAnotherRun = !from || from.transaction !== screen.transaction || (cause && restarts(cause.action, from));
    if (isAnotherRun || !cause) this.selections.clear();
    // A person may have run the report again with other criteria.
    if (isAnotherRun || !cause || isSelectionScreen(screen)) this.criteria = [];
    else if (isSelectionScreen(from)) {
      this.criteria = criteriaOf(from).map((criterion) => ({
        ...criterion,
        value: this.selections.get(criterion.name) ?? criterion.value,
      }));
    }
  }

  /** A variant replaces whatever was entered before. */
  noteVariant(name: string): void {
    this.selections.clear();
    this.changes.clear();
    this.changes.note('variant', { label: 'Variant', before: '', after: name });
  }

  situation(screen: Screen): Situation {
    const { system, client, transaction, program } = screen;
    return {
      system,
      client,
      transaction,
      program,
      screen: screen.number,
      command: commandField(screen)?.text.trim() ?? '',
      popup: screen.level > 0 ? { questionReadable: isQuestionReadable(screen) } : undefined,
      messageType: screen.message?.type ?? '',
      harmlessCause: screen.level > this.heldUpTo,
      userInput: this.changes.holdsPersonsInput(screen),
    };
  }
}

function restarts(action: Action, from?: Screen): boolean {
  const typed = action.kind === 'key' && from ? (commandField(from)?.text ?? '') : '';
  const command = parseCommand(action.kind === 'command' ? action.text : typed);
  return command.kind === 'leave' || (command.kind === 'transaction' && !command.newSession && !command.runs);
}
