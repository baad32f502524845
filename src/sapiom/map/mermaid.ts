import type { Agent, AgentMap, Edge, EdgeKind } from './model.ts';

const ARROWS: Record<EdgeKind, string> = { launch: '-->', timer: '-->', event: '-.->', signal: '-.->' };
/** Whatever Mermaid, Markdown or HTML could read as syntax. Mermaid obeys "direction TB" even between quotes. */
const SYNTAX = /[^\p{L}\p{N} .,/-]|(?<=direction) /gu;

/** A flowchart: a box for each system, and a hexagon for each target that is no known agent. */
export function mermaidOf({ systems, agents, edges, unresolved, warnings = [] }: AgentMap): string {
  // A slug may be a keyword of Mermaid's, such as "end".
  const ids = new Map(agents.map(({ slug }, index) => [slug, `a${index}`]));
  const nodes = new Map(agents.map((agent) => [agent.slug, `${ids.get(agent.slug)}[${caption(...linesOf(agent))}]`]));
  const inSystems = new Set(systems.flatMap((system) => system.agents));
  const lines = [
    ...systems.flatMap((system, index) => [
      `subgraph s${index}[${caption(system.name)}]`,
      ...system.agents.map((slug) => `  ${nodes.get(slug)}`),
      'end',
    ]),
    ...agents.filter(({ slug }) => !inSystems.has(slug)).map(({ slug }) => nodes.get(slug)),
    ...edges.map((edge) => `${ids.get(edge.from)} ${ARROWS[edge.kind]}|${captionOf(edge)}| ${ids.get(edge.to)}`),
    ...unresolved.map(({ from, kind, to }, index) => {
      const target = to === undefined ? caption('chosen at run time') : caption(to, 'not found');
      return `${ids.get(from)} ${ARROWS[kind]}|${caption(kind)}| u${index}{{${target}}}`;
    }),
    ...(warnings.length > 0 ? [`warnings>${caption(...warnings)}]`] : []),
  ];
  return ['flowchart LR', ...lines].join('\n  ');
}

function linesOf({ slug, role, triggers }: Agent): string[] {
  const schedules = triggers.flatMap((trigger) => (trigger.kind === 'schedule' ? [trigger.cron ?? 'scheduled'] : []));
  return [slug, ...(role ? [role.value] : []), ...new Set(schedules)];
}

function captionOf({ kind, eventType, label }: Edge): string {
  return caption(eventType ? `${kind} ${eventType}` : kind, ...(label ? [label.value] : []));
}

function caption(...lines: string[]): string {
  const escaped = lines.map((line) => line.replace(SYNTAX, (sign) => `#${sign.codePointAt(0)};`));
  return `"${escaped.join('<br>')}"`;
}
