// The conditions of a select-option.

export interface Range {
  excludes: boolean;
  low: string;
  high: string;
}

/** `*` stands for any text and `+` for one character. */
export function pattern(text: string): RegExp {
  const escaped = text.replace(/[.?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${escaped.replaceAll('+', '.').replaceAll('*', '.*')}$`, 'i');
}

export function matcher(ranges: Range[], numeric = false): (value: string) => boolean {
  const comparable = (value: string): string | number => (numeric ? Number(value) : value);
  const test = ({ low, high }: Range): ((value: string) => boolean) => {
    if (high !== '') return (value) => comparable(value) >= comparable(low) && comparable(value) <= comparable(high);
    const wanted = pattern(low);
    return (value) => (numeric ? Number(value) === Number(low) : wanted.test(value));
  };
  const including = ranges.filter(({ excludes }) => !excludes).map(test);
  const excluding = ranges.filter(({ excludes }) => excludes).map(test);
  return (value) =>
    (including.length === 0 || including.some((one) => one(value))) && !excluding.some((one) => one(value));
}
