export type Matcher = (code: string) => boolean;

/** Matches whole codes in any case. `*` stands for any run of characters and `?` for one. */
export function patterns(...lists: string[]): Matcher {
  const sources = lists
    .flatMap((list) => list.split(/\s+/))
    .filter(Boolean)
    .map((pattern) =>
      pattern
        .replace(/[\\^$.+()[\]{}|]/g, '\\$&')
        .replace(/\*+/g, '.*')
        .replaceAll('?', '.'),
    );
  if (sources.length === 0) return () => false;
  const expression = new RegExp(`^(?:${sources.join('|')})$`, 'is');
  return (code) => expression.test(code);
}
