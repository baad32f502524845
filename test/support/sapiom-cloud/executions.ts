import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import type { Definition, Definitions } from './definitions.ts';
import { ANSWERED, found, type Router, refusal, reply } from './router.ts';

export const OBJECT = z.record(z.string(), z.unknown());

export interface Run {
  /** As it goes over the wire. */
  wire: Record<string, unknown> & { id: string };
  /** Open event streams. */
  streams: Set<ServerResponse>;
  update(changes: object, frame?: string): void;
  /** Gives the signal's payload. */
  pause(name: string, correlationId?: string): Promise<unknown>;
  resume?(payload: unknown): void;
}

/** Runs, their event streams and signals. A run stays `running` until `execute`, or the test, moves it on. */
export function executions(router: Router, definitions: Definitions) {
  const runs: Run[] = [];
  const state = {
    runs,
    execute: undefined as ((run: Run, files: Record<string, string>) => void) | undefined,
    /** A run with just these fields. */
    add(fields: object = {}) {
      const run: Run = {
        wire: { id: String(9001 + runs.length), status: 'running', ...fields },
        streams: new Set(),
        update(changes, type) {
          Object.assign(run.wire, changes);
          const frame = `data: ${JSON.stringify({ type, executionId: run.wire.id })}\n\n`;
          if (type) for (const stream of run.streams) stream.write(frame);
        },
        pause(name, correlationId = run.wire.id) {
          run.update(
            { status: 'paused', pausedSignalName: name, pausedSignalCorrelationId: correlationId },
            'run.paused',
          );
          return new Promise((resolve) => (run.resume = resolve));
        },
      };
      runs.push(run);
      return run;
    },
    start({ id: definitionId, name, deployed }: Definition, input: object) {
      if (!deployed) throw refusal(409, 'The agent has no ready build');
      const { buildRunId, files } = deployed;
      const run = state.add({ name, definitionId, buildRunId, input, startedAt: new Date().toISOString(), steps: [] });
      state.execute?.(run, files);
      return run.wire.id;
    },
  };
  const byId = (id: string) =>
    found(
      runs.find(({ wire }) => wire.id === id),
      'Execution',
    );

  router.on(
    'POST /v1/workflows/executions',
    { body: z.strictObject({ definitionId: z.string(), input: OBJECT }) },
    ({ body }) =>
      reply(201, { executionId: state.start(definitions.byId(body.definitionId), body.input), status: 'enqueued' }),
  );
  router.on('GET /v1/workflows/executions', {}, () =>
    runs.map(({ wire: { id, name, status, rootExecutionId } }) => ({ id, name, status, rootExecutionId })),
  );
  router.on('GET /v1/workflows/executions/:id', {}, ({ params }) => byId(params.id).wire);
  router.on('GET /v1/workflows/executions/:id/stream', {}, ({ params, headers, response }) => {
    const { streams } = byId(params.id);
    if (headers.accept !== 'text/event-stream') throw refusal(406, 'Not acceptable');
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': connected\n\n');
    streams.add(response.on('close', () => streams.delete(response)));
    return ANSWERED;
  });

  const signal = z.strictObject({
    name: z.string().min(1),
    correlationId: z.string().min(1),
    payload: OBJECT.optional(),
  });
  router.on('POST /v1/workflows/executions/:id/signals', { body: signal }, ({ params, body }) => {
    byId(params.id);
    const waiting = runs.filter(
      ({ wire }) => wire.pausedSignalName === body.name && wire.pausedSignalCorrelationId === body.correlationId,
    );
    for (const run of waiting) {
      run.update({ status: 'running', pausedSignalName: null, pausedSignalCorrelationId: null }, 'run.resumed');
      run.resume?.(body.payload ?? {});
    }
    return reply(201, {
      matched: waiting.length,
      message: waiting.length ? undefined : 'No run waits for this signal',
    });
  });
  return state;
}

export type Executions = ReturnType<typeof executions>;
