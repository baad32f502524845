import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { agentSource, ending, startAuthoring } from '../support/agents.ts';

const ECHO = ending('return terminate(input);');
const TIME = expect.stringMatching(/^\d{4}-.*Z$/);

test('traces every directive', async () => {
  const { run } = await startAuthoring();
  const source = agentSource({
    start: `inputSchema: z.object({ n: z.number().default(2) }), next: ['flaky'], async run(input, ctx) {
      const { logger, shared, sapiom, ...facts } = ctx;
      logger.info('begun', facts);
      return goto('flaky', input);
    }`,
    flaky: `next: ['ask'], async run(input, ctx) {
      ctx.shared.set('tries', (ctx.shared.get('tries') ?? 0) + 1);
      if (ctx.attempts === 0) throw new RangeError('not yet');
      return ctx.attempts === 1 ? retry({ delayMs: 1, reason: 'soon' }) : goto('ask');
    }`,
    ask: `pause: { signal: 'approval', resumeStep: 'end' }, async run() {
      return pauseUntilSignal({ signal: 'approval', resumeStep: 'end', correlationId: 'c1', output: 'asked' });
    }`,
    end: "terminal: true, canFail: true, async run({ ok }) { return ok ? terminate('yes', { reason: 'approved' }) : fail('refused', { output: 'no' }); }",
  });
  const result = await run(source, { dir: 'my agent #1', input: '{"extra":1}', signals: { approval: { ok: true } } });
  expect(result).toMatchObject({
    outcome: 'completed',
    output: 'yes',
    executionId: '1',
    unusedStubs: [],
    stubWarnings: [],
  });
  expect(result).not.toHaveProperty('error');
  expect(result.warnings).toEqual([expect.stringContaining('built-in')]);
  const entry = (step: string, attempt: number, rest: object) => ({
    step,
    attempt,
    status: 'succeeded',
    startedAt: TIME,
    finishedAt: TIME,
    logs: [],
    sharedStateAfter: { tries: 3 },
    ...rest,
  });
  const input = { n: 2 };
  const meta = {
    executionId: '1',
    agentName: 'sample',
    organizationId: null,
    tenantId: null,
    input: { extra: 1 },
    attempts: 0,
    history: [],
    isLocalTrace: true,
  };
  const stack = expect.stringMatching(/^RangeError: not yet\n +at .*\(index\.ts:12:\d+\)$/);
  expect(result.steps).toEqual([
    entry('start', 0, {
      input,
      output: input,
      directive: { kind: 'continue', stepName: 'flaky', input },
      sharedStateAfter: {},
      logs: [{ level: 'info', msg: 'begun', meta }],
    }),
    entry('flaky', 0, {
      input,
      status: 'threw',
      error: { name: 'RangeError', message: 'not yet', stack },
      sharedStateAfter: { tries: 1 },
    }),
    entry('flaky', 1, {
      input,
      directive: { kind: 'retry', delayMs: 1, reason: 'soon' },
      sharedStateAfter: { tries: 2 },
    }),
    entry('flaky', 2, { input, directive: { kind: 'continue', stepName: 'ask' } }),
    entry('ask', 0, {
      output: 'asked',
      directive: {
        kind: 'pause_until_signal',
        signal: { name: 'approval', correlationId: 'c1' },
        resumeStep: 'end',
        output: 'asked',
      },
    }),
    entry('end', 0, {
      input: { ok: true },
      output: 'yes',
      directive: { kind: 'terminate', output: 'yes', reason: 'approved' },
    }),
  ]);

  const unanswered = await run(undefined, { signals: { aproval: {} } });
  expect(unanswered).toMatchObject({
    outcome: 'failed',
    output: 'no',
    stubWarnings: [expect.stringContaining('aproval')],
  });
  expect(unanswered.error).toEqual({
    name: 'AgentFailedByStepError',
    stepName: 'end',
    reason: 'refused',
    message: expect.stringContaining('refused'),
  });
  expect(unanswered.steps.at(-1).input).toEqual({});
  expect(unanswered.warnings.at(-1)).toContain('waited for "approval"');
  expect((await run(undefined, { signals: '{"approval":{},"c1":{"ok":true}}' })).outcome).toBe('completed');
  expect((await run(undefined, { signals: { approval: true } })).error.code).toBe('BAD_INPUT');
  expect((await run(undefined, { input: { n: '2' } })).error).toEqual({
    code: 'UNEXPECTED',
    message: expect.stringContaining('input/n'),
  });
  expect((await run(undefined, { maxAttemptsPerStep: 1 })).error).toEqual({
    name: 'RetryLimitExceededError',
    stepName: 'flaky',
    attempts: 1,
    maxAttempts: 1,
    message: expect.stringContaining('not yet'),
  });
});

test('a null input is {}, as in a cloud run', async () => {
  const { run } = await startAuthoring();
  expect((await run(agentSource({ only: ECHO }), { input: null })).output).toEqual({});
});

