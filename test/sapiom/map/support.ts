import { realpathSync } from 'node:fs';
import type { AgentMap } from '../../../src/sapiom/map/model.ts';
import { type SapiomOptions, startSapiom, writeFiles } from '../../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../../support/server.ts';

/** An object is written as JSON. */
export type Files = Record<string, string | object>;

export function agent(name: string, run = '', top = '', description?: string) {
  return `import { defineAgent, defineStep, terminate } from '@sapiom/agent';
${top}
const start = defineStep({ name: 'start', terminal: true, async run(input, ctx) {
  ${run}
  return terminate();
} });
export const agent = defineAgent({ ...${JSON.stringify({ name, description })}, entry: 'start', steps: { start } });`;
}

export const plain = (...names: string[]) => Object.fromEntries(names.map((name) => [`${name}/index.ts`, agent(name)]));
export const arrows = ({ edges }: AgentMap) => edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`);

export function project(files: Files, folder = realpathSync.native(scratchFolder())) {
  const texts = Object.entries(files).map(([path, text]) => [
    path,
    typeof text === 'string' ? text : JSON.stringify(text),
  ]);
  return writeFiles(folder, Object.fromEntries(texts));
}

export async function startMapper(options: SapiomOptions = {}) {
  const server = await startSapiom({ signedIn: false, ...options });
  const map = (args: object): Promise<AgentMap> => server.ok('sapiom_dev_map', args);
  return {
    ...server,
    map,
    scan: (files: Files) => map({ root: project(files), steps: false }),
    failure: (args: object) => server.error('sapiom_dev_map', args),
  };
}
