import { resolve } from 'node:path';
import { SapiomError } from '../errors.ts';
import { validateGraph } from './built-in/graph.ts';
import type { AgentManifest } from './built-in/manifest.ts';
import { load, suppliedWarnings } from './load.ts';
import { bundleLocally, type LocalBundle } from './local-bundle.ts';
import { withSdkAdvice } from './missing-sdk.ts';
import { entryOf } from './project.ts';
import { staleGuides } from './rules.ts';
import { typecheck } from './typecheck.ts';

export interface Checked {
  name: string;
  stepCount: number;
  warnings: string[];
  manifest: AgentManifest;
}

export async function check(folder: string, signal?: AbortSignal): Promise<Checked> {
  const dir = resolve(folder);
  entryOf(dir);
  // Bundling runs none of the project's code, so it can go on meanwhile. A type error is still reported first.
  const bundling = bundleLocally(dir);
  bundling.catch(() => {});
  const aboutTypes = await typecheck(dir, signal).catch((error) => Promise.reject(withSdkAdvice(error, dir)));
  const checked = await checkBundle(await bundling, signal);
  return { ...checked, warnings: [...aboutTypes, ...checked.warnings, ...(await staleGuides(dir, signal))] };
}

/** Runs the project's top-level code, in a process of its own, for 30 s at most. */
export async function checkWithoutTypes(folder: string, signal?: AbortSignal): Promise<Checked> {
  return checkBundle(await bundleLocally(resolve(folder)), signal);
}

async function checkBundle(bundle: LocalBundle, signal?: AbortSignal): Promise<Checked> {
  const { manifest, worker } = await load(bundle, signal);
  worker.stop();
  const { name, entry, steps } = manifest;
  const { errors, warnings } = validateGraph(manifest);
  if (errors.length > 0) {
    throw new SapiomError('GRAPH_INVALID', `The steps of ${name} do not fit together.`, { hint: errors.join('\n') });
  }
  if (!steps[entry]?.inputSchema)
    warnings.push(`The entry step "${entry}" has no inputSchema, so any input starts a run.`);
  return { name, stepCount: Object.keys(steps).length, warnings: [...suppliedWarnings(bundle), ...warnings], manifest };
}
