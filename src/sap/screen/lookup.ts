import type { Element, Screen } from './model.ts';

/** Finds a screen's elements by a key, in screen order. A screen is indexed once, when it is first searched. */
export function lookupBy(keysOf: (element: Element) => string[]): (screen: Screen, key: string) => Element[] {
  const indexes = new WeakMap<Screen, Map<string, Element[]>>();
  const indexOf = (screen: Screen): Map<string, Element[]> => {
    const index = new Map<string, Element[]>();
    for (const element of screen.byId.values()) {
      for (const key of new Set(keysOf(element))) (index.get(key) ?? index.set(key, []).get(key))?.push(element);
    }
    indexes.set(screen, index);
    return index;
  };
  return (screen, key) => (indexes.get(screen) ?? indexOf(screen)).get(key) ?? [];
}
