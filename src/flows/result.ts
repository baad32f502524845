// What a run tells the user: a few lines, and a workbook with a line for each row of the sheet.
import { randomUUID } from 'node:crypto';
import { outputPath } from '../files/output.ts';
import { keyOf } from '../files/sheet/header.ts';
import { listed } from '../files/sheet/model.ts';
import { type Cell, tableFormat, writeTable } from '../files/table-file.ts';
import type { FieldInput } from '../sap/actions/fields.ts';
import { columnsOf, digestOf } from './flow.ts';
import { count } from './plan-text.ts';
import type { Outcome, Request, Result, Status } from './request.ts';

const PROBLEMS_SHOWN = 12;
const MESSAGE_SHOWN = 400;
const LONGEST_CELL = 32_000;
const ORDER: Status[] = ['done', 'ready', 'no commit', 'skipped', 'failed', 'check in SAP', 'changed', 'not run'];

/** Settled before the run, so that a bad name does not come to light after it. */
export function resultPath({ flow, mode }: Pick<Request, 'flow' | 'mode'>, folder: string, name?: string): string {
  const time = new Date().toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');
  const path = outputPath(name ?? `${flow.name}-${mode}-${time}-${randomUUID().slice(0, 4)}.xlsx`, folder);
  tableFormat(path);
  return path;
}

/** Writes the workbook if there is a `path`. What happened in SAP is reported even when that fails. */
export async function report(result: Result, path?: string): Promise<string> {
  const receipt =
    path &&
    (await writeTable(path, tableOf(result)).then(
      () => `Result: ${path}`,
      (error: Error) => `The result could not be written; the journal is complete. ${error.message}`,
    ));
  const { outcomes, stop, notes } = result;
  const isProblem = ({ status, message }: Outcome): boolean => ORDER.indexOf(status) > 3 && message !== '';
  const shown = (outcomes.length === 1 ? outcomes : outcomes.filter(isProblem)).toSorted(
    (a, b) => Number(b.status === 'check in SAP') - Number(a.status === 'check in SAP'),
  );
  const lines = shown.map(({ document, status, message, read = {} }) => {
    const values = Object.entries(read).map(([target, value]) => `${target} = ${JSON.stringify(value)}`);
    return [`${document.label}: ${status}.`, message.slice(0, MESSAGE_SHOWN), values.join(', ')].join(' ').trim();
  });
  const numbers = outcomes.flatMap(({ status, number }) => (status === 'done' && number) || []);
  return [
    headline(result),
    stop?.text,
    ...notes,
    listed(lines, '\n', PROBLEMS_SHOWN),
    has(result, 'check in SAP') && 'A row to check in SAP is never sent again until the user has looked and marked it.',
    outcomes.length > 1 && numbers.length > 0 && `Documents: ${listed(numbers)}`,
    receipt,
  ]
    .filter(Boolean)
    .join('\n');
}

export function has({ outcomes }: Result, ...statuses: Status[]): boolean {
  return outcomes.some(({ status }) => statuses.includes(status));
}

function headline({ request: { flow, mode }, system, client, outcomes }: Result): string {
  const tally = ORDER.flatMap((status) => {
    const number = outcomes.filter((outcome) => outcome.status === status).length;
    return number > 0 ? `${number} ${status}` : [];
  });
  const total = count(outcomes.length, flow.group_by ? 'document' : 'row');
  const kind = mode === 'run' ? '' : ', nothing committed';
  return `Flow ${JSON.stringify(flow.name)} in ${system}, client ${client}${kind}. ${total}: ${tally.join(', ')}.`;
}

function tableOf(result: Result): Parameters<typeof writeTable>[1] {
  const { request, outcomes, stop, notes } = result;
  const { flow, data, batch } = request;
  const given = columnsOf(flow);
  const changed = [...new Set(outcomes.flatMap(({ changes = [] }) => changes.map(({ label }) => label)))];
  const read = [...new Set(outcomes.flatMap(({ read = {} }) => Object.keys(read)))];
  // The sheet's columns keep their names, so that the workbook can be read as its rows again.
  const own = (title: string): string => (given.map(keyOf).includes(keyOf(title)) ? `${title} (result)` : title);
  const titles = [
    ...['Row', 'Status', 'Document', 'Message'].map(own),
    ...given,
    ...changed.flatMap((label) => [`${label} (old)`, `${label} (new)`]).map(own),
    ...read.map((target) => own(`${target} (read)`)),
    own('Time (UTC)'),
  ];
  const rows = outcomes.flatMap((outcome) =>
    outcome.document.lines.map(({ number, values }, index) => {
      // What belongs to the whole document stands in its first line.
      const { changes = [], read: found = {} } = index === 0 ? outcome : {};
      const cells: Cell[] = [
        { decimal: String(number) },
        outcome.status,
        outcome.number ?? '',
        outcome.message,
        ...given.map((column) => cellOf(values[column])),
        ...changed.flatMap((label) => sidesOf(changes.filter((change) => change.label === label))),
        ...read.map((target) => found[target] ?? ''),
        outcome.at?.slice(0, 19).replace('T', ' ') ?? '',
      ];
      return { number, cells: cells.map((cell) => (typeof cell === 'string' ? shortened(cell) : cell)) };
    }),
  );
  const facts = {
    Result: headline(result),
    Stopped: stop?.text,
    'Flow SHA-256': digestOf(flow),
    File: data.file?.path,
    'File SHA-256': data.file?.sha256,
    Batch: batch,
  };
  return {
    columns: titles.map((title) => ({ name: title, title })),
    rows: once(rows.sort((a, b) => a.number - b.number).map(({ cells }) => cells)),
    receipt: () =>
      [...Object.entries(facts), ...notes.map((note) => ['Note', note])].flatMap(([label = '', value]) =>
        value ? [[label, value] as [string, string]] : [],
      ),
  };
}

function sidesOf(changes: NonNullable<Outcome['changes']>): Cell[] {
  return (['before', 'after'] as const).map((side) =>
    changes
      .map((change) => [change.group, change[side] ?? '(not seen)'].filter((part) => part !== undefined).join(': '))
      .join('\n'),
  );
}

function cellOf(value: FieldInput | undefined): Cell {
  if (value === '') return '<clear>';
  return typeof value === 'number' ? String(value) : (value ?? '');
}

function shortened(text: string): string {
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}… (cut)` : text;
}

async function* once<T>(page: T): AsyncGenerator<T> {
  yield page;
}
