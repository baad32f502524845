import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { type Flags, withServerFlags } from './flags.ts';
import { serve } from './serve.ts';

const USAGE_ERROR = 2;

const program = withServerFlags(new Command('sapwright'))
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && USAGE_ERROR))
  .action(() => serve(program.opts<Flags>(), manifest.version));

program
  .command('simulate')
  .description('serve the simulator in place of the sidecar, for --bridge-command; takes the --demo flags')
  .action(async () => (await import('./channel.ts')).serveSimulator(program.opts<Flags>()));

await program.parseAsync().catch((error: Error) => program.error(`error: ${error.message}`));
