import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  ANSWERED,
  type Cloud,
  commitAll,
  type SapiomOptions,
  startSapiom,
  writeFiles,
} from '../../support/sapiom-cloud/index.ts';

export const A = 'sapiom_dev_agents_';
export const API = '/v1/workflows';
export const WAIT = { timeout: 30_000 };

export const AGENT = `import { defineAgent, defineStep, terminate } from '@sapiom/agent';
const only = defineStep({ name: 'only', terminal: true, run: async () => terminate({}) });
export const agent = defineAgent({ name: 'invoices', entry: 'only', steps: { only } });
`;

export const configOf = (dir: string) => JSON.parse(readFileSync(join(dir, 'sapiom.json'), 'utf8'));

/** A server whose working directory is a committed project, linked to agent 101, `invoices`. */
export async function startLinked(options?: SapiomOptions) {
  const server = await startSapiom(options);
  const definition = server.cloud.definitions.add('invoices');
  commitAll(writeFiles(server.folder, { 'index.ts': AGENT, 'sapiom.json': '{"definitionId":"101"}' }));
  return { ...server, definition };
}

export async function startDeployed(options?: SapiomOptions) {
  const server = await startLinked(options);
  server.definition.deployed = { buildRunId: '501', files: {} };
  return server;
}

/** A signal that cancels the call once the cloud has this request, which it never answers. */
export function cancelAt(cloud: Cloud, route: string) {
  const cancel = new AbortController();
  let closed = false;
  cloud.intercept(route, ({ response }) => {
    response.on('close', () => (closed = true));
    cancel.abort();
    return ANSWERED;
  });
  return { signal: cancel.signal, hungUp: () => closed };
}
