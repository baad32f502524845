import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { agentSource, ending, startAuthoring } from '../support/agents.ts';
import { writeFiles } from '../support/files.ts';
import { scratchFolder } from '../support/server.ts';

const DONE = ending('return terminate();');
const TSCONFIG = {
  compilerOptions: {
    strict: true,
    target: 'es2022',
    lib: ['es2022'],
    module: 'preserve',
    skipLibCheck: true,
    types: ['node'],
  },
};

test('gives the manifest', async () => {
  const { check } = await startAuthoring();
  const result = await check(
    agentSource(
      {
        start: `next: ['end'], pause: { signal: 'go', resumeStep: 'end' }, terminal: true, canFail: true, timeoutMs: 500,
          description: 'First', capabilities: ['llm.run'], run() {},
          inputSchema: z.strictObject({ id: z.string(), deep: z.strictObject({ n: z.number().default(1), m: z.number() }).describe('Deep') })`,
        end: DONE,
      },
      'export { agent as again };',
    ),
  );
  expect(result).toMatchObject({ name: 'sample', stepCount: 2 });
  expect(result.warnings).toEqual([
    expect.stringContaining('typecheck was skipped'),
    expect.stringMatching(/@sapiom\/agent, @sapiom\/tools, zod.*built-in/),
  ]);
  expect(result.manifest).toEqual({
    protocol: 1,
    name: 'sample',
    entry: 'start',
    description: null,
    sdkVersion: '0.0.0-local',
    artifact: { sha256: expect.stringMatching(/^[0-9a-f]{64}$/), entryFile: 'definition.mjs' },
    steps: {
      start: {
        timeoutMs: 500,
        description: 'First',
        capabilities: ['llm.run'],
        transitions: [
          { kind: 'continue', target: 'end' },
          { kind: 'pause', signal: 'go', resumeStep: 'end' },
          { kind: 'terminate' },
          { kind: 'fail' },
        ],
        inputSchema: {
          $schema: 'https://json-schema.org/draft/2020-12/schema',
          type: 'object',
          required: ['id', 'deep'],
          properties: {
            id: { type: 'string' },
            deep: {
              type: 'object',
              description: 'Deep',
              required: ['m'],
              properties: { n: { type: 'number', default: 1 }, m: { type: 'number' } },
            },
          },
        },
      },
      end: {
        timeoutMs: null,
        description: null,
        capabilities: [],
        inputSchema: null,
        transitions: [{ kind: 'terminate' }],
      },
    },
  });
});

test('names each way in which a project can be wrong', async () => {
  const { check } = await startAuthoring();
  const step = "{ name: 'a', terminal: true, run() {} }";
  const agentOf = (fields: string) => agentSource({ a: DONE }, `defineAgent({ name: 'x', entry: 'a', ${fields} });`);
  const cases: [source: string | undefined, code: string, says: RegExp][] = [
    [undefined, 'NO_ENTRY', /index\.ts/],
    ["import './gone.ts';", 'BUNDLE_FAILED', /gone\.ts.*index\.ts:1/],
    [
      "import { VIDEO_MODELS } from '@sapiom/tools'; console.log(VIDEO_MODELS);",
      'BUNDLE_FAILED',
      /built-in API has no .*VIDEO_MODELS.*npm install/,
    ],
    ['export const agent = { name: "unbranded" };', 'NO_DEFINITION', /no agent/],
    [
      agentSource({ a: DONE }, `export const b = defineAgent({ name: 'b', entry: 'a', steps: { a: ${step} } });`),
      'MULTIPLE_DEFINITIONS',
      /sample, b/,
    ],
    [agentSource({ a: `timeoutMs: 1.5, ${DONE}` }), 'MANIFEST_INVALID', /steps\.a\.timeoutMs/],
    [agentSource({ a: `inputSchema: z.date(), ${DONE}` }), 'MANIFEST_INVALID', /step \\"a\\".*Date/],
    [
      agentSource({ a: "next: ['toString'], pause: { signal: 's', resumeStep: 'lost' }", b: '' }),
      'GRAPH_INVALID',
      /toString.*lost.*dead end/,
    ],
    [agentOf(`steps: { b: ${step} }`), 'UNEXPECTED', /steps\.b of x is named/],
    [agentOf('steps: {}'), 'UNEXPECTED', /not one of its steps/],
    [agentOf(`inputSchema: z.any(), steps: { a: { ...${step}, inputSchema: z.any() } }`), 'UNEXPECTED', /inputSchema/],
    ["\n\nthrow new Error('at the top');", 'UNEXPECTED', /at the top.*index\.ts:3:7/],
    ['process.exit(4);', 'UNEXPECTED', /exited with code 4/],
  ];
  for (const [source, code, says] of cases) {
    const { error } = await check(source);
    expect(error?.code, source).toBe(code);
    expect(JSON.stringify(error)).toMatch(says);
  }
});

