import { join } from 'node:path';
import { writeFiles } from './files.ts';
import { scratchFolder, startServer } from './server.ts';

/** An index.ts from the body of each step's `defineStep`. The first step is the entry. */
export function agentSource(steps: Record<string, string>, before = '') {
  const defined = Object.entries(steps).map(([name, body]) => `${name}: defineStep({ name: '${name}', ${body} }),`);
  return `import { defineAgent, defineStep, fail, goto, pauseUntilSignal, retry, terminate } from '@sapiom/agent';
import { z } from 'zod/v4';
${before}
export const agent = defineAgent({ name: 'sample', entry: '${Object.keys(steps)[0]}', steps: {
${defined.join('\n')}
} });`;
}

/** A step that may end the run. */
export const ending = (body: string) => `terminal: true, async run(input, ctx) { ${body} }`;

/** The server, and a project folder in its working directory with a name that needs quoting and escaping. */
export async function startAuthoring(env: Record<string, string> = {}, flags: string[] = []) {
  const folder = scratchFolder();
  const server = await startServer(['--tools', 'sapiom', ...flags], {
    folder,
    env: { HOME: folder, USERPROFILE: folder, ...env },
  });
  const dir = join(folder, 'my agent #1');
  const write = (files: Record<string, string | object>) => writeFiles(dir, files);
  const tool =
    (name: string) =>
    (source?: string, args: object = {}) => {
      if (source !== undefined) write({ 'index.ts': source });
      return server.json(`sapiom_dev_agents_${name}`, { dir, ...args });
    };
  return { ...server, dir, write, check: tool('check'), run: tool('run_local') };
}
