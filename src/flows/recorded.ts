// Makes a flow's steps of steps that hold plain values: those that were just run, or given ones.
import { keyOf } from '../files/sheet/header.ts';
import type { FieldInput } from '../sap/actions/fields.ts';
import type { Step } from '../sap/steps/schema.ts';
import type { Done } from '../sap/steps/trail.ts';
import { plainOf } from './cells.ts';
import { checkOf, type Named } from './checks.ts';
import { FlowError } from './errors.ts';
import { type FlowStep, isObject } from './template.ts';

/** Column names, and the values that they stand for. */
export type Names = Record<string, FieldInput | null>;

interface Typed {
  cells: Record<string, unknown>;
  target: string;
  label: string;
  value: FieldInput;
  isOfLine: boolean;
  isSecret: boolean;
}

/** Without `names`, every value is named after its field. A check goes before each commit. */
export function stepsOfTrail(trail: Done[], names?: Names): FlowStep[] {
  const copy = structuredClone(trail);
  const gap = copy.findIndex(({ followsGap }) => followsGap);
  if (copy.length === 0) throw new FlowError('No sap_act steps have run in this session yet. Give the steps.');
  if (gap >= 0) {
    throw new FlowError(
      `Something other than sap_act changed the screen before step ${gap + 1}, so these steps are not all that was done. Complete them, and give them as steps: ${JSON.stringify(copy.map(({ step }) => step))}`,
    );
  }
  const named = nameValues(copy.flatMap(typedIn), names);
  let last = '';
  return copy.flatMap(({ step, context }) => {
    const check = context && checkOf(context, named);
    const isNew = check && JSON.stringify(check) !== last;
    if (isNew) last = JSON.stringify(check);
    return [...(isNew ? [check] : []), asLines(step)];
  });
}

export function withNames(steps: FlowStep[], names: Names): FlowStep[] {
  const copy = structuredClone(steps);
  const all = (steps: unknown): Step[] =>
    Array.isArray(steps)
      ? steps.filter(isObject).flatMap((step) => [step, ...[step.then, step.else, step.each].flatMap(all)])
      : [];
  nameValues(
    all(copy).flatMap((step) => typedIn({ step, labels: {}, secrets: [] })),
    names,
  );
  return copy;
}

function typedIn({ step, labels, secrets }: Done): Typed[] {
  const rows: unknown[] = Array.isArray(step.append?.rows) ? step.append.rows : [];
  return [step.set, step.row?.where, step.row?.set, ...rows].filter(isObject).flatMap((cells) =>
    Object.entries(cells).flatMap(([target, value]) => {
      const facts = {
        label: labels[target] || target,
        isOfLine: rows.includes(cells),
        isSecret: secrets.includes(target),
      };
      return isSingle(value) ? { cells, target, value, ...facts } : [];
    }),
  );
}

/** Puts the placeholders in. */
function nameValues(typed: Typed[], names?: Names): Named[] {
  const columns = new Map<Typed, string>();
  for (const one of typed) {
    if (!one.isSecret && (names || typeof one.value === 'boolean' || one.value === '')) continue;
    const isTaken = [...columns].some(([other, column]) => column === one.label && other.target !== one.target);
    const repeats = typed.filter((other) => other.target === one.target && !other.isOfLine);
    const number = one.isOfLine ? 0 : repeats.indexOf(one);
    const column = (isTaken ? one.target : one.label).replace(/[{}]/g, '');
    columns.set(one, number > 0 ? `${column} ${number + 1}` : column);
  }
  for (const [column, value] of Object.entries(names ?? {}))
    for (const one of placesOf(column, value ?? '', typed)) columns.set(one, column);

  return [...columns].map(([{ cells, target, value, isOfLine }, column]) => {
    const placeholder = `{{${column}}}`;
    const form = typeof value === 'boolean' ? 'checkbox' : typeof value === 'object' && 'date' in value && 'date';
    cells[target] = form ? { [form]: placeholder } : placeholder;
    return { column, value: plainOf(value), isOfLine };
  });
}

function placesOf(column: string, value: FieldInput, typed: Typed[]): Typed[] {
  const equal = typed.filter((one) => plainOf(one.value) === plainOf(value));
  const called = equal.filter(({ label, target }) => [label, target].map(keyOf).includes(keyOf(column)));
  const places = called.length > 0 ? called : equal;
  const labels = [...new Set(places.map(({ label }) => JSON.stringify(label)))];
  const shown = JSON.stringify(plainOf(value));
  if (labels.length === 0) throw new FlowError(`No step enters ${shown}, the value of ${column}.`);
  if (labels.length > 1)
    throw new FlowError(`${shown} goes into ${labels.join(' and ')}. Name the column after the field that you mean.`);
  // The same column of the other appended rows is a line's value too.
  return typed.filter((one) =>
    places.some((place) => place === one || (place.isOfLine && one.isOfLine && place.target === one.target)),
  );
}

/** Appended rows that have become the same are the lines of a document. */
function asLines(step: Step): FlowStep {
  const rows = step.append?.rows ?? [];
  const line = Object.assign({}, ...rows);
  const same = (row: object): boolean =>
    Object.entries(row).every(([column, value]) => JSON.stringify(value) === JSON.stringify(line[column]));
  const isLines = rows.every(same) && JSON.stringify(line).includes('{{');
  return isLines ? { each: [{ ...step, append: { ...step.append, rows: [line] } }] } : step;
}

function isSingle(value: unknown): value is FieldInput {
  if (!isObject(value)) return !Array.isArray(value) && value !== null;
  return typeof value.date === 'string' || (typeof value.decimal === 'string' && !value.decimal.includes('{{'));
}