test('warns of a doubtful graph, and takes the earlier brand and an agent-level schema', async () => {
  const { check } = await startAuthoring();
  const graphWarnings = async (source: string) => (await check(source)).warnings.slice(2);
  expect(await graphWarnings(agentSource({ a: "next: ['a']", b: DONE }))).toEqual([
    expect.stringContaining('"a" cannot reach'),
    expect.stringContaining('"b" is unreachable'),
    expect.stringContaining('no inputSchema'),
  ]);
  expect(await graphWarnings(agentSource({ a: "inputSchema: z.any(), next: ['a']" }))).toEqual([
    expect.stringContaining('No step can terminate or fail'),
  ]);
  expect(await graphWarnings(agentSource({ a: DONE }).replace('entry:', 'inputSchema: z.any(), entry:'))).toEqual([]);
  const earlier =
    "export default { [Symbol.for('sapiom.orchestration.definition')]: 1, name: 'old', entry: 'a', steps: { a: { terminal: true } } };";
  expect(await check(earlier)).toMatchObject({ name: 'old' });
});

test('typechecks each edit, even with nothing installed', async () => {
  const { check, write, dir } = await startAuthoring();
  const source = agentSource(
    {
      a: ending(
        'const rows = await ctx.sapiom.database.list(); return terminate([rows.map((row) => row.id), size.toFixed()]);',
      ),
    },
    "import { size } from './size'; import type { ImageResultPayload } from '@sapiom/tools'; process.cwd();",
  );
  const hint = async (text?: string) => {
    const { error } = await check(text);
    expect(error.code).toBe('TYPECHECK_FAILED');
    return error.hint;
  };
  write({ 'tsconfig.json': TSCONFIG });
  expect(await hint(source)).toMatch(/^index\.ts\(3,\d+\): error TS2307: .*\.\/size/);
  write({ 'size.ts': 'export const size = 1e0;' });
  expect((await check()).warnings[0]).toContain("Sapwright's TypeScript");
  write({ 'size.ts': 'export const size = "1";' });
  expect(await hint()).toMatch(/^index\.ts.*toFixed/);
  write({ 'size.ts': 'export const size = 2;', 'other.ts': 'export const text: string = null;' });
  expect(await hint()).toMatch(/^other\.ts/);
  expect(await hint(agentSource({ a: ending("return goto('undeclared');") }))).toContain('undeclared');
  write({ 'tsconfig.json': { compilerOptions: { ...TSCONFIG.compilerOptions, strictNullChecks: false } } });
  expect(await check(source)).toMatchObject({ name: 'sample' });
  rmSync(join(dir, 'size.ts'));
  expect(await hint()).toContain('TS2307');
  write({ 'tsconfig.json': '{ "compilerOptions": { "strikt": true } }' });
  expect(await hint()).toContain('strikt');
});

test.each(['typescript-5', 'typescript'])("uses the project's own compiler (%s)", async (compiler) => {
  const { check, write, dir } = await startAuthoring();
  write({
    'tsconfig.json': { compilerOptions: { ...TSCONFIG.compilerOptions, types: [] } },
    'node_modules/@sapiom/agent/package.json': { version: '0.5.0' },
  });
  symlinkSync(resolve('node_modules', compiler), join(dir, 'node_modules/typescript'), 'junction');
  const source =
    "export default { [Symbol.for('sapiom.models.definition')]: 1, name: 'own', entry: 'a', steps: { a: { terminal: true } } };";
  expect((await check(source)).warnings.join()).not.toMatch(/typecheck/i);
  expect((await check(`${source}\nconst n: number = '';`)).error).toMatchObject({
    code: 'TYPECHECK_FAILED',
    hint: expect.stringContaining('index.ts(2,7): error TS2322'),
  });
});

test('warns of a guide with an old rules stamp, asking without the key', async () => {
  const requests: unknown[] = [];
  const api = createServer(({ url, headers }, response) => {
    requests.push([url, headers['x-api-key']]);
    response.setHeader('X-Sapiom-Content-Digest', 'new').end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void api.close());
  await once(api, 'listening');
  const apiURL = `http://127.0.0.1:${api.address().port}`;
  const local = { apiURL, appURL: apiURL, credentials: { apiKey: 'key' } };
  const home = writeFiles(scratchFolder(), { '.sapiom/credentials.json': { environments: { local } } });
  const { check, write } = await startAuthoring({ SAPIOM_ENVIRONMENT: 'local', HOME: home, USERPROFILE: home });

  const { warnings } = await check(agentSource({ a: DONE }));
  expect(requests).toEqual([]);
  const stamp = (digest: string) => `<!-- sapiom-authoring-rules release=1.0 digest=${digest} -->`;
  write({ 'AGENTS.md': stamp('old'), '.claude/skills/sapiom-agent-authoring/SKILL.md': stamp('new') });
  expect((await check()).warnings).toEqual([...warnings, expect.stringMatching(/^AGENTS\.md /)]);
  expect(requests).toEqual([['/v1/agents/authoring-rules', undefined]]);
  api.close().closeAllConnections();
  expect((await check()).warnings).toEqual(warnings);
});
