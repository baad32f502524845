import { type Command, InvalidArgumentError, Option } from 'commander';
import { type FlowFlags, positive, sessionOptions, sheetOptions } from './flow-commands.ts';

const MOST_HOURS = 90 * 24;

export interface WorkerFlags extends FlowFlags {
  name: string;
  poll: number;
}

export interface ApprovalFlags extends WorkerFlags {
  agent: string;
  maxRows: number;
  hours: number;
  share?: ('messages' | 'values')[];
}

export function addWorkerCommands(program: Command): void {
  const worker = program
    .command('worker')
    .description("run the rows that a Sapiom agent sends to this desktop; takes the server's flags")
    .requiredOption('--name <name>', "this desktop's name in the agent's input")
    .option('--poll <seconds>', 'how often to ask Sapiom', positive, 5)
    .action(async () => (await import('./worker.ts')).work(worker.optsWithGlobals<WorkerFlags>()));
  for (const option of sessionOptions()) worker.addOption(option);

  const approvals = (): Promise<typeof import('./worker-approvals.ts')> => import('./worker-approvals.ts');
  const approve = worker
    .command('approve <flow>')
    .description('try a flow on sample rows, and ask at a terminal whether an agent may send it others')
    .requiredOption('--agent <name>', 'the Sapiom agent that may send rows')
    .option('--max-rows <number>', 'how many rows it may send in all', positive, 1000)
    .option('--hours <number>', `how long the approval lasts, up to ${MOST_HOURS}`, hours, 24)
    .addOption(new Option('--share <kinds...>', 'what else goes back to Sapiom').choices(['messages', 'values']))
    .action(async (flow: string) => {
      process.exitCode = await (await approvals()).approve(flow, approve.optsWithGlobals<ApprovalFlags>());
    });
  for (const option of sheetOptions()) approve.addOption(option);
  worker
    .command('list')
    .description('show what the worker may run')
    .action(async () => (await approvals()).list(worker.opts<WorkerFlags>()));
  worker
    .command('revoke <flow>')
    .description('withdraw an approval; a running order stops after its row')
    .action(async (flow: string) => (await approvals()).revoke(flow, worker.opts<WorkerFlags>()));
}

function hours(text: string): number {
  if (positive(text) > MOST_HOURS) throw new InvalidArgumentError(`Give ${MOST_HOURS} at most.`);
  return Number(text);
}
