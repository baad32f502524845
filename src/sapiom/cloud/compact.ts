import { recordOf } from '../json.ts';
import type { Execution, Step } from './execution.ts';

const PREVIEW_CHARS = 2000;
const DETAIL_CHARS = 32_000;

export const DETAILS = ['input', 'output', 'logs', 'events', 'sharedState', 'error'] as const;

export interface Selection {
  /** A name, or an order. */
  step?: string | number;
  attempt?: number;
  include?: (typeof DETAILS)[number][];
}

/** A run small enough to read: previews and sizes, and whole values only of the step that was asked for. */
export function compact(execution: Execution, selection: Selection, webappUrl: string): object {
  const within = (budget: number, value: unknown): unknown => {
    const json = JSON.stringify(value);
    if (json.length <= budget) return value;
    const kept = json.slice(0, budget).replace(/[\ud800-\udbff]$/, '');
    return `${kept}… [cut: ${json.length - kept.length} more characters at ${webappUrl}]`;
  };
  const preview = (value: unknown): object | null =>
    value === null ? null : { chars: sizeOf(value), preview: within(PREVIEW_CHARS, value) };

  const selected = selectedSteps(execution, selection);
  const steps = execution.steps.map((step) => {
    const { stepName, stepOrder, attempt, status, startedAt, finishedAt, dispatch, cost } = step;
    const values = { ...step, sharedState: step.sharedStateAfter };
    const included = (selected.includes(step) && selection.include) || [];
    return {
      stepName,
      stepOrder,
      attempt,
      status,
      startedAt,
      finishedAt,
      errorMessage: messageOf(step.error),
      has: { ...byName(DETAILS, (name) => values[name] !== null), dispatch: dispatch !== null },
      sizes: byName(DETAILS, (name) => sizeOf(values[name])),
      ...(dispatch && { dispatch }),
      ...(cost && { cost }),
      ...byName(included, (name) => within(DETAIL_CHARS, values[name])),
    };
  });
  return {
    ...execution,
    ...byName(['input', 'sharedState', 'output', 'error'], (name) => preview(execution[name])),
    errorMessage: messageOf(execution.error),
    ...byName(['pausedStepInputSchema', 'pausedStepInputExample'], (name) => within(DETAIL_CHARS, execution[name])),
    steps,
  };
}

export function selectedSteps({ steps }: Execution, { step, attempt }: Selection): Step[] {
  return steps.filter(
    (each) =>
      (each.stepName === step || String(each.stepOrder) === String(step)) &&
      (attempt === undefined || each.attempt === attempt),
  );
}

function byName<Name extends string>(names: readonly Name[], valueOf: (name: Name) => unknown): object {
  return Object.fromEntries(names.map((name) => [name, valueOf(name)]));
}

function sizeOf(value: unknown): number {
  return value === null ? 0 : JSON.stringify(value).length;
}

function messageOf(error: unknown): string | null {
  const message = typeof error === 'string' ? error : recordOf(error).message;
  if (typeof message !== 'string') return null;
  return message.length > PREVIEW_CHARS ? `${message.slice(0, PREVIEW_CHARS)}… [cut]` : message;
}
