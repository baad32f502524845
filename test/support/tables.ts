import { readFileSync } from 'node:fs';
import { grid, gridId, mainWindow, startScene } from './scenes.ts';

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
