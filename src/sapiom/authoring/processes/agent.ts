// The process in which a project's code runs. It loads one bundle and is then thrown away.
import { pathToFileURL } from 'node:url';
import { SapiomError } from '../../errors.ts';
import { isAgentDefinition } from '../built-in/define.ts';
import type { AgentManifest } from '../built-in/manifest.ts';
import { attempt, type Bundle, captureConsole, type Loaded } from './attempt.ts';
import type { AttemptRequest, LoadRequest } from './protocol.ts';
import { failureOf, serve } from './serve.ts';

let loaded: Loaded;

captureConsole();
// Starts Node's module loader while there is time.
void import('data:text/javascript,' as string);
serve((request: LoadRequest | AttemptRequest) => ('file' in request ? load(request) : attempt(loaded, request)));

async function load({ dir, file, sha256 }: LoadRequest): Promise<AgentManifest> {
  process.chdir(dir);
  const bundle: Bundle = await import(pathToFileURL(file).href);
  const agents = [...new Set(Object.values(bundle.project).filter(isAgentDefinition))];
  const [agent] = agents;
  if (!agent) {
    throw new SapiomError('NO_DEFINITION', 'index.ts exports no agent.', { hint: 'Export what defineAgent returns.' });
  }
  if (agents.length > 1) {
    const names = agents.map(({ name }) => name).join(', ');
    throw new SapiomError('MULTIPLE_DEFINITIONS', `index.ts must export one agent, and exports these: ${names}.`);
  }
  try {
    const artifact = { sha256, entryFile: 'definition.mjs' };
    const manifest = bundle.buildManifest(agent, { sdkVersion: '0.0.0-local', artifact });
    loaded = { bundle, agent, manifest };
    return manifest;
  } catch (cause) {
    throw new SapiomError('MANIFEST_INVALID', failureOf(cause).message);
  }
}
