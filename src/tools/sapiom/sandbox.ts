import { z } from 'zod';
import type { Tool } from '../tool.ts';
import { dir, sapiom } from './define.ts';

const configure = sapiom({
  name: 'sapiom_dev_sandbox_configure',
  description:
    'Define a web app in sapiom.json. source: {kind:"upload",path?} or {kind:"git",slug,path?}. ttl: e.g. 1h.',
  access: 'write',
  input: z.object({
    dir,
    name: z.string().min(1),
    source: z.looseObject({}),
    build: z.string().optional(),
    start: z.string(),
    port: z.int(),
    tier: z.enum(['xs', 's', 'm', 'l', 'xl']).optional(),
    ttl: z.string().optional(),
    env: z.looseObject({}).optional(),
  }),
  async run({ dir, name, ...fields }) {
    const { configureSandbox } = await import('../../sapiom/apps/resources.ts');
    return configureSandbox(dir, name, fields);
  },
});

const check = sapiom({
  name: 'sapiom_dev_sandbox_check',
  description: 'Validate the web apps in sapiom.json.',
  access: 'read',
  input: z.object({ dir }),
  async run({ dir }) {
    const { readSandboxes } = await import('../../sapiom/apps/resources.ts');
    const { sandboxes, issues } = readSandboxes(dir);
    return { ok: issues.length === 0, sandboxes: sandboxes.map(({ name }) => name), issues };
  },
});

const preview = sapiom({
  name: 'sapiom_dev_sandbox_preview',
  description: 'Run a configured web app in a Sapiom sandbox, at a URL that expires.',
  access: 'unguarded',
  annotations: { destructiveHint: true },
  input: z.object({ dir, name: z.string().optional() }),
  async run({ dir, name }, { work }) {
    const { previewSandbox } = await import('../../sapiom/apps/preview.ts');
    return previewSandbox(dir, name, work);
  },
});

export const SANDBOX_TOOLS: Tool[] = [configure, check, preview];
