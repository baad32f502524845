import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Tokens } from '../../src/mcp/http/tokens.ts';
import type { HttpServer } from '../http-server.ts';
import { HANG_DEADLINES, type Round, Run } from './run.ts';
import { type Sap, startSap } from './sap.ts';
import { isAlive, type Sample, sample, startProbed } from './server.ts';
import { User } from './user.ts';

/** A dropped client is released after this many deadlines. */
const IDLE_DEADLINES = 6;
/** The tasks do not wait for jobs, however slow the machine is. */
const NEVER_S = 3600;

export interface Plan {
  clients: number;
  rounds: Round[];
  /** How long the server waits for the sidecar. */
  deadlineMs: number;
  underWine?: boolean;
}

export interface Outcome extends Pick<Run, 'calls' | 'failed' | 'wrong' | 'unexplained' | 'struck'> {
  /** After each round. */
  samples: (Sample & { calls: number; sidecars: number })[];
  /** What the server logged as its own faults. */
  logged: string[];
  /** Its children that were still there after it had ended. */
  survivors: number[];
  /** The COM objects that a sidecar held without need: after each round, and once every client had gone. */
  references: string[];
}

export async function endure(plan: Plan, onRound?: (run: Run, sample: Sample) => void): Promise<Outcome> {
  const home = mkdtempSync(join(tmpdir(), 'sapwright-endurance-'));
  const sap = await startSap(plan.underWine === true);
  const seconds = plan.deadlineMs / 1000;
  const flags = { '--bridge-timeout': seconds, '--idle-timeout': seconds * IDLE_DEADLINES, '--job-after': NEVER_S };
  const args = ['--bridge-command', sap.bridgeCommand, ...Object.entries(flags).flat().map(String)];
  const tokens = new Tokens(join(home, 'tokens'));
  const secrets = Array.from({ length: plan.clients }, (_, number) => tokens.add(`user-${number}`));
  let server: HttpServer | undefined;
  try {
    server = await startProbed(args, home, sap.env);
    const run = new Run(server, sap, secrets, plan.deadlineMs);
    const samples: Outcome['samples'] = [];
    const references: string[] = [];
    for (const round of plan.rounds) {
      await run.round(round);
      references.push(...(await strays(sap, ['GuiSession'], HANG_DEADLINES * plan.deadlineMs)));
      const held = await sample(server);
      samples.push({ ...held, calls: run.calls, sidecars: run.sidecars().length });
      onRound?.(run, held);
    }
    await run.leave();
    for (const name of tokens.names) tokens.remove(name);
    // A sidecar learns from the next listing that sessions have closed. It names others' materials, and is not counted.
    const onlooker = new User(0, server.url, tokens.add('onlooker'), { calls: 0, wrong: [] });
    await onlooker.connect();
    const list = (): Promise<string> => onlooker.call('sap_list_connections');
    references.push(...(await strays(sap, [], IDLE_DEADLINES * plan.deadlineMs, list)));
    await onlooker.drop();
    await server.stop();
    // A server that runs out of time to close its sessions leaves the sidecar to end by itself.
    if ([...run.children].some(isAlive)) await delay(plan.deadlineMs);
    const { calls, failed, wrong, unexplained, struck } = run;
    const logged = server.stderr().match(/^.*("level":50|HTTP:|Warning:).*$/gm) ?? [];
    const survivors = [...run.children].filter(isAlive);
    return { calls, failed, wrong, unexplained, struck, samples, logged, survivors, references };
  } finally {
    await server?.stop();
    await sap.stop();
    rmSync(home, { recursive: true, force: true });
  }
}

/** What the sidecar holds besides one engine and the `kept` classes. Work in the background has `withinMs` to end. */
async function strays(sap: Sap, kept: string[], withinMs: number, prompt?: () => Promise<unknown>): Promise<string[]> {
  if (!sap.latestReferences) return [];
  for (const giveUpAt = performance.now() + withinMs; ; await delay(250)) {
    await prompt?.();
    const held = await sap.latestReferences();
    const engine = held.indexOf('GuiApplication');
    if (engine < 0) throw new Error('The sidecar must hold the engine, so its references are not being counted.');
    const left = held.filter((name, index) => index !== engine && !kept.includes(name));
    if (left.length === 0 || performance.now() > giveUpAt) return left;
  }
}
