import { readFileSync } from 'node:fs';
import { grid, gridId, mainWindow, type Part, part, startScene } from './scenes.ts';

/** What sap_table answered: the receipt, and each row by column name. */
export async function readTable(sap, request = {}) {
  const { text, isError } = await sap.call('sap_table', request);
  const [receipt = '', body = ''] = text.split('\n\n');
  const [names = [], ...lines] = body.split('\n').map((line) => line.split('\t'));
  const rows = lines.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
  return { receipt, rows, isError };
}

/** Exports to JSON Lines and reads the file back. */
export async function exportTable(sap, request = {}) {
  const { text } = await sap.call('sap_table', { ...request, file: `${sap.folder}/${crypto.randomUUID()}.jsonl` });
  const path = /^Wrote .* to (.*)$/m.exec(text)?.[1];
  if (!path) throw new Error(text);
  const records = readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { receipt: text, records };
}

/** `columns` maps each name to its type. */
export function startGrid(columns: Record<string, string>, rows: string[][], rest = {}, options = {}) {
  const definition = {
    columns: Object.entries(columns).map(([name, type]) => ({ name, title: name, type })),
    rows,
    ...rest,
  };
  return startScene([mainWindow([grid()])], { grids: { [gridId()]: definition } }, options);
}

const COLOURS = { '#': 1, '!': 3 };

/** A classic list, drawn as text. Two spaces end a piece; a `#` in front colours it as a heading, a `!` as a total. */
export function startList(lines: string[], options = {}) {
  const labels = lines.flatMap((line, row) =>
    [...line.matchAll(/([#!]?)(\S+(?: \S+)*)/g)].map(({ 1: mark, 2: text, index }) =>
      part(`lbl[${index + mark.length},${row}]`, text, { ColorIndex: COLOURS[mark] ?? 0 }),
    ),
  );
  return startScene([mainWindow(labels)], {}, options);
}

/** A table control of which only the cells are known. `columns` maps each cell's segment to its properties. */
export function startTableControl(columns: Record<string, Part['properties']>, rows: string[][]) {
  const cells = rows.flatMap((texts, row) =>
    Object.entries(columns).map(([segment, properties], column) =>
      part(`${segment}[${column},${row}]`, texts[column], { Name: segment.replace(/^[a-z]+/, ''), ...properties }),
    ),
  );
  return startScene([mainWindow([part('tblITEMS', '', { Type: 'GuiTableControl' }, ...cells)])]);
}
