// Each command from spawn to exit, against bare Node.
import { spawnSync } from 'node:child_process';
import { connect, MATERIAL_LOOKUP, SERVER } from '../client.ts';
import { bareNode, PLAIN_ENV, scratchFile } from './probes.ts';
import { median, type Row, timed } from './row.ts';

const ROUNDS = 7;

export async function commandLine(): Promise<Row[]> {
  const [home, audit] = [scratchFile('home'), scratchFile('jsonl')];
  const { client, call } = await connect(['--demo', '--audit-log', audit], undefined, { SAPWRIGHT_HOME: home });
  await call('sap_flow', { action: 'save', name: 'look', steps: MATERIAL_LOOKUP });
  await client.close();

  // `run`, `approve`, `mark` and `worker` wait for a person or for Sapiom. They start as `run --check` does.
  const commands: Record<string, string[]> = {
    '--version': [],
    '--help': [],
    config: ['claude-code'],
    doctor: ['--demo'],
    'run --check': ['look', '--demo'],
    'worker list': ['--name', 'bench'],
    simulate: [],
    'token add': ['bench'],
    'token list': [],
    'token remove': ['bench'],
    'audit verify': [audit],
  };
  const env = { ...PLAIN_ENV, SAPWRIGHT_HOME: home, HOME: home, USERPROFILE: home };
  const bare: number[] = [];
  const times = Object.entries(commands).map(([name, rest]) => ({ name, rest, ms: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, rest, ms } of times) {
      bare.push(await bareNode());
      ms.push(await timed(async () => sapwright([...name.split(' '), ...rest], env)));
    }
  }
  return times.map(({ name, ms }) => ({
    measure: `sapwright ${name}, against bare Node`,
    result: `${(median(ms) / median(bare)).toFixed(1)}x (${median(ms).toFixed(0)} ms against ${median(bare).toFixed(0)} ms)`,
    target: '',
  }));
}

function sapwright(args: string[], env: NodeJS.ProcessEnv): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, [SERVER, ...args], { env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`sapwright ${args.join(' ')} ended with ${status}: ${stdout}${stderr}`);
}
