// The plan as a person reads it. Every value from the sheet is quoted or on one line.
import Big from 'big.js';
import { keyOf } from '../files/sheet/header.ts';
import { listed, quoted } from '../files/sheet/model.ts';
import type { Identity } from '../sap/screen/model.ts';
import { PLAIN_DECIMAL } from '../sap/values/decimal.ts';
import { plainOf } from './cells.ts';
import type { Line } from './documents.ts';
import { acceptedBy, columnsOf, digestOf, type Flow } from './flow.ts';
import type { Entry } from './journal.ts';
import type { Item, Ledger } from './ledger.ts';
import type { Request } from './request.ts';
import { type FlowStep, usesOf } from './template.ts';

const SAMPLES = 2;
const TEXT_SHOWN = 200;
const HOLDS_LATER = 'At a terminal or on the console, a yes also lets "sapwright run" finish this plan unattended.';
const SUMMABLE = /qty|quantity|amount|price|value|stock|total|weight|menge|betrag|preis|wert|bestand|erfmg|wrbtr/i;
const UNIT = /currency|waers|währung|\bunit\b|uom|meins|erfme|einheit/i;

export function planText(request: Request, ledger: Ledger, at: Identity, covers: string[]): string {
  const { flow, data, batch, parallel = 1, mode, standing } = request;
  const pending = ledger.that('pending');
  const lines = pending.flatMap(({ document }) => document.lines);
  const amount = flow.group_by
    ? `${count(pending.length, 'document')} of ${count(lines.length, 'row')}`
    : count(lines.length, 'row');
  const file = standing ? undefined : data.file;
  const accepted = acceptedBy(flow);
  return [
    `${mode === 'approve' ? 'Allow unattended runs of' : 'Run'} the flow ${quoted(flow.name)} for ${standing ? 'ANY rows that it is sent' : amount} in ${at.system}, client ${at.client}, as ${at.user}?`,
    `Flow: ${count(flow.steps.length, 'step')}, SHA-256 ${digestOf(flow).slice(0, 16)}`,
    file && `File: ${JSON.stringify(file.path)}${file.worksheet ? `, sheet ${quoted(file.worksheet)}` : ''}`,
    file && `SHA-256: ${file.sha256}`,
    ...(standing?.terms ?? [batch && `Batch: ${quoted(batch)}`]),
    parallel > 1 && `Sessions: up to ${parallel}`,
    ...leftOut(request, ledger),
    ...section('One yes covers, for every row', covers),
    `Accepted warnings: ${accepted.map(quoted).join(', ') || 'none'}. A row that meets anything else is stopped.`,
    ...section("Put into the SAP user's notation", converted(lines)),
    ...section('Totals', standing ? [] : totalsOf(flow, pending)),
    ...section('Cells that empty their field', cleared(flow, lines)),
    ...section('Sample rows', samplesOf(flow, lines).map(lineText)),
    ...section('Steps', flow.steps.map(stepText)),
    mode === 'run' && `\n${HOLDS_LATER}`,
  ]
    .filter((line) => typeof line === 'string' && line)
    .join('\n');
}

