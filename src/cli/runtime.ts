import { homedir } from 'node:os';
import { join } from 'node:path';
import { destination, pino } from 'pino';
import { Bridge } from '../../bridge/client.ts';
import { discardUnfinished } from '../files/output.ts';
import { Calls } from '../mcp/calls.ts';
import { Pipeline } from '../mcp/pipeline.ts';
import { Binding } from '../sap/binding.ts';
import { Desktop } from '../sap/desktop.ts';
import { Logon } from '../sap/logon.ts';
import { Notations } from '../sap/values/notation.ts';
import { TOOLS } from '../tools/index.ts';
import { Jobs } from '../work/jobs.ts';
import { chooseChannel } from './channel.ts';
import { readCredentials } from './credentials.ts';
import type { Flags } from './flags.ts';

export interface Runtime {
  calls: Calls;
  stop(): Promise<void>;
}

/** Wires together everything that a tool call needs. */
export async function startRuntime(flags: Flags): Promise<Runtime> {
  const log = pino({ level: flags.debug ? 'debug' : 'info', base: undefined }, destination({ fd: 2, sync: true }));
  const bridge = new Bridge(await chooseChannel(flags), {
    deadlineMs: flags.bridgeTimeout && flags.bridgeTimeout * 1000,
  });
  const binding = new Binding({
    bridge,
    desktop: new Desktop(bridge),
    policy: { readOnly: flags.readOnly === true },
    notations: new Notations({ decimal: flags.decimalNotation, date: flags.dateFormat }),
    logon: new Logon(readCredentials()),
  });
  const outputFolder = flags.outputDir ?? join(homedir(), 'Documents', 'Sapwright');
  process.once('exit', discardUnfinished);
  return {
    calls: new Calls(new Pipeline(TOOLS, log, outputFolder), { binding, jobs: new Jobs() }, flags.jobAfter * 1000),
    async stop() {
      await binding.disconnect().catch((err) => log.warn({ err }, 'could not close the sessions that were opened'));
      await bridge.close();
    },
  };
}
