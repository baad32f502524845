import { setTimeout as delay } from 'node:timers/promises';
import { Bridge } from '../../../bridge/client.ts';
import { Code } from '../../../bridge/errors.ts';
import type { Result } from '../../../bridge/protocol.ts';
import { connectionsOf } from '../../sap/desktop.ts';
import { chooseChannel } from '../channel.ts';
import type { Flags } from '../flags.ts';
import { loadRules } from '../policy.ts';
import * as check from './checks.ts';
import { liveReport } from './live.ts';

const PATIENCE_S = 30;
const POLL_MS = 500;
const INDENT = `\n${' '.repeat(24)}`;

/** Prints each check, and returns whether nothing stands in the way. */
export async function doctor(flags: Flags, live: boolean, version: string): Promise<boolean> {
  let healthy = true;
  const show = (name: string, { state, text, fix }: check.Finding): void => {
    healthy &&= state !== 'FAIL';
    const lines = [text, ...(fix ? [`Fix: ${fix}`] : [])].join('\n');
    console.log(`${state.padEnd(6)}${name.padEnd(18)}${lines.replaceAll('\n', INDENT)}`);
  };

  const rules = await loadRules(flags).catch((error: Error) => error);
  // Nothing is recorded under a policy that may forbid it.
  const channel = await chooseChannel(rules instanceof Error ? { ...flags, record: undefined } : flags);
  const bridge = new Bridge(channel, { deadlineMs: flags.bridgeTimeout && flags.bridgeTimeout * 1000, busyLimitMs: 0 });
  try {
    const found = await discover(bridge, flags).catch((error: Error) => error);
    show('Sidecar', found instanceof Error ? check.fail(found.message, wayRound(found)) : check.ok(farEnd(flags)));
    const { engines, host }: Result<'discover'> = found instanceof Error ? { engines: [] } : found;
    const showIfFound = (name: string, finding: check.Finding): void =>
      show(name, found instanceof Error ? check.skip('Needs the sidecar.') : finding);
    showIfFound('SAP GUI', check.sapGui(engines, host));
    showIfFound('Elevation', check.elevation(engines, host));
    showIfFound('Client scripting', check.clientScripting(engines, host));
    showIfFound('Server scripting', check.serverScripting(engines));
    showIfFound('Release', check.release(engines));
    show('Policy', check.policy(rules));
    show('Sapiom', check.sapiom(flags));
    showIfFound('Sessions', check.openSession(engines));

    if (!live) return healthy;
    if (healthy && !(rules instanceof Error)) return await liveReport({ bridge, engines, rules, flags, version });
    console.log('\nThe live check has not run. Fix what failed first.');
    return false;
  } finally {
    await bridge.close();
  }
}

/** SAP GUI may ask each new process whether it may attach, so running the doctor again would not help. */
async function discover(bridge: Bridge, { bridgeTimeout = PATIENCE_S }: Flags): Promise<Result<'discover'>> {
  const giveUpAt = Date.now() + bridgeTimeout * 1000;
  for (let round = 0; ; round++) {
    const found = await bridge.request('discover', { host: true });
    const parts = [...found.engines, ...connectionsOf(found.engines).flatMap(({ sessions }) => sessions)];
    if (!parts.some(({ error }) => error?.code === Code.retryLater) || Date.now() > giveUpAt) return found;
    if (round === 0) console.error('Waiting for SAP GUI. If it asks whether a script may attach, confirm that.');
    await delay(POLL_MS);
  }
}

function wayRound({ message }: Error): string | undefined {
  if (!/\bspawn\b/.test(message)) return undefined;
  return 'If unsigned programs may not start here, ask IT to allow the sidecar by its hash, or use --bridge in-process.';
}

function farEnd({ demo, replay, bridge }: Flags): string {
  if (demo || replay) return `${demo ? 'The simulator' : 'A recording'} answers in its place. This is not SAP.`;
  return bridge === 'in-process' ? 'It answers from inside Node.' : 'It starts and answers.';
}
