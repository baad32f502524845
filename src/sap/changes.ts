import { MASK } from '../../bridge/secrets.ts';
import { type Element, fieldValue, isField, placeOf, type Screen } from './screen/model.ts';
import { stableId } from './screen/targets.ts';

export interface Change {
  label: string;
  /** The table row that it is in. */
  group?: string;
  /** Absent where the field was changed before we first saw it. */
  before?: string | boolean;
  after: string | boolean;
  byPerson?: boolean;
}

/** What has been entered since the document was opened, which is what a save would write. */
export class Changes {
  private readonly entries = new Map<string, Change>();
  private inDocument = false;

  get list(): Change[] {
    return [...this.entries.values()].filter(({ before, after }) => before !== after || after === MASK);
  }

  has(screen: Screen, field: Element): boolean {
    const entry = this.entries.get(slotOf(screen, field));
    return entry !== undefined && entry.before !== entry.after;
  }

  /** Only the first `before` of a slot counts. */
  note(slot: string, change: Change): void {
    const earlier = this.entries.get(slot);
    this.entries.set(slot, earlier ? { ...change, before: earlier.before } : change);
  }

  noteField(screen: Screen, field: Element, after: string | boolean): void {
    this.note(slotOf(screen, field), {
      ...namesOf(field),
      before: shown(field),
      after: field.secret ? MASK : after,
    });
  }

  clear(): void {
    this.entries.clear();
  }

  holdsPersonsInput(screen: Screen): boolean {
    const typed = (field: Element): boolean =>
      field.modified && this.entries.get(slotOf(screen, field))?.byPerson === true;
    return canSave(screen) || screen.level > 0
      ? this.list.some(({ byPerson }) => byPerson)
      : fieldsOf(screen).some(typed);
  }

  /** Keeps the entries true as the screen moves on. `ours` says that our own action led from one to the other. */
  follow(previous: Screen | undefined, screen: Screen, ours: boolean): void {
    if (previous && previous.transaction !== screen.transaction) this.clear();
    if (screen.level === 0) {
      // Where Save has gone, the document has been left.
      if (this.inDocument && !canSave(screen)) this.clear();
      this.inDocument = canSave(screen);
    }
    const same = previous && placeOf(previous) === placeOf(screen) && previous.title === screen.title;
    for (const field of fieldsOf(screen)) {
      const slot = slotOf(screen, field);
      const entry = this.entries.get(slot);
      const after = shown(field);
      if (entry?.after === after) continue;
      const earlier = same ? previous.byId.get(field.id) : undefined;
      const before = earlier && slotOf(screen, earlier) === slot ? shown(earlier) : undefined;
      const edited = before !== undefined && before !== after && after !== '' && screen.message?.type !== 'S';
      if (!ours && field.changeable && (field.modified || edited)) {
        this.note(slot, {
          ...namesOf(field),
          before: before === after ? undefined : before,
          after,
          byPerson: true,
        });
      } else if (entry && (isRespelling(entry.after, after) || (ours && earlier && (field.modified || after !== '')))) {
        entry.after = after;
      } else {
        this.entries.delete(slot);
      }
    }
  }
}

function canSave(screen: Screen): boolean {
  return screen.byId.get('wnd[0]/tbar[0]/btn[11]')?.changeable === true;
}

function fieldsOf(screen: Screen): Element[] {
  const unread = ({ kind, selected }: Element): boolean =>
    (kind === 'checkbox' || kind === 'radio') && selected === undefined;
  return [...screen.byId.values()].filter(
    (element) => isField(element) && element.kind !== 'command' && !unread(element),
  );
}

function shown(field: Element): string | boolean {
  return field.secret ? MASK : fieldValue(field);
}

function absoluteRow({ cell, parent }: Element): number {
  return (cell?.row ?? 0) + (parent?.extent?.top ?? 0);
}

/** Names a field across round trips, and a cell across scrolling. */
function slotOf(screen: Screen, field: Element): string {
  const place =
    field.cell && field.parent
      ? `${stableId(field.parent.id)} ${field.name || field.cell.column} ${absoluteRow(field)}`
      : stableId(field.id);
  return `${screen.program} ${place}`;
}

function namesOf(field: Element): Pick<Change, 'label' | 'group'> {
  const label = field.label || field.defaultTooltip || field.name;
  return { label, group: field.group ?? (field.cell && `Row ${absoluteRow(field) + 1}`) };
}

/** SAP changes case, separators and padding zeros of what was typed. */
function isRespelling(typed: string | boolean, shown: string | boolean): boolean {
  const core = (value: string | boolean): string =>
    String(value)
      .toLowerCase()
      .replace(/[\s.,/-]/g, '')
      .replace(/^0+|0+$/g, '');
  return core(typed) === core(shown);
}
