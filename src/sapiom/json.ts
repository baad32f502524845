export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** For reading fields of something that ought to be an object. */
export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

/** The value of JSON text; any other text as it is. */
export function parsedOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** As Sapiom's programs write their files. */
export function jsonText(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The first of `values` that can be an id, as a string. */
export function idAmong(...values: unknown[]): string | undefined {
  const id = values.find((value) => typeof value === 'number' || (typeof value === 'string' && value !== ''));
  return (id as string | number | undefined)?.toString();
}
