export type Matcher = (code: string) => boolean;

/** Matches whole texts in any case. `*` stands for any run of characters and `?` for one. */
export function anyOf(list: string[]): Matcher {
  if (list.length === 0) return () => false;
  let groups = 0;
  const sources = list.map((pattern) => {
    const [first = '', ...rest] = pattern
      .replace(/[\\^$.+()[\]{}|]/g, '\\$&')
      .replaceAll('?', '.')
      .split(/\*+/);
    const last = rest.pop();
    // The earliest place for a part between stars is always right, and a lookahead never goes back to try another.
    const between = rest.map((part) => `(?=(.*?${part}))\\${++groups}`);
    return last === undefined ? first : `${first}${between.join('')}.*${last}`;
  });
  const expression = new RegExp(`^(?:${sources.join('|')})$`, 'is');
  return (code) => expression.test(code);
}

/** The same, for codes separated by spaces. */
export function patterns(...lists: string[]): Matcher {
  return anyOf(lists.flatMap((list) => list.split(/\s+/)).filter(Boolean));
}
