// A run as Sapiom reports it. A missing or odd field takes an empty value, so that the rest can still be read.
import { z } from 'zod';
import { ID } from '../api.ts';
import { idAmong, recordOf } from '../json.ts';

const text = z.string().catch('');
const textOrNull = ID.nullable().catch(null);
const count = z.number().catch(0);
const value = z.unknown().default(null);
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> => z.array(z.preprocess(recordOf, item)).catch([]);
const orNull = <T>(shape: z.ZodType<T>): z.ZodType<T | null> => shape.nullable().catch(null);

const decimal = z.union([z.string(), z.number().transform(String)]).catch('0');
const COST = orNull(z.object({ authorizedUsd: decimal, capturedUsd: decimal, settleState: z.string().catch('final') }));

export const REFERENCE = z.record(z.string(), z.unknown()).transform((raw) => {
  const executionId = idAmong(raw.executionId, raw.id) ?? '';
  const traceRoot = idAmong(raw.traceRoot, raw.rootExecutionId) ?? executionId;
  return { executionId, traceRoot, name: text.parse(raw.name), status: text.parse(raw.status) };
});

const TRACE = orNull(
  z.union([
    z.string().transform((raw) => ({ frames: [], sourceMapped: false, raw })),
    z.object({ frames: listOf(z.unknown()), sourceMapped: z.boolean().catch(false), raw: z.string().nullish() }),
  ]),
);

const STEP_ERROR = z.union([
  z.string().transform((message) => ({ message, trace: null, traceUnavailableReason: null })),
  z
    .object({ message: text, trace: TRACE, stack: TRACE, traceUnavailableReason: textOrNull })
    .transform(({ stack, ...error }) => ({ ...error, trace: error.trace ?? stack })),
]);

const DISPATCH = z
  .object({ childExecutionId: textOrNull, targetId: textOrNull, targetType: text, correlationId: text, status: text })
  .transform(({ targetId, ...rest }) => ({ ...rest, childExecutionId: rest.childExecutionId ?? targetId ?? '' }));

const STEP = z.object({
  stepName: text,
  stepOrder: count,
  attempt: count,
  status: text,
  startedAt: textOrNull,
  finishedAt: textOrNull,
  input: value,
  output: value,
  sharedStateAfter: value,
  cost: COST,
  logs: value,
  events: listOf(
    z.object({ sourceId: ID.catch(''), sequence: count, kind: text, payload: value, eventTs: textOrNull }),
  ),
  error: orNull(STEP_ERROR),
  dispatch: orNull(DISPATCH),
});

export const EXECUTION = z
  .object({
    id: ID.catch(''),
    name: text,
    organizationId: textOrNull,
    tenantId: textOrNull,
    status: text,
    currentStep: textOrNull,
    currentStepAttempt: count,
    version: count,
    definitionId: textOrNull,
    buildRunId: textOrNull,
    idempotencyKey: textOrNull,
    pausedSignalName: textOrNull,
    pausedSignalCorrelationId: textOrNull,
    pausedUntil: textOrNull,
    startedAt: text,
    finishedAt: textOrNull,
    traceRoot: textOrNull,
    rootExecutionId: textOrNull,
    traceParent: textOrNull,
    parentExecutionId: textOrNull,
    traceId: textOrNull,
    children: listOf(REFERENCE),
    cost: COST,
    input: value,
    sharedState: z.preprocess(recordOf, z.unknown()).default({}),
    output: value,
    error: value,
    pausedStepInputSchema: value,
    pausedStepInputExample: value,
    steps: listOf(STEP),
  })
  .transform((run) => ({
    ...run,
    traceRoot: run.traceRoot ?? run.rootExecutionId ?? run.id,
    rootExecutionId: run.rootExecutionId ?? run.traceRoot ?? run.id,
    traceParent: run.traceParent ?? run.parentExecutionId,
    parentExecutionId: run.parentExecutionId ?? run.traceParent,
  }));

export type Execution = z.output<typeof EXECUTION>;
export type Step = z.output<typeof STEP>;

export function isFinal({ status }: Execution): boolean {
  return ['completed', 'failed', 'cancelled', 'canceled'].includes(status);
}

/** Paused on a signal that will not come by itself. */
export function awaitsSignal({ status, pausedSignalName }: Execution): boolean {
  return (
    status === 'paused' && !['models.coding.result', 'contentGeneration.video.result'].includes(pausedSignalName ?? '')
  );
}
