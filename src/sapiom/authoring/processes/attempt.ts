import { inspect } from 'node:util';
import { Validator } from '@cfworker/json-schema';
import type { AgentDefinition, StepDefinition, StepLogger } from '../built-in/define.ts';
import { DIRECTIVE_KIND, type NextStepDirective } from '../built-in/directives.ts';
import type { AgentManifest, buildManifest } from '../built-in/manifest.ts';
import { InMemoryContextStore, requireStorable } from '../built-in/store.ts';
import type { createStubClient, StubCall } from '../built-in/stub.ts';
import { TRACE_CHARS } from '../trace.ts';
import { printable } from './printable.ts';
import type { AttemptEvent, AttemptReply, AttemptRequest, Failure } from './protocol.ts';
import { failureOf, send } from './serve.ts';

export interface Bundle {
  project: object;
  buildManifest: typeof buildManifest;
  createStubClient: typeof createStubClient;
}

export interface Loaded {
  bundle: Bundle;
  agent: AgentDefinition;
  manifest: AgentManifest;
}

const FINAL_CODES = [
  'CTX_SHARED_SIZE_LIMIT_EXCEEDED',
  'CTX_SHARED_SERIALIZATION_FAILED',
  'STEP_INPUT_VALIDATION_FAILED',
];
const LONGEST_DIRECTIVE = 2_000_000;
const OUTPUT_PER_ATTEMPT = 100_000;
let outputLeft = 0;

export async function attempt({ bundle, agent, manifest }: Loaded, request: AttemptRequest): Promise<AttemptReply> {
  const step = agent.steps[request.step] as StepDefinition;
  const schema = manifest.steps[request.step]?.inputSchema;
  const problems = schema ? schemaProblems(schema, request.input) : [];
  if (problems.length > 0) return { rejected: describe(invalidInput(step, problems), step) };

  outputLeft = OUTPUT_PER_ATTEMPT;
  const shared = new InMemoryContextStore(request.shared);
  const stubs = {
    overrides: request.overrides,
    calls: [] as StubCall[],
    signals: new Map<string, unknown>(),
    usedKeys: new Set<string>(),
    warnings: new Set<string>(),
  };
  const reply: AttemptReply = {};
  try {
    const input = parse(step, request.input);
    send({ event: { started: { input: printable(input) } } });
    const directive = await step.run(input, {
      executionId: request.executionId,
      agentName: agent.name,
      organizationId: null,
      tenantId: null,
      input: request.entryInput,
      attempts: request.attempt,
      history: [],
      isLocalTrace: true,
      logger: LOGGER,
      shared,
      sapiom: bundle.createStubClient(stubs),
    });
    reply.directive = checked(directive, step);
  } catch (cause) {
    reply.error = describe(cause, step);
  }
  try {
    // A stored object can have been changed in place since it was set.
    requireStorable(shared.snapshot());
    reply.shared = shared.snapshot();
  } catch (cause) {
    reply.error = describe(cause, step);
  }
  return {
    ...reply,
    ...traced(stubs.calls),
    signals: [...stubs.signals],
    usedKeys: [...stubs.usedKeys],
    warnings: [...stubs.warnings],
  };
}

function schemaProblems(schema: object, input: unknown): string[] {
  const validator = new Validator(schema, { draft: '2020-12', shortCircuit: false, formatAssertions: false });
  return validator
    .validate(input ?? null)
    .errors.filter(({ keyword }) => keyword !== 'properties' && keyword !== 'items')
    .map(({ instanceLocation, error }) => `${decodeURI(instanceLocation).replace('#', 'input')}: ${error}`);
}

function parse(step: StepDefinition, input: unknown): unknown {
  const parsed = step.inputSchema?.safeParse(input);
  if (!parsed || parsed.success) return parsed ? parsed.data : input;
  throw invalidInput(
    step,
    parsed.error.issues.map(({ path, message }) => `${['input', ...path].join('/')}: ${message}`),
  );
}

function invalidInput({ name }: StepDefinition, problems: string[]): Error {
  return Object.assign(new Error(`Step "${name}" does not take this input. ${problems.slice(0, 10).join(' ')}`), {
    name: 'StepInputValidationError',
    code: 'STEP_INPUT_VALIDATION_FAILED',
    stack: undefined,
  });
}

function checked(directive: NextStepDirective, { name }: StepDefinition): NextStepDirective {
  if (!Object.values(DIRECTIVE_KIND).includes(directive?.kind)) {
    const value = inspect(directive, { depth: 0 });
    throw new Error(
      `Step "${name}" returned ${value}. It must return goto, terminate, fail, retry or pauseUntilSignal.`,
    );
  }
  const text = JSON.stringify(directive);
  if (text.length <= LONGEST_DIRECTIVE) return JSON.parse(text);
  throw new Error(`Step "${name}" returned ${text.length} characters of JSON. A local run takes ${LONGEST_DIRECTIVE}.`);
}

function describe(cause: unknown, { name: stepName }: StepDefinition): Failure {
  const { code, actualBytes, limitBytes } = Object(cause);
  const final = FINAL_CODES.includes(code) && { code, stepName, retryable: false, actualBytes, limitBytes };
  return { ...failureOf(cause), ...final };
}

/** Calls that no trace could hold are not sent to the server. */
function traced(all: StubCall[]): Pick<AttemptReply, 'calls' | 'truncated'> {
  const calls: StubCall[] = [];
  let left = TRACE_CHARS;
  for (const call of all) {
    const shown = { ...call, args: call.args.map(printable), result: printable(call.result) };
    left -= JSON.stringify(shown).length;
    if (left < 0) return { truncated: true };
    calls.push(shown);
  }
  return { calls };
}

function report(event: AttemptEvent): void {
  if (outputLeft <= 0) return;
  outputLeft -= JSON.stringify(event).length;
  const cut = { log: { level: 'warn', msg: `Output past ${OUTPUT_PER_ATTEMPT} characters is left out.` } };
  send({ event: outputLeft > 0 ? event : cut });
}

const logAt = (level: string) => (msg: string, meta?: unknown) =>
  report({ log: { level, msg: typeof msg === 'string' ? msg : inspect(msg), meta: printable(meta) } });
const LOGGER: StepLogger = { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') };

export function captureConsole(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      report({ console: Buffer.from(chunk).toString() });
      const done = rest.at(-1);
      if (typeof done === 'function') process.nextTick(done);
      return true;
    };
  }
}
