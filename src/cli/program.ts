import { Argument, Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { CLIENTS, printConfig } from './config.ts';
import { type Flags, withServerFlags } from './flags.ts';
import { addFlowCommands } from './flow-commands.ts';
import { serve } from './serve.ts';
import { addWorkerCommands } from './worker-commands.ts';

const USAGE_ERROR = 2;

export const program = withServerFlags(new Command('sapwright'))
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && USAGE_ERROR))
  .helpCommand(true)
  .action(() => {
    const [stray] = program.args;
    if (stray !== undefined) throw new Error(`There is no command "${stray}". "sapwright --help" lists them.`);
    return serve(program.opts<Flags>(), manifest.version);
  });

program
  .command('config')
  .description("print a client's set-up; takes the server's flags")
  .addArgument(new Argument('<client>', 'the MCP client').choices(Object.keys(CLIENTS)))
  .showHelpAfterError()
  .action((client: keyof typeof CLIENTS) => printConfig(client, program.opts<Flags>()));

program
  .command('doctor')
  .description("check what stands between you and a working session; takes the server's flags")
  .option('--live', 'also read the open sessions, and write a report of what differs from the simulator')
  .action(async ({ live = false }: { live?: boolean }) => {
    const { doctor } = await import('./doctor/index.ts');
    process.exit((await doctor(program.opts<Flags>(), live, manifest.version)) ? 0 : 1);
  });

addFlowCommands(program);
addWorkerCommands(program);

program
  .command('simulate')
  .description('serve the simulator in place of the sidecar, for --bridge-command; takes the --demo flags')
  .action(async () => (await import('./channel.ts')).serveSimulator(program.opts<Flags>()));

const token = program.command('token').description('manage the bearer tokens of HTTP clients');
token
  .command('add <name>')
  .description('make a token and print it')
  .action(async (name: string) => (await import('./token.ts')).add(name));
token
  .command('list')
  .description('show the name and file of each token')
  .action(async () => (await import('./token.ts')).list());
token
  .command('remove <name>')
  .description('withdraw a token, and release its clients')
  .action(async (name: string) => (await import('./token.ts')).remove(name));

program
  .command('audit')
  .description('work with an audit log')
  .command('verify <file>')
  .description('check that no line was changed, moved or removed')
  .action(async (file: string) => (await import('./audit.ts')).verifyCommand(file));

// Last, or the commands would inherit it. Commander calls a misspelt command "too many arguments".
program.allowExcessArguments();
