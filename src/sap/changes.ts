import { MASK } from '../../bridge/secrets.ts';
import { isMenuTransaction } from '../guard/standard.ts';
import type { Change } from '../work/question.ts';
import { asksForCriteria } from './criteria.ts';
import { canSave, type Element, isField, isSwitch, placeOf, type Screen } from './screen/model.ts';
import { isPassword, namesOf, slotOf, trueValue } from './slots.ts';

interface Entry extends Change {
  /** Absent once the field shows something else, so that typing there again makes a new entry. */
  slot?: string;
  /** The window that it was typed in. */
  level: number;
  /** It chose what to work on, as on an initial screen, and is no part of the document. */
  chooses?: boolean;
  /** SAP has seen it. */
  sent?: boolean;
}

/** How one screen led to the next. */
export interface Passage {
  ours: boolean;
  roundTrip: boolean;
  /** By Enter or Save, after which SAP may show its own version of what was typed. */
  submits: boolean;
  /** By Back, a save or the answer to a question, and so not merely for a look at something else. */
  mayLeave: boolean;
  /** By a commit, or by a person, who may have made one. */
  maySave: boolean;
}

/** A document that stays open behind a drill-down. */
interface Behind {
  transaction: string;
  title: string;
  canSave: boolean;
  entries: Entry[];
  actions: string[];
  /** What of it a person typed, and would lose. */
  atStake: Change[];
}

/** What has been entered since the document was opened, which is what a save would write. In doubt, an entry stays. */
export class Changes {
  /** Approved actions that changed the document without saving it, such as deleting rows. */
  actions: string[] = [];
  private entries: Entry[] = [];
  private bySlot = new Map<string, Entry>();
  private inDocument = false;
  private main?: Screen;
  private behind: Behind[] = [];

  get list(): Change[] {
    return this.entries.filter((entry) => !entry.chooses && isChange(entry)).map(publicPart);
  }

  /** What was entered to open the document. */
  get choices(): Change[] {
    return this.entries.filter(({ chooses, earlier, after }) => chooses && !earlier && after).map(publicPart);
  }

  /** What a person typed into documents behind a drill-down, which end with the transaction. */
  get personsInputBehind(): Change[] {
    return this.behind.flatMap(({ title, atStake }) =>
      atStake.map((change) => ({ ...change, group: [title, change.group].filter(Boolean).join(', ') })),
    );
  }

  has(screen: Screen, field: Element): boolean {
    const entry = this.bySlot.get(slotOf(screen, field));
    return entry !== undefined && entry.before !== entry.after;
  }

  /** Only the first `before` of a slot counts. */
  note(slot: string, change: Change, place: Pick<Entry, 'level' | 'chooses'> = { level: 0 }): void {
    const earlier = this.bySlot.get(slot);
    if (earlier)
      return void Object.assign(earlier, change, { before: earlier.before, byPerson: change.byPerson, sent: false });
    const entry = { ...change, ...place, slot };
    this.entries.push(entry);
    this.bySlot.set(slot, entry);
  }

  /** For a grid, whose rows are known only by number: the entry goes on only if the cell still held its value. */
  noteCell(slot: string, change: Change): void {
    const earlier = this.bySlot.get(slot);
    if (earlier && !change.masked && !isRespelling(earlier.after, change.before ?? '')) this.retire(earlier);
    this.note(slot, change);
  }

  noteField(screen: Screen, field: Element, after: string | boolean, chooses: boolean): void {
    const change = { ...namesOf(field), before: trueValue(field), after: isPassword(field) ? MASK : after };
    this.note(slotOf(screen, field), change, { level: screen.level, chooses });
  }

  /** What was entered there has been typed over. */
  supersede(slot: string): void {
    const entry = this.bySlot.get(slot);
    if (entry) this.retire(entry);
  }

  clear(): void {
    this.keep(() => false);
    this.actions = [];
  }

  /** The transaction has ended, with all that it had called. */
  restart(): void {
    this.clear();
    this.behind = [];
  }

  /** Forgets what was typed into popups above `level`, which have been cancelled. */
  cancelAbove(level: number): void {
    this.keep((entry) => entry.level <= level);
  }

  /** Another document is in front. What was entered in a popup to choose it stays. */
  replaceDocument(): void {
    this.keep(({ chooses, level }) => chooses === true && level > 0);
    this.actions = [];
  }

  holdsPersonsInput(screen: Screen): boolean {
    const typed = (field: Element): boolean =>
      field.modified && this.bySlot.get(slotOf(screen, field))?.byPerson === true;
    return canSave(screen) || screen.level > 0
      ? this.list.some(({ byPerson }) => byPerson)
      : fieldsOf(screen).some(typed);
  }

