import { z } from 'zod';
import type { Pause } from '../../sapiom/authoring/built-in/directives.ts';
import { SapiomError } from '../../sapiom/errors.ts';
import { isRecord } from '../../sapiom/json.ts';
import type { Tool } from '../tool.ts';
import { dir, json, newDir, sapiom } from './define.ts';

const scaffold = sapiom({
  name: 'sapiom_dev_agents_scaffold',
  description: 'Start a Sapiom agent project in a new or empty folder. template: default or coding-pause.',
  access: 'unguarded',
  input: z.object({ dir: newDir, template: z.string().optional() }),
  async run({ dir, template = 'default' }, { work }) {
    const { scaffold } = await import('../../sapiom/authoring/scaffold.ts');
    return scaffold(dir, template, work.signal);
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
  async run({ dir, input, stubs, signals, maxAttemptsPerStep }, { work }) {
    const payloads = payloadsOf(signals ?? {});
    const unused = new Set(payloads.keys());
    const answerPause = async ({ signal: { name, correlationId = name } }: Pause): Promise<unknown> => {
      const key = payloads.has(correlationId) ? correlationId : name;
      unused.delete(key);
      return payloads.get(key);
    };
    const { runLocal } = await import('../../sapiom/authoring/run.ts');
    const given = { dir, input, stubs, maxAttemptsPerStep };
    const result = await runLocal({ ...given, answerPause, signal: work.signal });
    for (const key of unused) result.stubWarnings.push(`No step waited for the signal "${key}".`);
    return result;
  },
});

function payloadsOf(signals: unknown): Map<string, unknown> {
  if (isRecord(signals) && Object.values(signals).every(isRecord)) return new Map(Object.entries(signals));
  throw new SapiomError('BAD_INPUT', 'signals must map each signal name or correlation id to a payload object.');
}

export const AUTHORING_TOOLS: Tool[] = [scaffold, check, runLocal];
