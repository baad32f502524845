import { z } from 'zod';
import type { Rehearsal } from '../../flows/worker/rehearse.ts';
import type { Pause } from '../../sapiom/authoring/built-in/directives.ts';
import { SapiomError } from '../../sapiom/errors.ts';
import { isRecord } from '../../sapiom/json.ts';
import type { Tool } from '../tool.ts';
import { dir, json, newDir, sapiom } from './define.ts';

const SIMULATED = 'The simulator stood in for the workers. Nothing was done in SAP, and no approval was checked.';

const scaffold = sapiom({
  name: 'sapiom_dev_agents_scaffold',
  description:
    'Start a Sapiom agent project in a new or empty folder. template: default, coding-pause or sap-flow (rows for SAP desktops).',
  access: 'unguarded',
  input: z.object({ dir: newDir, template: z.string().optional() }),
  async run({ dir, template = 'default' }, { work }) {
    const { scaffold } = await import('../../sapiom/authoring/scaffold.ts');
    return scaffold(dir, template, work);
  },
});

const check = sapiom({
  name: 'sapiom_dev_agents_check',
  description: 'Typecheck and load an agent project, and validate its steps. Gives its manifest.',
  access: 'unguarded',
  input: z.object({ dir }),
  async run({ dir }, { work }) {
    const { check } = await import('../../sapiom/authoring/check.ts');
    return check(dir, work.signal);
  },
});

const runLocal = sapiom({
  name: 'sapiom_dev_agents_run_local',
  description:
    'Run an agent here and trace it. Only ctx.sapiom is stubbed. stubs: {steps:{step:{"llm.run":response}}}, else .sapiom-dev/stubs.json. signals: {name:payload} answers pauses.',
  access: 'unguarded',
  input: z.object({
    dir,
    input: json,
    stubs: json,
    signals: json,
    maxAttemptsPerStep: z.int().min(1).optional(),
  }),
  async run({ dir, input, stubs, signals, maxAttemptsPerStep }, { work, client, homeFolder, simulator }) {
    const payloads = payloadsOf(signals ?? {});
    const unused = new Set(payloads.keys());
    let workers: Rehearsal | undefined;
    const answerPause = async ({ signal: { name, correlationId = name } }: Pause, shared: object): Promise<unknown> => {
      const key = payloads.has(correlationId) ? correlationId : name;
      unused.delete(key);
      if (payloads.has(key)) return payloads.get(key);
      const { Rehearsal } = await import('../../flows/worker/rehearse.ts');
      workers ??= new Rehearsal(() => simulator(client.rights), homeFolder, work);
      return workers.answer(name, shared);
    };
    const { runLocal } = await import('../../sapiom/authoring/run.ts');
    const given = { dir, input, stubs, maxAttemptsPerStep };
    const result = await runLocal({ ...given, answerPause, signal: work.signal }).finally(() => workers?.close());
    if (workers?.wasUsed) (result.warnings ??= []).push(SIMULATED);
    for (const key of unused) result.stubWarnings.push(`No step waited for the signal "${key}".`);
    return result;
  },
});

function payloadsOf(signals: unknown): Map<string, unknown> {
  if (isRecord(signals) && Object.values(signals).every(isRecord)) return new Map(Object.entries(signals));
  throw new SapiomError('BAD_INPUT', 'signals must map each signal name or correlation id to a payload object.');
}

export const AUTHORING_TOOLS: Tool[] = [scaffold, check, runLocal];
