// Stands in for @sapiom/agent. This folder ships as source: it is bundled into a project and gives it its types.
export * from './define.ts';
export * from './directives.ts';
export { validateGraph } from './graph.ts';
export { type AgentManifest, buildManifest, zodToJsonSchema } from './manifest.ts';
export { InMemoryContextStore, type TypedContextStore } from './store.ts';

/** The resource that the run's input names, if it names one. */
export function resolveResourceHandle(input: unknown, options: { fallback: string; key?: string }): string {
  const named: unknown = Object(input)[options.key ?? 'dbHandle'];
  return (typeof named === 'string' && named.trim()) || options.fallback;
}
