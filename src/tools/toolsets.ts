import type { Tool } from './tool.ts';

/** The registry: what is listed, what can be called, and what the reference is made from. Each set loads on first use. */
const REGISTRY = {
  core: () => import('./core/index.ts'),
  classic: () => import('./classic/index.ts'),
  sapiom: () => import('./sapiom/index.ts'),
  code: () => import('./code/index.ts'),
} satisfies Record<string, () => Promise<{ TOOLS: Tool[] }>>;

export type Toolset = 'core' | 'classic' | 'sapiom' | 'code';
export const ALL_TOOLSETS = Object.keys(REGISTRY) as Toolset[];
/** Those that --tools chooses from. Code mode is a way to reach them. */
export const TOOLSETS: Toolset[] = ALL_TOOLSETS.filter((toolset) => toolset !== 'code');

export async function loadTools(toolsets: Toolset[]): Promise<Tool[]> {
  const sets = await Promise.all(toolsets.map((toolset) => REGISTRY[toolset]()));
  return [...new Set(sets.flatMap(({ TOOLS }) => TOOLS))];
}
