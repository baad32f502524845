import { SapiomError } from '../errors.ts';
import { sha256 } from '../sha256.ts';
import type { Agent, Edge, Evidence, Facts, Graph, System, Trigger, Unresolved } from './model.ts';
import { distinct, groupBy, sortBy, sortedGroups } from './order.ts';

/** Each emitter has an edge to each listener, so these grow with the square of the agents. */
const MOST_EVENT_EDGES = 50_000;

export interface SystemName {
  agent: string;
  name: string;
}

export function buildGraph(found: Facts[], names: SystemName[] = []): Graph {
  refuseDuplicates(found);
  const facts = sortBy(found, ({ slug }) => [slug]);
  const slugs = new Set(facts.map(({ slug }) => slug));
  const users = groupBy(
    facts.flatMap(({ resources }) => distinct(resources)),
    (resource) => resource,
  );
  const edges = edgesOf(facts, slugs);
  return {
    systems: systemsOf(slugs, edges, names),
    agents: facts.map((agent) => agentOf(agent, (resource) => users.get(resource)?.length !== 1)),
    edges,
    unresolved: unresolvedOf(facts, slugs),
  };
}

export function refuseDuplicates(agents: { slug: string; path: string }[]): void {
  for (const [slug, same] of groupBy(agents, ({ slug }) => slug)) {
    if (same.length === 1) continue;
    const paths = same.map(({ path }) => path).filter(Boolean);
    const where = paths.length > 0 ? ` (${paths.join(', ')})` : '';
    throw new SapiomError('UNEXPECTED', `${same.length} agents have the slug "${slug}"${where}.`, {
      hint: 'Give each agent its own name, or map a folder that holds only one of them.',
    });
  }
}

function agentOf(facts: Facts, isShared: (resource: string) => boolean): Agent {
  const { slug, path, description, deployed, changedSinceRef = false, steps, stepsUnavailable } = facts;
  const shared = distinct(facts.resources).filter(isShared);
  const triggers = sortedGroups(facts.triggers, triggerKey).map(([first]) => first);
  return { slug, path, description, deployed, changedSinceRef, shared, triggers, steps, stepsUnavailable };
}

function triggerKey(trigger: Trigger): (string | undefined)[] {
  return [trigger.kind, trigger.kind === 'event' ? trigger.eventType : trigger.cron, trigger.source];
}

function edgesOf(facts: Facts[], slugs: Set<string>): Edge[] {
  const listeners = groupBy(
    facts.flatMap(({ slug, triggers }) =>
      triggers.flatMap((trigger) => (trigger.kind === 'event' ? [{ to: slug, eventType: trigger.eventType }] : [])),
    ),
    ({ eventType }) => eventType,
  );
  const pairs = facts
    .flatMap(({ emits }) => emits)
    .reduce((sum, { eventType }) => sum + (listeners.get(eventType)?.length ?? 0), 0);
  if (pairs > MOST_EVENT_EDGES) {
    throw new SapiomError(
      'MAP_TOO_LARGE',
      `Events join these agents in ${pairs} ways, and the limit is ${MOST_EVENT_EDGES}.`,
      {
        hint: 'Map fewer agents at a time.',
      },
    );
  }
  const single = facts.flatMap(({ slug: from, calls, emits }): Edge[] => [
    ...calls.map(({ to, kind, evidence = [] }) => ({ from, to, kind, evidence })),
    ...emits.flatMap(({ eventType, evidence = [] }) =>
      (listeners.get(eventType) ?? []).map(({ to }): Edge => ({ from, to, kind: 'event', evidence, eventType })),
    ),
  ]);
  const between = single.filter(({ from, to }) => from !== to && slugs.has(to));
  return sortedGroups(between, ({ from, to, kind, eventType }) => [from, to, kind, eventType]).map((same) => {
    const edge = merged(same);
    const step = edge.evidence[0]?.step;
    return step && edge.evidence.every((line) => line.step === step) ? { ...edge, fromStep: step } : edge;
  });
}

function unresolvedOf(facts: Facts[], slugs: Set<string>): Unresolved[] {
  const single = facts.flatMap(({ slug: from, calls, dynamic = [] }) => [
    ...dynamic.map(({ kind, evidence }): Unresolved => ({ from, kind, reason: 'dynamic-target', evidence })),
    ...calls
      .filter(({ to }) => !slugs.has(to))
      .map(({ to, kind, evidence = [] }): Unresolved => ({ from, kind, reason: 'unknown-target', to, evidence })),
  ]);
  return sortedGroups(single, ({ from, kind, to }) => [from, kind, to]).map(merged);
}

function merged<T extends { evidence: Evidence[] }>(same: [T, ...T[]]): T {
  const all = same.flatMap(({ evidence }) => evidence);
  const evidence = sortedGroups(all, ({ file, line, text, step }) => [file, line, text, step]).map(([first]) => first);
  return { ...same[0], evidence };
}

function systemsOf(slugs: Set<string>, edges: Edge[], names: SystemName[]): System[] {
  const neighbours = new Map([...slugs].map((slug) => [slug, new Set<string>()]));
  for (const { from, to } of edges) {
    neighbours.get(from)?.add(to);
    neighbours.get(to)?.add(from);
  }
  const placed = new Set<string>();
  return [...slugs].flatMap((first): System[] => {
    if (placed.has(first)) return [];
    const members = new Set([first]);
    for (const member of members) {
      placed.add(member);
      for (const neighbour of neighbours.get(member) ?? []) members.add(neighbour);
    }
    if (members.size === 1) return [];
    const agents = distinct(members);
    const id = `sys-${sha256(agents.join('\n')).slice(0, 12)}`;
    const given = names.find(({ agent }) => members.has(agent))?.name;
    const [busiest = first] = sortBy(agents, (slug) => [-(neighbours.get(slug)?.size ?? 0), slug]);
    return [{ id, name: given ?? busiest, nameSource: given ? 'file' : 'default', agents }];
  });
}
