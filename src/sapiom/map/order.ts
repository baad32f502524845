type Key = (string | number | undefined)[];

/** By code unit, so that a map is the same in every locale. */
export function sortBy<T>(items: Iterable<T>, keyOf: (item: T) => Key): T[] {
  return Array.from(items, (item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ item }) => item);
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The items that share a key, in the order of the keys. */
export function sortedGroups<T>(items: Iterable<T>, keyOf: (item: T) => Key): [T, ...T[]][] {
  return sortBy(groupBy(items, (item) => JSON.stringify(keyOf(item))).values(), ([first]) => keyOf(first));
}

export function distinct(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort();
}

function compare(a: Key, b: Key): number {
  for (let index = 0; index < a.length; index++) {
    const left = a[index] ?? '';
    const right = b[index] ?? '';
    if (left !== right) return left < right ? -1 : 1;
  }
  return 0;
}
