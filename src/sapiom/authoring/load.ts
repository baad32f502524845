import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { SapiomError } from '../errors.ts';
import { inTemporaryFolder } from '../folders.ts';
import type { AgentManifest } from './built-in/manifest.ts';
import { type LocalBundle, stackMapper } from './local-bundle.ts';
import type { LoadRequest } from './processes/protocol.ts';
import { Warm } from './warm.ts';
import { Ended, Overdue, Worker } from './worker.ts';

const LOAD_LIMIT_MS = 30_000;
const SPARE = 'spare';
const spares = new Warm<Worker>(1, (worker) => worker.stop());

const named = z.string().min(1);
const MANIFEST = z.object({
  name: named,
  entry: named,
  description: z.string().nullable(),
  steps: z.record(
    named,
    z.object({
      timeoutMs: z.int().positive().nullable(),
      description: z.string().nullable(),
      capabilities: z.array(z.string()),
      transitions: z.array(
        z.discriminatedUnion('kind', [
          z.object({ kind: z.literal('continue'), target: named }),
          z.object({ kind: z.literal('pause'), signal: named, resumeStep: named }),
          z.object({ kind: z.enum(['terminate', 'fail']) }),
        ]),
      ),
    }),
  ),
});

export interface LoadedAgent {
  manifest: AgentManifest;
  /** The caller stops it. */
  worker: Worker;
}

/** Imports the bundle in a process that has run nothing else. The next one starts meanwhile. */
export function load(bundle: LocalBundle, signal?: AbortSignal): Promise<LoadedAgent> {
  return inTemporaryFolder('sapwright-agent-', (folder) => loadFrom(folder, bundle, signal));
}

async function loadFrom(folder: string, bundle: LocalBundle, signal?: AbortSignal): Promise<LoadedAgent> {
  const spare = spares.take(SPARE);
  const worker = spare && !spare.ended ? spare : new Worker('agent.cjs');
  try {
    const request: LoadRequest = { dir: bundle.dir, file: join(folder, 'definition.mjs'), sha256: bundle.sha256 };
    await writeFile(request.file, bundle.code);
    setImmediate(() => spares.put(SPARE, new Worker('agent.cjs')));
    const manifest = await worker.ask<AgentManifest>(request, { limitMs: LOAD_LIMIT_MS, signal });
    const { error } = MANIFEST.safeParse(manifest);
    if (!error) return { manifest, worker };
    throw new SapiomError('MANIFEST_INVALID', 'The agent declares invalid values.', { hint: z.prettifyError(error) });
  } catch (cause) {
    worker.stop();
    throw await explained(cause, bundle);
  }
}

async function explained(cause: unknown, bundle: LocalBundle): Promise<unknown> {
  const threw = cause instanceof SapiomError && cause.code === 'UNEXPECTED';
  if (!threw && !(cause instanceof Ended || cause instanceof Overdue)) return cause;
  const stack = cause instanceof SapiomError ? cause.more.hint : cause instanceof Ended && cause.failure.stack;
  const hint = stack ? (await stackMapper(bundle))(stack) : undefined;
  return new SapiomError('UNEXPECTED', `index.ts did not load. ${cause.message}`, { hint });
}

export function suppliedWarnings({ supplied }: LocalBundle): string[] {
  if (supplied.length === 0) return [];
  return [
    `Not installed in the project: ${supplied.join(', ')}. Sapwright's built-in equivalent was used. Run npm install to use the real packages and their types.`,
  ];
}
