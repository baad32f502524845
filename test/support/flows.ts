import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { type Cell, writeTable } from '../../src/files/table-file.ts';
import { approves, type DemoOptions, scratchFolder, startDemo } from './server.ts';
import { readWorkbook } from './spreadsheets.ts';
import { ENTER, openMaterial, SAVE } from './steps.ts';

export const material = (number: number) => `MAT-${String(number).padStart(3, '0')}`;
export const numbers = (count: number, from = 1) => Array.from({ length: count }, (_, index) => index + from);

export const RENAME = {
  name: 'rename',
  key: ['Material'],
  steps: [...openMaterial('MM02', '{{Material}}'), { set: { Description: '{{Description}}' } }, SAVE],
};
export const renames = (list: number[]) => [
  ['Material', 'Description'],
  ...list.map((number) => [material(number), `Part ${number}`]),
];

export const RECEIVE = {
  name: 'receive',
  group_by: ['Note'],
  steps: [
    { transaction: 'MIGO' },
    { set: { 'Delivery Note': '{{Note}}' } },
    { each: [{ append: { rows: [{ MATNR: '{{Material}}', ERFMG: '{{Quantity}}', WERKS: '{{Plant}}' }] } }] },
    ENTER,
    { click: 'Post' },
  ],
};
export const receipts = (count: number, lines = 3) => [
  ['Note', 'Material', 'Quantity', 'Plant'],
  ...numbers(count).flatMap((note) => numbers(lines).map((line) => [`DN-${note}`, material(line), `${note}`, '0010'])),
];

export function writeCsv(folder: string, rows: string[][], name = 'rows.csv') {
  writeFileSync(join(folder, name), stringify(rows));
  return join(folder, name);
}

export async function writeWorkbook(folder: string, [titles = [], ...rows]: Cell[][]) {
  const columns = titles.map((title) => ({ name: title as string, title: title as string }));
  const pages = async function* () {
    yield rows;
  };
  await writeTable(join(folder, 'rows.xlsx'), { columns, rows: pages(), receipt: () => [] });
  return join(folder, 'rows.xlsx');
}

/** The lines of the workbook that a run's answer names, by column title. */
export async function resultOf(text: string) {
  const { Data: [titles = [], ...rows] = [] } = await readWorkbook(/^Result: (.*)$/m.exec(text)?.[1] ?? '');
  return rows.map((row) => Object.fromEntries(row.map((cell, index) => [titles[index], cell])));
}

/** The simulator with a person who approves, and a flow that is already saved. */
export async function startWithFlow(
  flow: { name: string; steps: object[]; group_by?: string[] },
  options: DemoOptions = {},
) {
  const folder = options.folder ?? scratchFolder();
  const flags = ['--output-dir', folder, '--job-after', '600', ...(options.flags ?? [])];
  const server = await startDemo({ person: approves, ...options, folder, flags });
  const saved = await server.call('sap_flow', { action: 'save', ...flow });
  if (saved.isError) throw new Error(saved.text);
  const run = (rows: string[][], args = {}) =>
    server.call('sap_flow', { action: 'run', name: flow.name, data: writeCsv(folder, rows), ...args });
  return { ...server, run, committed: () => server.log().commits.map(({ key }) => key as string) };
}
