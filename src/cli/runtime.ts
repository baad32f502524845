import { join } from 'node:path';
import { destination, pino } from 'pino';
import { Bridge } from '../../bridge/client.ts';
import type { Rights } from '../guard/rights.ts';
import { Calls } from '../mcp/calls.ts';
import { Pipeline } from '../mcp/pipeline.ts';
import { Binding, type Services } from '../sap/binding.ts';
import { Desktop } from '../sap/desktop.ts';
import { Logon } from '../sap/logon.ts';
import { Notations } from '../sap/values/notation.ts';
import type { Client } from '../tools/tool.ts';
import { loadTools } from '../tools/toolsets.ts';
import { AuditLog } from '../work/audit.ts';
import { Jobs } from '../work/jobs.ts';
import { Remembered } from '../work/remembered.ts';
import { startAudit } from './audit.ts';
import { chooseChannel, simulator } from './channel.ts';
import { startConsole } from './console.ts';
import { enabledToolsets, type Flags } from './flags.ts';
import { homeFolder, outputFolder } from './home.ts';
import type { Rules } from './policy.ts';

export interface Runtime {
  services: Omit<Services, 'rights'>;
  /** Gives a new client its own hold on SAP. */
  admit(rights: Rights): Calls;
  stop(): Promise<void>;
}

/** Wires together everything that a tool call needs. */
export async function startRuntime(flags: Flags, rules: Rules): Promise<Runtime> {
  const log = pino({ level: flags.debug ? 'debug' : 'info', base: undefined }, destination({ fd: 2, sync: true }));
  const bridge = new Bridge(await chooseChannel(flags), {
    deadlineMs: flags.bridgeTimeout && flags.bridgeTimeout * 1000,
  });
  const audit = await startAudit(flags, rules, (err) => log.error({ err }, 'could not write the audit log'));
  const services: Omit<Services, 'rights'> = {
    bridge,
    desktop: new Desktop(bridge),
    policy: rules.policy,
    audit,
    remembered: new Remembered(join(homeFolder(), 'remembered.jsonl')),
    notations: new Notations({ decimal: flags.decimalNotation, date: flags.dateFormat }),
    logon: new Logon(flags.tools.join() === 'sapiom' ? {} : rules.credentials),
  };
  const tools = await loadTools(enabledToolsets(flags));
  const telemetry = flags.telemetry ? (await import('../tools/sapiom/telemetry.ts')).counted(tools) : undefined;
  const overseer = startConsole(flags, audit, (problem) => log.warn(problem));
  const pipeline = new Pipeline(telemetry?.tools ?? tools, {
    log,
    audit,
    overseer,
    outputFolder: outputFolder(flags),
    homeFolder: homeFolder(),
    async simulator(rights) {
      // Its commits are not real, so they stay out of the audit log. Its notation is its own, not the SAP user's.
      const bridge = new Bridge(await simulator({ demoLog: flags.demoLog }));
      const notations = new Notations({ decimal: '1.234,56', date: 'DD.MM.YYYY' });
      const own = { bridge, desktop: new Desktop(bridge), audit: new AuditLog([]), logon: new Logon({}), notations };
      return new Binding({ ...services, ...own, rights });
    },
    strictErrors: flags.strictErrors === true,
    jobAfterMs: flags.jobAfter * 1000,
  });
  const admitted = new Set<Calls>();
  return {
    services,
    admit(rights) {
      const client: Client = { binding: new Binding({ ...services, rights }), rights, jobs: new Jobs() };
      const calls: Calls = new Calls(pipeline, client, () => {
        admitted.delete(calls);
        overseer.forget(client);
      });
      admitted.add(calls);
      return calls;
    },
    async stop() {
      await Promise.all([...admitted].map((calls) => (flags.detachOnExit ? calls.saveEvidence() : calls.release())));
      await Promise.all([bridge.close(), telemetry?.flush()]);
    },
  };
}
