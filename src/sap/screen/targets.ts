import { SapError } from '../errors.ts';
import { shortId, withoutKeyHint } from './elements.ts';
import { lookupBy } from './lookup.ts';
import { type Element, FIELD_KINDS, type Kind, menuPath, type Screen } from './model.ts';
import { isRef, type Refs } from './refs.ts';

export const LONGEST_TARGET = 1000;
const CANDIDATES_LISTED = 25;

export interface Wanted {
  /** For messages. */
  noun: string;
  kinds: readonly Kind[];
}

export const FIELDS: Wanted = { noun: 'field', kinds: FIELD_KINDS };
export const READABLE: Wanted = { noun: 'field', kinds: [...FIELD_KINDS, 'description'] };
export const CLICKABLE: Wanted = { noun: 'button, tab or menu item', kinds: ['button', 'tab', 'menu'] };
export const ANYTHING: Wanted = {
  noun: 'element',
  kinds: [...FIELD_KINDS, ...CLICKABLE.kinds, 'grid', 'table', 'list', 'tree', 'toolbar', 'control', 'box'],
};

/** The form in which names are compared. */
export function plain(name: string): string {
  return name.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/** Finds elements by ref, ID, technical name, label or tooltip. It never picks among several. */
export class Targets {
  constructor(
    private readonly screen: Screen,
    private readonly refs: Refs,
  ) {}

  one(target: string, wanted: Wanted): Element {
    const found = this.atMostOne(target, wanted);
    if (found) return found;
    const { level, title } = this.screen;
    const where = level > 0 ? `in the open popup ${JSON.stringify(title)}` : 'on this screen';
    const likeliest = this.candidates(wanted)
      .filter(({ kind }) => kind !== 'menu' || target.includes('>'))
      .sort((a, b) => Number(resembles(b, target)) - Number(resembles(a, target)));
    throw new SapError(
      `There is no ${wanted.noun} ${JSON.stringify(target)} ${where}. Candidates: ${this.list(likeliest) || 'none'}.`,
    );
  }

  /** What `target` names, or without one the only element of its kind. */
  only(target: string | undefined, wanted: Wanted): Element {
    const [first, ...others] = target ? [this.one(target, wanted)] : this.candidates(wanted);
    if (first && others.length > 0)
      throw new SapError(`There are several; name one: ${this.list([first, ...others])}.`);
    if (first && wanted.kinds.includes(first.kind)) return first;
    throw new SapError(
      target
        ? `${JSON.stringify(target)} is no ${wanted.noun}.`
        : `There is no ${wanted.noun} on the screen ${JSON.stringify(this.screen.title)}.`,
    );
  }

  atMostOne(target: string, wanted: Wanted): Element | undefined {
    const matches = this.all(target, wanted);
    if (matches.length <= 1) return matches[0];
    throw new SapError(
      `${JSON.stringify(target)} matches ${matches.length} elements: ${this.list(matches)}. Use a ref or a technical name.`,
    );
  }

  all(target: string, wanted: Wanted): Element[] {
    if (target.length > LONGEST_TARGET) throw new SapError(`A target has ${LONGEST_TARGET} characters at most.`);
    const exact = isRef(target.trim()) ? [this.refs.find(this.screen, target.trim())] : this.byId(target);
    if (exact.length > 0) return exact;

    const name = plain(withoutKeyHint(target));
    const is = (text: string): boolean => text !== '' && plain(text) === name;
    const matches = called(this.screen, name).filter(({ kind }) => wanted.kinds.includes(kind));
    // The Save button's tooltip often repeats the text of another button, which is then the one that is meant.
    const written = matches.filter(({ kind, text }) => (kind === 'button' || kind === 'tab') && is(text));
    if (written.length > 0 && !matches.some(({ kind }) => FIELD_KINDS.includes(kind))) return written;
    if (matches.length > 0) return matches;
    const path = target.split('>').map(menuName).join('>');
    return this.candidates(wanted).filter(
      (menu) => menu.kind === 'menu' && menuPath(menu).map(menuName).join('>') === path,
    );
  }

  describe(element: Element): string {
    if (element.kind === 'menu') return JSON.stringify(menuPath(element).join(' > '));
    const details = [element.label ? element.name : element.id, element.box && `in ${element.box.label}`]
      .filter(Boolean)
      .join(', ');
    return `${this.refs.of(this.screen, element)} ${JSON.stringify(element.label)} (${details})`;
  }

  private candidates({ kinds }: Wanted): Element[] {
    return this.screen.elements.filter(({ kind, label }) => kinds.includes(kind) && (kind !== 'menu' || label));
  }

  private byId(target: string): Element[] {
    const id = shortId(target.trim());
    if (!/^(wnd|tbar)\[|^(usr|mbar)\//.test(id)) return [];
    const full = id.startsWith('wnd[') ? id : `${this.screen.window.id}/${id}`;
    const element = this.screen.byId.get(full);
    return element ? [element] : withStableId(this.screen, stableId(full));
  }

  private list(elements: Element[]): string {
    const listed = elements.slice(0, CANDIDATES_LISTED).map((element) => this.describe(element));
    const more = elements.length - listed.length;
    return [...listed, ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
  }
}

/** Menu items go by their paths instead, and cells by their rows. */
const called = lookupBy((element) => {
  const { kind, cell, name, label, sharedCaption = '', tooltip, defaultTooltip } = element;
  if (kind === 'menu' || cell) return [];
  return [name, lastSegment(element), label, sharedCaption, tooltip, defaultTooltip].filter(Boolean).map(plain);
});

const withStableId = lookupBy(({ id }) => [stableId(id)]);

/** An ID without what shifts with the layout: subscreen numbers and column positions. */
export function stableId(id: string): string {
  const unnumbered = id.replace(/:\d{4}(?=\/|$)/g, '');
  return id.includes('/tbl') ? unnumbered.replace(/\[\d+,(\d+)\]$/, '[$1]') : unnumbered;
}

function lastSegment({ id, parent }: Element): string {
  return id.slice((parent?.id.length ?? 0) + 1);
}

export function menuName(text: string): string {
  return plain(text).replace(/\s*(\.\.\.|…)$/, '');
}

function resembles(element: Element, target: string): boolean {
  const text = plain(`${element.kind === 'menu' ? menuPath(element).join(' ') : element.label} ${element.name}`);
  return plain(target)
    .split(/[\s>]+/)
    .some((word) => word.length > 2 && text.includes(word));
}
