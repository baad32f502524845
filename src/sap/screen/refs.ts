import { SapError } from '../errors.ts';
import { type Element, placeOf, type Screen } from './model.ts';

const SCREENS_KEPT = 50;

export const isRef = (target: string): boolean => /^e\d+$/.test(target);

/** One screen's refs by their elements' identities, and those elements' IDs by ref. */
type Given = Record<'refs' | 'ids', Map<string, string>>;

/** Short names for elements. A ref stays with its element while the screen is the same, and is never given twice. */
export class Refs {
  private readonly screens = new Map<string, Given>();
  private last = 0;

  of(screen: Screen, element: Element): string {
    const { refs, ids } = this.on(screen);
    const identity = identityOf(element);
    const ref = refs.get(identity) ?? `e${++this.last}`;
    refs.set(identity, ref);
    ids.set(ref, element.id);
    return ref;
  }

  find(screen: Screen, ref: string): Element {
    const { refs, ids } = this.on(screen);
    const element = screen.byId.get(ids.get(ref) ?? '');
    // Scrolling puts another row into a cell.
    if (element && !element.cell && refs.get(identityOf(element)) === ref) return element;
    throw new SapError(`${ref} is not on this screen; it may belong to another. Take a new sap_snapshot.`);
  }

  private on(screen: Screen): Given {
    const place = placeOf(screen);
    const given = this.screens.get(place) ?? { refs: new Map(), ids: new Map() };
    this.screens.delete(place);
    this.screens.set(place, given);
    const [oldest = ''] = this.screens.keys();
    if (this.screens.size > SCREENS_KEPT) this.screens.delete(oldest);
    return given;
  }
}

/** One program's popups share their IDs, so a button that says something else is another button. */
function identityOf({ id, kind, label }: Element): string {
  return kind === 'button' ? `${id} ${label}` : id;
}
