import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commonFiles } from '../../src/sapiom/authoring/templates/common.ts';
import { greeter } from '../../src/sapiom/authoring/templates/default.ts';
import { type Connected, connect } from '../client.ts';
import { memoryOf, scratchFile } from './probes.ts';
import { atMost, median, type Row, skipped, timed } from './row.ts';

const ROUNDS = 5;
/** Between calls. After an error the compiler spends part of it getting ready for the next check. */
const THINKING_MS = 1000;
const RUNS = 100;
const SOURCE = greeter('bench');
const ms = (value: number): string => `${value.toFixed(0)} ms`;

export async function sapiom(): Promise<Row[]> {
  const dir = installedProject();
  const server = await connect(['--tools', 'sapiom']);
  try {
    return [...(await checksAfterEdits(server, dir)), ...(await repeatedRuns(server, dir))];
  } finally {
    await server.client.close();
  }
}

async function checksAfterEdits({ call }: Connected, dir: string): Promise<Row[]> {
  const check = (): Promise<string> => call('sapiom_dev_agents_check', { dir }).catch(String);
  const first = await timed(check);
  const edits = [
    { kind: 'a one-line edit', isWrong: false, times: [] as number[] },
    { kind: 'an edit with a type error', isWrong: true, times: [] as number[] },
    { kind: 'the edit that mends it', isWrong: false, times: [] as number[] },
  ];
  const tsc: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { isWrong, times }] of edits.entries()) {
      const value = `${round}.${index} satisfies ${isWrong ? 'string' : 'number'}`;
      writeFileSync(join(dir, 'index.ts'), SOURCE.replace('done: true', `done: ${value}`));
      let answer = '';
      times.push(await timed(async () => (answer = await check())));
      if (!answer.includes(isWrong ? 'TS1360' : 'stepCount')) throw new Error(`A wrong check: ${answer}`);
      await sleep(THINKING_MS);
    }
    tsc.push(await node([join(dir, 'node_modules/typescript/bin/tsc'), '--noEmit', '-p', dir]));
  }
  const rows = edits.map(({ kind, times }): Row => {
    const ratio = median(tsc) / median(times);
    return {
      measure: `Sapiom check after ${kind}, against tsc --noEmit`,
      result: `${ratio.toFixed(1)}x faster (${ms(median(times))} against ${ms(median(tsc))})`,
      target: '4x faster',
      met: ratio >= 4,
    };
  });
  const result = `${(first / median(tsc)).toFixed(1)}x the time (${ms(first)})`;
  return [...rows, { measure: "A project's first Sapiom check, against tsc --noEmit", result, target: '' }];
}

async function repeatedRuns({ call, pid }: Connected, dir: string): Promise<Row[]> {
  writeFileSync(join(dir, 'index.ts'), SOURCE.replace('done: true', 'runs: (process.env.RUNS += "x")'));
  const answers = new Set<string>();
  const run = async (): Promise<void> => {
    answers.add(JSON.parse(await call('sapiom_dev_agents_run_local', { dir })).output.runs);
  };
  const times: number[] = [];
  const bare: number[] = [];
  for (let round = 0; round < RUNS; round++) await run();
  const before = memoryOf(pid, 'VmRSS');
  for (let round = 0; round < RUNS; round++) times.push(await timed(run));
  const after = memoryOf(pid, 'VmRSS');
  for (let round = 0; round < 21; round++) bare.push(await node(['-e', '']));

  const growth = 'Server memory added by a Sapiom run_local';
  const ratio = `${(median(times) / median(bare)).toFixed(1)}x bare Node, which starts in ${ms(median(bare))}`;
  return [
    atMost('Sapiom run_local, back to back', median(times), 73, ' ms', ratio),
    atMost('Runs that saw state from an earlier run', answers.size - 1, 0),
    before && after ? atMost(growth, (after - before) / RUNS, 0.1, ' MB') : skipped(growth, 'needs Linux'),
  ];
}

function node(args: string[]): Promise<number> {
  return timed(async () => {
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
    const { status, stdout } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
    if (status !== 0) throw new Error(stdout);
  });
}

/** The default template with its packages in place. The built-in API is installed as the SDK, so that tsc sees it. */
function installedProject(): string {
  const dir = scratchFile('agent');
  const files = commonFiles('bench', 'default', {});
  const tsconfig = JSON.parse(files['tsconfig.json'] ?? '');
  tsconfig.compilerOptions.allowImportingTsExtensions = true;
  const all = {
    'package.json': files['package.json'] ?? '',
    'tsconfig.json': JSON.stringify(tsconfig),
    'index.ts': SOURCE,
    'node_modules/@sapiom/agent/package.json': JSON.stringify({ version: '0.0.0', exports: './agent.ts' }),
  };
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  cpSync('dist/authoring/built-in', join(dir, 'node_modules/@sapiom/agent'), { recursive: true });
  for (const [name, ours] of Object.entries({ typescript: 'typescript-5', zod: 'zod', '@types': '@types' })) {
    symlinkSync(resolve('node_modules', ours), join(dir, 'node_modules', name), 'junction');
  }
  return dir;
}
