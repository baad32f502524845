import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startSapiom, writeFiles } from '../support/sapiom-cloud/index.ts';
import { execute } from '../support/sapiom-cloud/runner.ts';
import { A } from './cloud/support.ts';

const APPROVAL = `import { defineAgent, defineStep, pauseUntilSignal, terminate } from '@sapiom/agent';
import { gross } from './tax.ts';

const ask = defineStep({
  name: 'ask',
  pause: { signal: 'approval', resumeStep: 'post' },
  async run({ net }: { net: number }, ctx) {
    ctx.shared.set('gross', gross(net));
    return pauseUntilSignal({ signal: 'approval', correlationId: 'invoice-1', resumeStep: 'post' });
  },
});
const post = defineStep({
  name: 'post',
  terminal: true,
  run: async ({ by }: { by: string }, ctx) => terminate({ by, gross: ctx.shared.get('gross') }),
});
export const agent = defineAgent({ name: 'greeter', entry: 'ask', steps: { ask, post } });
`;

test('an agent goes from scaffold to a finished run, and an edit of it pauses for a signal', async () => {
  const { ok, cloud, folder } = await startSapiom({ era: 'modern' });
  cloud.executions.execute = execute;
  const dir = 'greeter';
  const runAndWait = async (input: object, more = {}) => {
    await ok(`${A}deploy`, { dir });
    const { executionId } = await ok(`${A}run`, { dir, input });
    return ok(`${A}inspect`, { executionId, wait: true, ...more });
  };

  expect(await ok(`${A}scaffold`, { dir })).toMatchObject({ projectName: 'greeter', gitInitialized: true });
  expect(await ok(`${A}check`, { dir })).toMatchObject({ name: 'greeter', stepCount: 2 });
  const local = await ok(`${A}run_local`, { dir, input: { name: 'Ada' } });
  expect(local).toMatchObject({ outcome: 'completed', output: { done: true } });
  expect(await ok(`${A}link`, { dir, create: true })).toEqual({ definitionId: '101', name: 'greeter' });
  const finished = await runAndWait({ name: 'Ada' }, { step: 'finish', include: ['input'] });
  expect(finished).toMatchObject({ done: true, execution: { status: 'completed', output: { preview: local.output } } });
  expect(finished.execution.steps[1].input.greeting).toContain('Ada');

  writeFiles(join(folder, dir), { 'index.ts': APPROVAL, 'tax.ts': 'export const gross = (net: number) => net + 19;' });
  const { execution: paused } = await runAndWait({ net: 100 });
  expect(paused).toMatchObject({ status: 'paused', buildRunId: '502', pausedSignalCorrelationId: 'invoice-1' });
  const signal = { executionId: paused.id, name: 'approval', correlationId: 'invoice-1', payload: { by: 'Ada' } };
  expect(await ok(`${A}signal`, signal)).toEqual({ matched: 1 });
  const { execution } = await ok(`${A}inspect`, { executionId: paused.id, wait: true });
  expect(execution.output.preview).toEqual({ by: 'Ada', gross: 119 });
}, 180_000);
