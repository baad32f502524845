import { posix } from 'node:path';
import { z } from 'zod';
import type { SystemName } from './graph.ts';
import type { Trigger } from './model.ts';
import { childOf } from './paths.ts';
import type { Tree } from './tree.ts';

const text = z.string().optional().catch(undefined);
const triggers = z.array(z.object({ project: z.string(), kind: text, eventType: text, cron: text })).default([]);
const fleet = z.object({
  projects: z.array(z.object({ key: z.string(), path: z.string() })).default([]),
  triggers,
  smokeTriggers: triggers,
  connectors: z.array(z.object({ provider: z.string(), requiredBy: z.array(z.string()).default([]) })).default([]),
});
const systems = z.object({ systems: z.array(z.object({ agent: z.string(), name: z.string() })).default([]) });
const resource = z.object({ env: z.record(z.string(), z.unknown()).default({}) }).catch({ env: {} });
const project = z.object({
  name: text,
  definitionId: z.unknown().optional(),
  resources: z.record(z.string(), resource).optional().catch(undefined),
});
const manifest = z.object({ name: text, description: text });

export type Fleet = z.output<typeof fleet>;
export type Env = [key: string, value: string][];

export interface Settings {
  name?: string;
  linked: boolean;
  /** Of all resources. */
  env: Env;
}

export function readFleet(tree: Tree): Fleet {
  const read = tree.json('fleet.json', fleet) ?? fleet.parse({});
  const pathOf = (path: string): string => posix.normalize(`${path.replaceAll('\\', '/')}/.`);
  return { ...read, projects: read.projects.map(({ key, path }) => ({ key, path: pathOf(path) })) };
}

export function readSystemNames(tree: Tree): SystemName[] {
  return tree.json('.sapiom/map.json', systems)?.systems ?? [];
}

export function readSettings(tree: Tree, folder: string): Settings {
  const { name, definitionId, resources = {} } = tree.json(childOf(folder, 'sapiom.json'), project) ?? {};
  const entries = Object.values(resources).flatMap(({ env }) => Object.entries(env));
  const env = entries.filter((entry): entry is Env[number] => typeof entry[1] === 'string');
  return { name, linked: Boolean(definitionId), env };
}

export function readPackage(tree: Tree, folder: string): z.output<typeof manifest> {
  return tree.json(childOf(folder, 'package.json'), manifest) ?? {};
}

export function fleetTriggers({ triggers, smokeTriggers }: Fleet, key: string): Trigger[] {
  return [...triggers, ...smokeTriggers]
    .filter(({ project }) => project === key)
    .flatMap(({ kind, eventType, cron }): Trigger[] => {
      if (eventType && (kind ?? 'event') === 'event') return [{ kind: 'event', eventType, source: 'code' }];
      return cron || kind?.startsWith('schedule') ? [{ kind: 'schedule', cron, source: 'code' }] : [];
    });
}

export function fleetConnectors({ connectors }: Fleet, key: string): string[] {
  return connectors.filter(({ requiredBy }) => requiredBy.includes(key)).map(({ provider }) => `connector:${provider}`);
}
