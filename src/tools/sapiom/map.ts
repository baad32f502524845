import { z } from 'zod';
import { bar, type Tool } from '../tool.ts';
import { sapiom } from './define.ts';

const name = 'sapiom_dev_map';

const map = sapiom({
  name,
  description:
    'Map which agents start or notify which: those under root (at a git ref), or described ones as {slug,calls:[{to,kind}]}. steps:false is faster; platform:false stays offline.',
  access: 'read',
  // For its steps it loads the project's code, where the client may do that.
  annotations: { readOnlyHint: false },
  input: z.object({
    root: z.string().optional(),
    ref: z.string().optional(),
    agents: z.array(z.looseObject({})).optional(),
    platform: z.boolean().optional(),
    steps: z.boolean().optional(),
    format: z.enum(['json', 'mermaid']).optional(),
  }),
  async run({ format, platform = true, steps, ...source }, { client, work }) {
    const { mapAgents, mermaidOf } = await import('../../sapiom/map/index.ts');
    const restricted = bar({ name, access: 'unguarded' }, client.rights) !== undefined;
    const isPicture = format === 'mermaid';
    const found = await mapAgents({ ...source, platform, restricted, steps: isPicture ? false : steps }, work);
    return isPicture ? mermaidOf(found) : found;
  },
});

export const MAP_TOOLS: Tool[] = [map];
