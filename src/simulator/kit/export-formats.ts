// The files that SAP writes for a list. They have titles and display values, and no column names.
import { TODAY } from '../server/notation.ts';
import type { Alv } from './alv.ts';

interface Sheet {
  heading: string[];
  titles: string[];
  rightAligned: boolean[];
  /** Total lines are marked with a star for each level. */
  rows: { stars: string; cells: string[] }[];
}

function sheetOf(alv: Alv): Sheet {
  const { dialog, grid } = alv;
  const columns = grid.order.map((name) => grid.column(name));
  const cellsOf = (row: number): string[] => columns.map(({ name }) => alv.value(row, name));
  const name = dialog.say(['Dynamic List Display', 'Dynamische Listenausgabe', '動的一覧照会']);
  return {
    heading: [dialog.notation.output({ kind: 'date' }, TODAY), name, '1'],
    titles: columns.map(({ title }) => dialog.say(title)),
    rightAligned: columns.map(({ type }) => type === 'decimal'),
    rows: Array.from({ length: alv.rowCount }, (_, row) => ({
      stars: '*'.repeat(alv.totalLevel(row)),
      cells: cellsOf(row),
    })),
  };
}

/** Fixed columns between bars. A bar inside a text is not escaped. */
function unconverted(alv: Alv): string[] {
  const { heading, titles, rightAligned, rows } = sheetOf(alv);
  const widths = titles.map((title, at) =>
    rows.reduce((most, { cells }) => Math.max(most, (cells[at]?.length ?? 0) + 1), title.length),
  );
  const marker = rows.some(({ stars }) => stars !== '') ? 2 : 0;
  const pad = (cell: string, at: number): string =>
    rightAligned[at]
      ? (cell.endsWith('-') ? cell : `${cell} `).padStart(widths[at] ?? 0)
      : cell.padEnd(widths[at] ?? 0);
  const line = (stars: string, cells: string[]): string => `|${stars.padEnd(marker)}${cells.join('|')}|`;
  const header = line(
    '',
    titles.map((title, at) => title.padEnd(widths[at] ?? 0)),
  );
  const rule = '-'.repeat(header.length);
  const body = rows.map(({ stars, cells }) => line(stars, cells.map(pad)));
  return [heading.join(' '.repeat(20)), rule, rule, header, `|${rule.slice(2)}|`, ...body, rule];
}

/** The first column holds only the stars. Amounts are padded in front. */
function tabSeparated(alv: Alv): string[] {
  const { heading, titles, rightAligned, rows } = sheetOf(alv);
  const pad = (cell: string, at: number): string => (rightAligned[at] && cell !== '' ? cell.padStart(16) : cell);
  const body = rows.map(({ stars, cells }) => [stars, ...cells.map(pad)].join('\t'));
  return [heading.join('\t\t\t'), '', '', ['', ...titles].join('\t'), '', ...body];
}

function richText(alv: Alv): string[] {
  const escape = (line: string): string => line.replace(/[\\{}]|[^ -~]/g, (mark) => `\\u${mark.charCodeAt(0)}?`);
  return ['{\\rtf1\\ansi', ...unconverted(alv).map((line) => `${escape(line)}\\par`), '}'];
}

function html(alv: Alv): string[] {
  const escape = (line: string): string => line.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return ['<html><body><pre>', ...unconverted(alv).map(escape), '</pre></body></html>'];
}

/** In the order of the format popup's radio buttons. */
export const FORMATS = [unconverted, tabSeparated, richText, html];

/** By SAP's code page number. Any other is a Western Windows code page, with # for what it lacks. */
export function encode(text: string, codePage: string): Buffer {
  if (codePage === '4110') return Buffer.from(`\uFEFF${text}`, 'utf8');
  if (codePage === '4103') return Buffer.from(`\uFEFF${text}`, 'utf16le');
  return Buffer.from(text.replace(/[\u0100-\uffff]/g, '#'), 'latin1');
}
