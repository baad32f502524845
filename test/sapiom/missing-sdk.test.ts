import { expect, test } from 'vitest';
import { agentSource, ending, startAuthoring } from '../support/agents.ts';

const TSCONFIG = { compilerOptions: { strict: true, lib: ['es2022'], module: 'preserve', skipLibCheck: true } };

test('a part of the SDK that is not built in is named, with the way to get it', async () => {
  const { check, run, write } = await startAuthoring();
  write({ 'tsconfig.json': TSCONFIG });
  const uses = [
    ['stepInputContract', "import { stepInputContract as part } from '@sapiom/agent';"],
    ['VIDEO_MODELS', "import * as tools from '@sapiom/tools'; const part = tools.VIDEO_MODELS;"],
    ['@sapiom/tools/llm', "import { run as part } from '@sapiom/tools/llm';"],
  ];
  for (const [name, line] of uses) {
    const source = agentSource({ a: ending('return terminate(part);') }, line);
    for (const { error } of [await check(source), await run()]) {
      expect(JSON.stringify(error)).toContain(name);
      expect(JSON.stringify(error)).toMatch(/SDK is not installed.*npm install/);
    }
  }
});

test('an installed SDK that lacks a part is not said to be missing', async () => {
  const { run, write } = await startAuthoring();
  write({
    'node_modules/@sapiom/tools/package.json': { exports: { './stub': './stub.js' } },
    'node_modules/@sapiom/tools/stub.js': '',
  });
  const { error } = await run("import '@sapiom/tools/llm';");
  expect(error.message).toContain('Could not resolve "@sapiom/tools/llm"');
});
