import { jsonText } from '../../json.ts';
import { SKILL } from '../rules.ts';
import { STUBS_FILE } from '../stubs.ts';
import type { Files } from './index.ts';

const GUIDE = `# Writing this agent

\`index.ts\` exports one \`defineAgent({ name, entry, steps })\`. Each step is a \`defineStep\` whose \`run(input, ctx)\` returns a directive.

| Directive | The step must declare |
|---|---|
| \`goto("step", input)\` | that step in \`next\` |
| \`terminate(output)\` | \`terminal: true\` |
| \`fail(reason)\` | \`canFail: true\` |
| \`pauseUntilSignal({ signal, resumeStep })\`, or \`pauseUntilSignal(launched, { resumeStep })\` | \`pause: { signal, resumeStep }\` |
| \`retry({ delayMs })\` | nothing |

- Give the entry step an \`inputSchema\` from \`zod/v4\`. It is the agent's public input.
- Each attempt runs in its own process in the cloud. Pass JSON through \`goto\` or \`ctx.shared\` (256 KiB in all), never through module variables.
- A step that throws or passes its \`timeoutMs\` runs again, so make it safe to repeat.
- After a pause, the signal's payload is the input of \`resumeStep\`.
- Call Sapiom through \`ctx.sapiom\`. A local run stubs only that: files and the network are real, so guard them with \`ctx.isLocalTrace\`.

## The loop

1. \`sapiom_dev_agents_check\` after each edit.
2. \`sapiom_dev_agents_run_local\`. Put the answers that a step should get in \`${STUBS_FILE}\`, as \`{"steps": {"<step>": {"search.webSearch": {"results": []}}}}\`.
3. \`sapiom_dev_agents_link\` once, then \`sapiom_dev_agents_deploy\`, \`sapiom_dev_agents_run\` and \`sapiom_dev_agents_inspect\`.
`;

const SKILL_TEXT = `---
name: sapiom-agent-authoring
description: Use when writing, testing or deploying the Sapiom agent in this project.
---

${GUIDE}`;

export function commonFiles(name: string, template: string, sapiomVersions: Record<string, string>): Files {
  return {
    'package.json': jsonText({
      name,
      version: '0.1.0',
      private: true,
      type: 'module',
      scripts: {
        typecheck: 'tsc --noEmit',
        format: 'prettier --write "**/*.ts"',
        'format:check': 'prettier --check "**/*.ts"',
      },
      dependencies: { ...sapiomVersions, zod: '4.1.12' },
      devDependencies: { '@types/node': '^20.19.0', prettier: '^3.6.0', typescript: '^5.9.3' },
    }),
    'tsconfig.json': jsonText({
      compilerOptions: {
        strict: true,
        noEmit: true,
        target: 'es2022',
        module: 'esnext',
        moduleResolution: 'bundler',
        skipLibCheck: true,
        types: ['node'],
      },
    }),
    'sapiom.json': jsonText({ starterId: template }),
    [STUBS_FILE]: jsonText({ version: 1, steps: {} }),
    '.gitignore': 'node_modules\ndist\n*.tsbuildinfo\n.env\n.sapiom/*\n!.sapiom/map.json\n',
    'README.md': `# ${name}\n\nA Sapiom agent. Its steps are in \`index.ts\`; [AGENTS.md](AGENTS.md) tells how to change, test and deploy it.\n`,
    'AGENTS.md': GUIDE,
    'CLAUDE.md': '@AGENTS.md\n',
    [SKILL]: SKILL_TEXT,
  };
}
