import { SapError } from '../errors.ts';
import { type Element, placeOf, type Screen } from './model.ts';

const SCREENS_KEPT = 50;

export const isRef = (target: string): boolean => /^e\d+$/.test(target);

/** Short names for elements. A ref stays with its element while the screen is the same, and is never given twice. */
export class Refs {
  private readonly screens = new Map<string, Map<string, string>>();
  private last = 0;

  of(screen: Screen, element: Element): string {
    const refs = this.on(screen);
    const known = refs.get(identityOf(element));
    if (known) return known;
    const ref = `e${++this.last}`;
    refs.set(identityOf(element), ref);
    return ref;
  }

  find(screen: Screen, ref: string): Element {
    const refs = this.on(screen);
    const element = screen.elements.find((element) => refs.get(identityOf(element)) === ref);
    if (element) return element;
    throw new SapError(`${ref} is not on this screen; it may belong to another. Take a new sap_snapshot.`);
  }

  private on(screen: Screen): Map<string, string> {
    const place = placeOf(screen);
    const refs = this.screens.get(place) ?? new Map<string, string>();
    this.screens.delete(place);
    this.screens.set(place, refs);
    const [oldest = ''] = this.screens.keys();
    if (this.screens.size > SCREENS_KEPT) this.screens.delete(oldest);
    return refs;
  }
}

/** One program's popups share their IDs, so a button that says something else is another button. */
function identityOf({ id, kind, label }: Element): string {
  return kind === 'button' ? `${id} ${label}` : id;
}
