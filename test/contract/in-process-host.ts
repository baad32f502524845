// Bundled and run on Windows Node: the in-process channel, within reach of the contract suite.
import { InProcessChannel } from '../../bridge/in-process.ts';
import { serveChannel } from '../../bridge/serve.ts';

await serveChannel(new InProcessChannel(process.argv[2], 'any'), process.stdin, process.stdout);
process.exit();
