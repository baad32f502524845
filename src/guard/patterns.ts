export type Matcher = (code: string) => boolean;

/** Matches whole texts in any case. `*` stands for any run of characters and `?` for one. */
export function anyOf(list: string[]): Matcher {
  if (list.length === 0) return () => false;
  const sources = list.map((pattern) =>
    pattern
      .replace(/[\\^$.+()[\]{}|]/g, '\\$&')
      .replace(/\*+/g, '.*')
      .replaceAll('?', '.'),
  );
  const expression = new RegExp(`^(?:${sources.join('|')})$`, 'is');
  return (code) => expression.test(code);
}

/** The same, for codes separated by spaces. */
export function patterns(...lists: string[]): Matcher {
  return anyOf(lists.flatMap((list) => list.split(/\s+/)).filter(Boolean));
}
