import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { SapiomError } from '../errors.ts';

/** Responses by step, then by capability. */
export type Stubs = Map<string, Record<string, unknown>>;

export const STUBS_FILE = '.sapiom-dev/stubs.json';
const SHAPE = z.looseObject({
  version: z.number().optional(),
  steps: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
});

/** `given` takes the place of the project's file. */
export async function readStubs(dir: string, given: unknown): Promise<{ stubs: Stubs; warnings: string[] }> {
  const { data, error } = SHAPE.safeParse(given ?? (await fromFile(join(dir, STUBS_FILE))));
  if (error) throw invalid(z.prettifyError(error));
  const { version: _, steps, ...others } = data;
  return {
    stubs: new Map(Object.entries(steps)),
    warnings: Object.keys(others).map((key) => `The stubs' key "${key}" is ignored. Stubs belong under "steps".`),
  };
}

async function fromFile(file: string): Promise<unknown> {
  try {
    return existsSync(file) ? JSON.parse(new TextDecoder().decode(await readFile(file))) : {};
  } catch (cause) {
    throw invalid(`${file} cannot be read. ${String(cause)}`);
  }
}

function invalid(problem: string): SapiomError {
  return new SapiomError('STUBS_INVALID', `The stubs are invalid. ${problem}`, {
    hint: 'Write {"steps": {"<step>": {"<path after ctx.sapiom.>": <response>}}}.',
  });
}
