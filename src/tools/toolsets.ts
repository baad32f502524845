import type { Tool } from './tool.ts';

/** The registry: what is listed, what can be called, and what the reference is made from. Each set loads on first use. */
const REGISTRY = {
  core: () => import('./core/index.ts'),
  classic: () => import('./classic/index.ts'),
  sapiom: () => import('./sapiom/index.ts'),
} satisfies Record<string, () => Promise<{ TOOLS: Tool[] }>>;

export type Toolset = 'core' | 'classic' | 'sapiom';
export const TOOLSETS = Object.keys(REGISTRY) as Toolset[];

export async function loadTools(toolsets: Toolset[]): Promise<Tool[]> {
  const sets = await Promise.all(toolsets.map((toolset) => REGISTRY[toolset]()));
  return [...new Set(sets.flatMap(({ TOOLS }) => TOOLS))];
}