  /** Keeps the entries true as the screen moves on. */
  follow(previous: Screen | undefined, screen: Screen, passage: Passage): void {
    const isElsewhere = previous !== undefined && previous.transaction !== screen.transaction;
    if (!passage.mayLeave && (isElsewhere || (screen.level === 0 && canSave(screen) !== this.inDocument)))
      this.putBehind(passage.maySave && !isElsewhere && screen.message?.type === 'S');
    if (isElsewhere) this.clear();
    if (isMenuTransaction(screen.transaction)) this.behind = [];
    if (screen.level === 0) {
      this.followDocument(screen);
      this.comeBack(screen, passage);
    }
    const same = previous && placeOf(previous) === placeOf(screen) && previous.title === screen.title;
    for (const field of fieldsOf(screen)) {
      if (this.bySlot.size === 0 && passage.ours) break;
      const slot = slotOf(screen, field);
      const [entry, after] = [this.bySlot.get(slot), trueValue(field)];
      if (entry?.after === after) continue;
      const was = same ? previous.byId.get(field.id) : undefined;
      const before = was && slotOf(screen, was) === slot ? trueValue(was) : undefined;
      const edited = before !== undefined && before !== after && after !== '' && screen.message?.type !== 'S';
      // Our own typing has its entry by now, so this was typed while we wrote to another field.
      const isStray = this.inDocument && screen.level === 0 && !passage.roundTrip && !entry && field.kind === 'field';
      if (field.changeable && (passage.ours ? isStray && field.modified && edited : field.modified || edited)) {
        const change = { ...namesOf(field), before: before === after ? undefined : before, after, byPerson: true };
        this.note(slot, change, { level: screen.level });
      } else if (entry) {
        const isSapsVersion =
          !entry.sent && before !== undefined && (field.modified || (passage.submits && after !== ''));
        if (isSapsVersion || (!entry.sent && isRespelling(entry.after, after))) entry.after = after;
        else this.retire(entry);
      }
    }
    for (const entry of this.entries) {
      entry.sent ||= passage.roundTrip;
      // Its popup was confirmed, so cancelling a later one does not undo it.
      if (!entry.chooses) entry.level = Math.min(entry.level, screen.level);
    }
  }

  /** The Save button comes with a document, and goes when it has been left. */
  private followDocument(screen: Screen): void {
    const inDocument = canSave(screen);
    if (this.inDocument && !inDocument) this.clear();
    if (!this.inDocument && inDocument) for (const entry of this.entries) entry.chooses = true;
    this.inDocument = inDocument;
    this.main = screen;
  }

  private putBehind(seemsSaved: boolean): void {
    const { main, list, actions } = this;
    // A grid may have a Save button of its own, where the window has none.
    const hasInput = this.inDocument ? list.length + actions.length > 0 : list.some(({ group }) => group);
    if (!main || !hasInput) return;
    const { transaction, title } = main;
    this.behind.push({
      transaction,
      title,
      canSave: this.inDocument,
      ...structuredClone({ entries: this.entries, actions }),
      atStake: seemsSaved || asksForCriteria(main) ? [] : list.filter(({ byPerson }) => byPerson),
    });
  }

  private comeBack({ transaction, title }: Screen, { submits }: Passage): void {
    const index = this.behind.findLastIndex(
      (open) => open.transaction === transaction && open.title === title && open.canSave === this.inDocument,
    );
    const [document] = index < 0 ? [] : this.behind.splice(index);
    // Enter opens it anew, so it had been left after all.
    if (!document || submits) return;
    // What was typed meanwhile, as in a long text's editor, may belong to the document too.
    for (const entry of this.entries) entry.chooses = false;
    this.entries = [...document.entries, ...this.entries];
    this.actions = document.actions;
    this.keep(() => true);
  }

  private retire(entry: Entry): void {
    this.bySlot.delete(entry.slot ?? '');
    Object.assign(entry, { slot: undefined, earlier: true });
  }

  private keep(test: (entry: Entry) => boolean): void {
    this.entries = this.entries.filter(test);
    this.bySlot = new Map(this.entries.flatMap((entry) => (entry.slot ? [[entry.slot, entry]] : [])));
  }
}

function isChange({ before, after }: Change): boolean {
  return before !== after || after === MASK;
}

function publicPart({ label, group, before, after, byPerson, earlier, masked }: Entry): Change {
  const hidden = masked && { before: before && MASK, after: byPerson ? MASK : after };
  return { label, group, before, after, byPerson, earlier, masked, ...hidden };
}

function fieldsOf(screen: Screen): Element[] {
  return [...screen.byId.values()].filter((element) =>
    isSwitch(element) ? element.selected !== undefined : isField(element) && element.kind !== 'command',
  );
}

/** SAP changes case, separators and padding zeros of what was typed. */
function isRespelling(typed: string | boolean, shown: string | boolean): boolean {
  const core = (value: string | boolean): string =>
    String(value)
      .toLowerCase()
      .replace(/[\s.,/-]/g, '')
      .replace(/^0+|(?<!0)0+$/g, '');
  return core(typed) === core(shown);
}