/** What a run passes over. The plan and the result both say it. */
export function leftOut({ flow, data }: Request, ledger: Ledger): string[] {
  const noun = flow.group_by ? 'document' : 'row';
  const done = ledger.that('done').flatMap(({ earlier }) => earlier ?? []);
  const uncertain = ledger.that('uncertain').map(({ document }) => document.label);
  const { absent } = ledger;
  const hidden = data.file?.skippedHidden ?? [];
  const digest = digestOf(flow);
  return [
    ...ledger.repeats,
    done.length > 0 &&
      `Skipped: ${count(done.length, noun)} already done ${when(done)}. A new batch name runs them again.`,
    done.some((entry) => entry.flow && entry.flow !== digest) && 'The flow has been edited since they ran.',
    uncertain.length > 0 && `Skipped until checked in SAP and marked: ${listed(uncertain, '; ')}.`,
    data.file &&
      absent.length > 0 &&
      `Not in this sheet: ${count(absent.length, noun)} sent ${when(absent)}, such as ${absent[0]?.label}. One whose key was edited since counts as new, and runs again.`,
    hidden.length > 0 && `Hidden rows left out: ${listed(hidden)}.`,
  ].filter((line) => typeof line === 'string');
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

export function when(entries: Pick<Entry, 'at'>[]): string {
  const times = entries.map(({ at }) => at.slice(0, 16).replace('T', ' ')).sort();
  return times[0] === times.at(-1) ? `at ${times[0]} UTC` : `between ${times[0]} and ${times.at(-1)} UTC`;
}

export function lineText({ number, values }: Line): string {
  const cells = Object.entries(values).filter(([, value]) => value !== undefined);
  return `Row ${number}: ${cells.map(([column, value]) => `${column} ${quoted(plainOf(value))}`).join(', ')}`;
}

/** The first and the last, and as many more as it takes to show every column that is filled. */
function samplesOf(flow: Flow, lines: Line[]): Line[] {
  const samples = new Set([...lines.slice(0, SAMPLES), ...lines.slice(-1)]);
  for (const column of columnsOf(flow)) {
    const fills = ({ values }: Line): boolean => values[column] !== undefined;
    const line = [...samples].find(fills) ?? lines.find(fills);
    if (line) samples.add(line);
  }
  return [...samples].sort((a, b) => a.number - b.number);
}

function cleared(flow: Flow, lines: Line[]): string[] {
  return columnsOf(flow).flatMap((column) => {
    const { length } = lines.filter(({ values }) => values[column] === '');
    return length > 0 ? `${column}: ${count(length, 'row')}` : [];
  });
}

/** Whole, since a branch that the first row does not take is approved too. */
function stepText(step: FlowStep): string {
  return JSON.stringify(step, (_, value) => {
    if (typeof value !== 'string' || value.length <= TEXT_SHOWN) return value;
    return `${value.slice(0, TEXT_SHOWN)}… and ${value.length - TEXT_SHOWN} more characters`;
  });
}

/** Whole numbers are typed as they are. */
function converted(lines: Line[]): string[] {
  const kinds = lines.flatMap(({ values }) =>
    Object.entries(values).flatMap(([column, value]) => {
      if (typeof value !== 'object') return [];
      return 'date' in value ? `${column}, as dates` : /\D/.test(value.decimal) ? `${column}, as amounts` : [];
    }),
  );
  return [...new Set(kinds)];
}

/** A whole number may be a plant or an account, so it is added up only under a name such as Quantity. */
function totalsOf(flow: Flow, items: Item[]): string[] {
  const columns = columnsOf(flow);
  const units = columns.filter((column) => UNIT.test(column) && !SUMMABLE.test(column));
  const perLine = usesOf(flow.steps).flatMap(({ column, line }) => (line === undefined ? [] : keyOf(column)));
  return columns.flatMap((column) => {
    // A header's amount stands in each of its lines, and counts once.
    const lines = items.flatMap(({ document }) =>
      document.lines.slice(0, perLine.includes(keyOf(column)) ? undefined : 1),
    );
    const filled = lines.filter(({ values }) => values[column] !== undefined && values[column] !== '');
    const texts = filled.map(({ values }) => plainOf(values[column]));
    const isAmount = SUMMABLE.test(column) || texts.some((text) => text.includes('.'));
    if (!isAmount || !texts.every((text) => PLAIN_DECIMAL.test(text))) return [];
    const sums = new Map<string, Big>();
    for (const { values } of filled) {
      const unit = units.map((name) => ` ${quoted(plainOf(values[name]))}`).join('');
      sums.set(unit, new Big(plainOf(values[column])).plus(sums.get(unit) ?? 0));
    }
    return sums.size > 0 ? `${column}: ${listed([...sums].map(([unit, sum]) => sum.toFixed() + unit))}` : [];
  });
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [`\n${heading}:`, ...lines.map((line) => `  ${line}`)];
}
