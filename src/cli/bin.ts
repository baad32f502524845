import { program } from './program.ts';

await program.parseAsync().catch((error: Error) => program.error(`error: ${error.message}`));
