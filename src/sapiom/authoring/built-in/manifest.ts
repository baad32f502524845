import { toJSONSchema, type ZodType } from 'zod/v4';
import type { AgentDefinition, StepDefinition } from './define.ts';

export type JsonSchema = Record<string, unknown>;

export type Transition =
  | { kind: 'continue'; target: string }
  | { kind: 'pause'; signal: string; resumeStep: string }
  | { kind: 'terminate' | 'fail' };

export interface StepManifest {
  timeoutMs: number | null;
  inputSchema: JsonSchema | null;
  transitions: Transition[];
  description: string | null;
  capabilities: readonly string[];
}

export interface AgentManifest {
  protocol: 1;
  name: string;
  entry: string;
  description: string | null;
  sdkVersion: string;
  artifact: { sha256: string; entryFile: string };
  steps: Record<string, StepManifest>;
}

export function buildManifest(
  { name, entry, description, steps }: AgentDefinition,
  { sdkVersion, artifact }: Pick<AgentManifest, 'sdkVersion' | 'artifact'>,
): AgentManifest {
  const described = Object.fromEntries(Object.entries(steps).map(([key, step]) => [key, describe(step)]));
  return { protocol: 1, name, entry, description: description ?? null, sdkVersion, artifact, steps: described };
}

/** What a caller may send: keys with a default can be left out, and unknown keys pass. */
export function zodToJsonSchema(schema: ZodType): JsonSchema {
  return toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      const { properties, required, additionalProperties } = jsonSchema;
      if (additionalProperties === false) delete jsonSchema.additionalProperties;
      if (required) jsonSchema.required = required.filter((key) => !('default' in Object(properties?.[key])));
    },
  });
}

function describe(step: StepDefinition): StepManifest {
  const transitions = (step.next ?? []).map((target): Transition => ({ kind: 'continue', target }));
  if (step.pause) transitions.push({ kind: 'pause', signal: step.pause.signal, resumeStep: step.pause.resumeStep });
  if (step.terminal) transitions.push({ kind: 'terminate' });
  if (step.canFail) transitions.push({ kind: 'fail' });
  return {
    timeoutMs: step.timeoutMs ?? null,
    inputSchema: inputSchemaOf(step),
    transitions,
    description: step.description ?? null,
    capabilities: step.capabilities ?? [],
  };
}

function inputSchemaOf({ name, inputSchema }: StepDefinition): JsonSchema | null {
  try {
    return inputSchema ? zodToJsonSchema(inputSchema) : null;
  } catch (cause) {
    throw new Error(`The inputSchema of step "${name}" must be a zod/v4 schema of JSON values. ${String(cause)}`);
  }
}
