// SAP reopens the last document, company code and plant, so a flow should check them before it commits.
import { keyOf } from '../files/sheet/header.ts';
import { plainOf } from './cells.ts';
import type { Document } from './documents.ts';
import type { Flow } from './flow.ts';
import { type FlowStep, usesOf } from './template.ts';

export interface Named {
  column: string;
  value: string;
  /** It differs from line to line of a document, so one check cannot hold it. */
  isOfLine: boolean;
}

/** What came from a column is checked against that column, and anything else against what it was. */
export function checkOf(context: Record<string, string>, named: Named[]): FlowStep | undefined {
  const values = Object.entries(context).flatMap(([field, shown]) => {
    const sources = named.filter(({ value }) => keyOf(value) === keyOf(shown));
    const [source] = sources;
    // With company code and plant both 1000, there is no telling which column it came from.
    if (source?.isOfLine || sources.some(({ column }) => column !== source?.column)) return [];
    return [[field, source ? `{{${source.column}}}` : shown]];
  });
  return values.length > 0 ? { expect: { values: Object.fromEntries(values) } } : undefined;
}

/** For a flow whose steps were given, from what a row's screen showed at its commit. */
export function proposalFor({ steps }: Flow, { lines }: Document, context: Record<string, string>): string[] {
  const uses = usesOf(steps);
  const isChecked = (field: string): boolean =>
    JSON.stringify(steps, (name, value) => (name === 'set' ? undefined : value)).includes(JSON.stringify(field));
  const named = lines.flatMap(({ values }) =>
    Object.entries(values).map(([column, value]) => ({
      column,
      value: plainOf(value),
      isOfLine: uses.some((use) => keyOf(use.column) === keyOf(column) && use.line !== undefined),
    })),
  );
  const check = checkOf(Object.fromEntries(Object.entries(context).filter(([field]) => !isChecked(field))), named);
  return check ? [`Proposed step before the commit, since SAP reopens the last context: ${JSON.stringify(check)}`] : [];
}
