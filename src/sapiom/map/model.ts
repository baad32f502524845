import { z } from 'zod';

const name = z.string().min(1);
const evidence = z.strictObject({
  file: z.string(),
  line: z.int().min(1),
  text: z.string(),
  step: z.string().optional(),
});
const proof = z.array(evidence).optional();
const origin = { source: z.enum(['code', 'platform']).default('code'), evidence: proof };
const trigger = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('event'), eventType: name, ...origin }),
  z.strictObject({ kind: z.literal('schedule'), cron: z.string().optional(), ...origin }),
]);
const steps = z.strictObject({
  entry: name,
  steps: z.array(z.strictObject({ id: name, file: z.string().optional(), line: z.int().min(1).optional() })),
  transitions: z.array(z.strictObject({ from: name, to: name, kind: name })),
});

export const describedAgent = z.strictObject({
  slug: name,
  path: z.string().default(''),
  description: z.string().default(''),
  deployed: z.boolean().nullable().default(null),
  steps: steps.optional(),
  calls: z
    .array(z.strictObject({ to: name, kind: z.enum(['launch', 'signal', 'timer']), evidence: proof }))
    .default([]),
  emits: z.array(z.strictObject({ eventType: name, evidence: proof })).default([]),
  triggers: z.array(trigger).default([]),
  resources: z.array(name).default([]),
});

export type Evidence = z.output<typeof evidence>;
export type Trigger = z.output<typeof trigger>;
export type Steps = z.output<typeof steps>;
export type EdgeKind = 'launch' | 'event' | 'signal' | 'timer';

/** What is known of one agent, whether a caller described it or a scan found it. */
export interface Facts extends z.output<typeof describedAgent> {
  /** Calls whose target is only known at run time. */
  dynamic?: { kind: EdgeKind; evidence: Evidence[] }[];
  changedSinceRef?: boolean;
  stepsUnavailable?: string;
}

export interface Label {
  value: string;
  p: number;
}

export interface Agent extends Omit<Facts, 'calls' | 'emits' | 'resources' | 'dynamic'> {
  shared: string[];
  role?: Label;
}

export interface Edge {
  from: string;
  to: string;
  kind: EdgeKind;
  evidence: Evidence[];
  eventType?: string;
  fromStep?: string;
  label?: Label;
}

export interface Unresolved {
  from: string;
  kind: EdgeKind;
  reason: 'dynamic-target' | 'unknown-target';
  to?: string;
  evidence: Evidence[];
}

export interface System {
  id: string;
  name: string;
  nameSource: 'file' | 'default';
  agents: string[];
}

export interface Graph {
  systems: System[];
  agents: Agent[];
  edges: Edge[];
  unresolved: Unresolved[];
}

export type PlatformState = 'signed-in' | 'signed-out' | 'unavailable' | 'skipped';

export interface AgentMap extends Graph {
  root: string | null;
  ref?: string;
  platform: PlatformState;
  labels: 'ok' | 'unavailable';
  /** What the scan could not read, so that a partial map is not taken for a whole one. */
  warnings?: string[];
}
