export const GENERATED = '<!-- Written by `npm run docs`. Change the source, not this page. -->';

export function code(text: string): string {
  return `\`${text}\``;
}

/** Text that would otherwise be taken for HTML, or lose its line breaks. */
export function prose(text: string, lineBreak = '\\\n'): string {
  const parts = text.split(/(`[^`]*`)/);
  const escaped = parts.map((part, index) => (index % 2 ? part : part.replace(/[<*]/g, '\\$&')));
  return escaped.join('').trim().replace(/\n+/g, lineBreak);
}

/** Leaves out a column that is empty throughout. */
export function table(headers: string[], rows: string[][]): string {
  const used = (cells: string[]): string[] => cells.filter((_, column) => rows.some((row) => row[column]));
  const line = (cells: string[]): string =>
    `|${used(cells)
      .map((cell) => (cell ? ` ${cell.replaceAll('|', '\\|')} |` : ' |'))
      .join('')}`;
  return rows.length > 0
    ? [line(headers), `|${'---|'.repeat(used(headers).length)}`, ...rows.map(line)].join('\n')
    : '';
}

export function page(...blocks: string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
