import type { ZodType } from 'zod/v4';
import type { Fail, Goto, NextStepDirective, Pause, Retry, Terminate } from './directives.ts';
import type { Shared, TypedContextStore } from './store.ts';
import type { Sapiom, Untyped } from './tools.ts';

export type StepLogger = Record<
  'debug' | 'info' | 'warn' | 'error',
  (message: string, meta?: Record<string, unknown>) => void
>;

export interface AgentExecutionContext<State extends Shared = Shared> {
  readonly executionId: string;
  readonly agentName: string;
  readonly organizationId: string | null;
  readonly tenantId: string | null;
  readonly input: unknown;
  readonly attempts: number;
  readonly history: readonly Untyped[];
  readonly isLocalTrace?: boolean;
  readonly logger: StepLogger;
  readonly shared: TypedContextStore<State>;
  readonly sapiom: Sapiom;
}

interface StepFacts<Input> {
  readonly name: string;
  readonly inputSchema?: ZodType<Input>;
  readonly timeoutMs?: number;
  readonly description?: string;
  readonly capabilities?: readonly string[];
}

export interface StepDefinition<State extends Shared = Shared> extends StepFacts<unknown> {
  readonly next: readonly string[];
  readonly terminal: boolean;
  readonly canFail: boolean;
  readonly pause?: { readonly signal: string; readonly resumeStep: string };
  run(input: unknown, ctx: AgentExecutionContext<State>): Promise<NextStepDirective>;
}

export interface AgentDefinition<Input = unknown, State extends Shared = Shared> {
  readonly name: string;
  readonly entry: string;
  readonly steps: Readonly<Record<string, StepDefinition<State>>>;
  readonly description?: string;
  readonly inputSchema?: ZodType<Input>;
}

export const AGENT_DEFINITION_BRAND = Symbol.for('sapiom.models.definition');
const BRANDS = [AGENT_DEFINITION_BRAND, Symbol.for('sapiom.orchestration.definition')];

/** The type of `run` admits only the directives that the step declares. */
export function defineStep<
  Input = unknown,
  State extends Shared = Shared,
  const Next extends readonly string[] = [],
  const Ends extends boolean = false,
  const Fails extends boolean = false,
  const Waits extends StepDefinition['pause'] = undefined,
>(
  step: StepFacts<Input> & {
    next?: Next;
    terminal?: Ends;
    canFail?: Fails;
    pause?: Waits;
    run: (
      input: Input,
      ctx: AgentExecutionContext<State>,
    ) => Promise<
      | Retry
      | Goto<Next[number]>
      | (Ends extends true ? Terminate : never)
      | (Fails extends true ? Fail : never)
      | (Waits extends { resumeStep: infer Resume extends string } ? Pause<Resume> : never)
    >;
  },
): StepDefinition<State> {
  const { next = [], terminal = false, canFail = false } = step;
  return { ...step, next, terminal, canFail } as StepDefinition<State>;
}

export function defineAgent<Input = unknown, State extends Shared = Shared>(
  agent: AgentDefinition<Input, State>,
): AgentDefinition<Input, State> {
  const { name, entry, steps, inputSchema } = agent;
  if (!name || !entry) throw new Error('An agent needs a name and an entry.');
  for (const [key, step] of Object.entries(steps)) {
    if (!step) throw new Error(`steps.${key} of ${name} is missing.`);
    if (step.name !== key) throw new Error(`steps.${key} of ${name} is named "${step.name}". The two must be equal.`);
  }
  const first = Object.hasOwn(steps, entry) && steps[entry];
  if (!first) throw new Error(`The entry of ${name} is "${entry}", which is not one of its steps.`);
  if (inputSchema && inputSchema !== first.inputSchema) {
    if (first.inputSchema) throw new Error(`${name} and its entry step each have their own inputSchema. Keep one.`);
    Object.assign(agent, { steps: { ...steps, [entry]: { ...first, inputSchema } } });
  }
  return Object.defineProperty(agent, AGENT_DEFINITION_BRAND, { value: 1 });
}

export function isAgentDefinition(value: unknown): value is AgentDefinition {
  return typeof value === 'object' && value !== null && BRANDS.some((brand) => Reflect.get(value, brand) === 1);
}