test('gives every failure its fields and a message', async () => {
  const { run } = await startAuthoring();
  const final = (code: string) => ({ code, retryable: false });
  const to = (schema: string) => ({
    a: "next: ['b'], run: async () => goto('b', { n: 1 })",
    b: `inputSchema: ${schema}, ${ECHO}`,
  });
  const cases: [steps: Record<string, string>, error: object, says: string, statuses: string][] = [
    [
      { a: ending("return goto('a');") },
      { name: 'DisallowedTransitionError', directiveKind: 'continue', target: 'a' },
      'in next',
      'succeeded',
    ],
    [
      { a: ending('return fail();') },
      { name: 'DisallowedTransitionError', directiveKind: 'fail' },
      'canFail',
      'succeeded',
    ],
    [
      { a: "pause: { signal: 'x', resumeStep: 'a' }, run: async () => pauseUntilSignal({ signal: 'y' })" },
      { name: 'DisallowedTransitionError', directiveKind: 'pause_until_signal' },
      '"y"',
      'succeeded',
    ],
    [{ a: "next: ['b'], run: async () => goto('b')" }, { name: 'UnknownStepError', stepName: 'b' }, '"b"', 'succeeded'],
    [to('z.object({ n: z.string() })'), final('STEP_INPUT_VALIDATION_FAILED'), 'input/n', 'succeeded'],
    [to("z.any().refine(() => false, 'never')"), final('STEP_INPUT_VALIDATION_FAILED'), 'never', 'succeeded,threw'],
    [
      { a: ending("ctx.shared.set('k', 'é'.repeat(131_069));") },
      { ...final('CTX_SHARED_SIZE_LIMIT_EXCEEDED'), stepName: 'a', actualBytes: 262_146, limitBytes: 262_144 },
      '262146',
      'threw',
    ],
    [{ a: ending("ctx.shared.set('k', 1n);") }, final('CTX_SHARED_SERIALIZATION_FAILED'), 'BigInt', 'threw'],
    [
      { a: ending("const k = []; ctx.shared.set('k', k); k.push(k); return terminate();") },
      final('CTX_SHARED_SERIALIZATION_FAILED'),
      'circular',
      'threw',
    ],
    [
      { a: ending("throw Object.assign(new Error('mine'), { retryable: false });") },
      { attempts: 3 },
      'mine',
      'threw,threw,threw',
    ],
    [{ a: ending('throw { why: 7 };') }, { attempts: 3 }, 'why: 7', 'threw,threw,threw'],
    [{ a: ending('return 5;') }, { attempts: 3 }, 'returned 5', 'threw,threw,threw'],
    [{ a: ending("return terminate('x'.repeat(3e6));") }, { attempts: 3 }, 'characters of JSON', 'threw,threw,threw'],
  ];
  for (const [steps, error, says, statuses] of cases) {
    const result = await run(agentSource(steps));
    expect(result, steps.a).toMatchObject({
      outcome: 'failed',
      error: { ...error, message: expect.stringContaining(says) },
    });
    expect(result.steps.map(({ status }) => status).join()).toBe(statuses);
  }
});

test('answers capabilities from stubs, and reports the stubs that did nothing', async () => {
  const { run, write } = await startAuthoring();
  const source = agentSource({
    work: `pause: { signal: 'models.coding.result', resumeStep: 'end' }, async run(input, { sapiom, shared }) {
      const box = await sapiom.sandboxes.create();
      (await sapiom.vault.list()).pop();
      shared.set('seen', [box.name, await box.exec('ls'), await sapiom.vault.list(), await sapiom.vault.get('a', 'b')]);
      await sapiom.search.webSerch();
      return pauseUntilSignal(sapiom.models.coding.launch({ task: 't' }), { resumeStep: 'end' });
    }`,
    end: ECHO,
    idle: ECHO,
  });
  const work = {
    'sandboxes.create': { name: 'mine' },
    'sandbox.exec': { stdout: 'files' },
    'vault.list': ['a', 'b'],
    'models.coding.run': { status: 'failed', sandbox: { name: 'theirs' } },
    'llm.run': {},
  };
  write({
    '.sapiom-dev/stubs.json': `\uFEFF${JSON.stringify({ steps: { work, wrok: { 'vault.get': 1 }, idle: { 'llm.run': 1 } } })}`,
  });
  const result = await run(source);
  expect(result.steps[0].sharedStateAfter.seen).toEqual(['mine', { stdout: 'files' }, ['a', 'b'], null]);
  expect(result.steps[0].calls[2]).toEqual({
    capability: 'sandbox.exec',
    stubUsed: true,
    args: ['ls'],
    result: { stdout: 'files' },
  });
  expect(result.steps[1]).not.toHaveProperty('calls');
  expect(result.output).toEqual({
    runId: result.steps[0].directive.signal.correlationId,
    status: 'failed',
    executionEnvironment: { type: 'blaxel_sandbox', id: 'theirs' },
  });
  expect(result.unusedStubs).toEqual([
    { step: 'wrok', key: 'vault.get' },
    { step: 'work', key: 'llm.run' },
  ]);
  expect(result.stubWarnings).toEqual([expect.stringContaining('"wrok"'), expect.stringContaining('search.webSerch')]);

  expect(await run(undefined, { stubs: '{}' })).toMatchObject({ output: { status: 'completed' }, unusedStubs: [] });
  expect((await run(undefined, { stubs: { work } })).stubWarnings[0]).toContain('under "steps"');
  expect((await run(undefined, { signals: { 'models.coding.result': { mine: 1 } } })).output).toEqual({ mine: 1 });
  for (const stubs of [[], 'text', { steps: [] }, { steps: { work: [] } }]) {
    expect((await run(undefined, { stubs })).error.code).toBe('STUBS_INVALID');
  }
  write({ '.sapiom-dev/stubs.json': '{' });
  expect((await run()).error).toMatchObject({ code: 'STUBS_INVALID', message: expect.stringContaining('stubs.json') });
});

