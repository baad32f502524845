/** Some clients move a longer answer into a file that the model may never read. */
export const ANSWER_BYTES = 7600;

/** As many of the first lines as fit, and at least one. */
export function fitting(lines: string[], bytes: number): string[] {
  let left = bytes;
  const end = lines.findIndex((line) => (left -= Buffer.byteLength(line) + 1) < 0);
  return end < 0 ? lines : lines.slice(0, Math.max(end, 1));
}

export function bytesOf(lines: string[]): number {
  return Buffer.byteLength(lines.join('\n'));
}
