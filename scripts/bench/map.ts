import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../client.ts';
import { bareNode, scratchFile } from './probes.ts';
import { atMost, median, type Row, timed } from './row.ts';

const AGENTS = 200;
const ROUNDS = 11;

export async function map(): Promise<Row[]> {
  const request = { root: fleet(), steps: false, platform: false };
  const bare: number[] = [];
  const first: number[] = [];
  const again: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await bareNode());
    const { client, call } = await connect(['--tools', 'sapiom']);
    let text = '';
    for (const times of [first, again])
      times.push(await timed(async () => (text = await call('sapiom_dev_map', request))));
    await client.close();
    const { agents, edges, ref } = JSON.parse(text);
    if (agents.length !== AGENTS || edges.length !== 2 * AGENTS || !ref) throw new Error(`A wrong map: ${text}`);
  }
  const node = median(bare);
  const row = (which: string, times: number[]): Row => {
    const ms = median(times);
    const note = `${ms.toFixed(0)} ms against ${node.toFixed(0)} ms`;
    return atMost(`Map of ${AGENTS} agents without steps, ${which}, against bare Node`, ms / node, 10, 'x', note);
  };
  return [row("a server's first call", first), row('its second', again)];
}

/** A git repository of agents, each of which starts the next one and schedules the one after. */
function fleet(): string {
  const root = scratchFile('fleet');
  for (let index = 0; index < AGENTS; index++) {
    const slug = (offset: number): string => `agent-${(index + offset) % AGENTS}`;
    const folder = join(root, 'agents', slug(0));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'sapiom.json'), JSON.stringify({ definitionId: String(index), name: slug(0) }));
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: slug(0), type: 'module' }));
    writeFileSync(join(folder, 'index.ts'), source(slug(0), slug(1), slug(2)));
  }
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'commit.gpgSign=false'];
  for (const command of ['init', 'add -A', 'commit -m Start']) {
    execFileSync('git', [...identity, ...command.split(' ')], { cwd: root, stdio: 'ignore' });
  }
  return root;
}

function source(name: string, next: string, later: string): string {
  return `import { defineAgent, defineStep, goto, terminate } from '@sapiom/agent';
import { z } from 'zod/v4';

const NEXT = '${next}';
const inputSchema = z.object({ order: z.string(), followUp: z.string().default('${later}') });

const start = defineStep({
  name: 'start',
  next: ['finish'],
  inputSchema,
  async run(input, ctx) {
    const token = await ctx.sapiom.vault.get('crm', 'token');
    ctx.logger.info('Starting', { order: input.order });
    await ctx.sapiom.schedules.create({ definition: input.followUp, kind: 'schedule_once', at: '2030-01-01T00:00:00Z' });
    return goto('finish', { order: input.order, known: token !== null });
  },
});

const finish = defineStep({
  name: 'finish',
  terminal: true,
  async run(input: { order: string }, ctx) {
    const result = await ctx.sapiom.agents.run({ definition: NEXT, input });
    return terminate({ result });
  },
});

export const agent = defineAgent({ name: '${name}', description: 'Handles an order', entry: 'start', steps: { start, finish } });
`;
}