test.each([
  ['models.launch', 'models.run', 'models.run.result', { output: 'x' }, { output: 'x' }],
  ['agents.launch', 'agents.run', 'agents.result', { output: 'x' }, { output: 'x' }],
  ['llm.submit', 'llm.submit', 'llm.route.result', { status: 'failed' }, { status: 'failed' }],
  ['llm.createSession', 'llm.createSession', 'llm.session.ready', { state: 'x' }, { state: 'x' }],
  [
    'contentGeneration.images.launch',
    'contentGeneration.images.create',
    'contentGeneration.images.result',
    { images: [{ fileId: 'f' }] },
    { outputs: [{ fileId: 'f' }] },
  ],
  [
    'contentGeneration.video.launch',
    'contentGeneration.video.run',
    'contentGeneration.video.result',
    { video: { fileId: 'f' } },
    { outputs: [{ fileId: 'f' }] },
  ],
])('resumes after %s with the stub for %s', async (call, key, signal, stub, output) => {
  const { run } = await startAuthoring();
  const a = `pause: { signal: '${signal}', resumeStep: 'b' }, run: async (input, ctx) => pauseUntilSignal(await ctx.sapiom.${call}({}), { resumeStep: 'b' })`;
  expect(await run(agentSource({ a, b: ECHO }), { stubs: { steps: { a: { [key]: stub } } } })).toMatchObject({
    output,
    unusedStubs: [],
  });
});

test('has a built-in answer for calls that change mail and domain settings', async () => {
  const { run } = await startAuthoring();
  const a = ending(`const { email, domains } = ctx.sapiom;
    const { domainId } = await email.domains.create({ domain: 'mine.invalid' });
    await email.domains.verify(domainId);
    const { status } = await email.domains.get(domainId);
    await email.domains.delete(domainId);
    await email.webhooks.delete((await email.webhooks.create({ url: 'https://mine.invalid' })).id);
    return terminate([status, await domains.transferOut({ domainName: 'mine.invalid' })]);`);
  expect(await run(agentSource({ a }))).toMatchObject({
    output: ['VERIFIED', { domainName: 'mine.invalid', authCode: expect.any(String) }],
    stubWarnings: [],
  });
});

test('prefers packages from the moment that they are installed, and sees every edit', async () => {
  const { run, write } = await startAuthoring();
  const source = `import { defineAgent, terminate } from '@sapiom/agent';
    import { word } from './word';
    export default defineAgent({ name: 'own', entry: 'a', steps: { a: { name: 'a', ${ending("return terminate([word, await ctx.sapiom.vault.get('k')]);")} } } });`;
  // Long enough for the bundle to be kept.
  const settled = () => delay(2100).then(() => run());
  write({ 'index.ts': source, 'word.js': "export const word = 'one';" });
  expect((await settled()).output).toEqual(['one', null]);
  write({ 'word.js': "export const word = 'two';" });
  expect((await run()).output).toEqual(['two', null]);
  await settled();
  write({ 'word.ts': "export const word = 'six';" });
  expect((await run()).output).toEqual(['six', null]);
  await settled();

  write({
    '../node_modules/@sapiom/agent/package.json': { version: '0.5.0' },
    '../node_modules/@sapiom/agent/index.js': `require('node:os');
      exports.defineAgent = (agent) => ({ ...agent, [Symbol.for('sapiom.orchestration.definition')]: 1 });
      exports.terminate = (output) => ({ kind: 'terminate', output: ['installed', ...output] });`,
    '../node_modules/@sapiom/tools/package.json': { version: '0.5.0', exports: { './stub': './stub.mjs' } },
    '../node_modules/@sapiom/tools/stub.mjs': `export const createStubClient = ({ overrides, usedKeys, warnings, calls }) => ({
      vault: { get() { usedKeys.add('own'); warnings.add('careful'); calls.push({ capability: 'own', args: [] }); return overrides.own; } },
    });`,
  });
  expect(await run(undefined, { stubs: { steps: { a: { own: 7 } } } })).toMatchObject({
    output: ['installed', 'six', 7],
    steps: [{ calls: [{ capability: 'own' }] }],
    unusedStubs: [],
    stubWarnings: ['careful'],
    warnings: [expect.stringContaining('project: zod.')],
  });
});
