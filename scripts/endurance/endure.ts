import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Tokens } from '../../src/mcp/http/tokens.ts';
import type { HttpServer } from '../http-server.ts';
import { type Fault, Run } from './run.ts';
import { type Sap, startSap } from './sap.ts';
import { isAlive, type Sample, sample, startProbed } from './server.ts';
import { User } from './user.ts';

/** A dropped client is released after this many deadlines. */
const IDLE_DEADLINES = 6;
/** The tasks do not wait for jobs, however slow the machine is. */
const NEVER_S = 3600;

export interface Plan {
  clients: number;
  rounds: number;
  callsPerRound: number;
  /** Of each round but the last, which has only the drops. */
  faults: Fault[];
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
  /** The COM objects that the last sidecar held once every client had gone, apart from the engine. */
  references?: string[];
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
    let abandoned: string[] = [];
    for (let round = 1; round <= plan.rounds; round++) {
      const isLast = round === plan.rounds;
      if (isLast && sap.references) abandoned = await startAfresh(run, sap, plan);
      await run.round(plan.callsPerRound, isLast ? plan.faults.filter((fault) => fault === 'drop') : plan.faults);
      const held = await sample(server);
      samples.push({ ...held, calls: run.calls, sidecars: run.sidecars().length });
      onRound?.(run, held);
    }
    await run.leave();
    for (const name of tokens.names) tokens.remove(name);
    const onlooker = new User(0, server.url, tokens.add('onlooker'), run);
    const references = sap.references && (await leftOver(sap, onlooker, abandoned, plan));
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

/** Wine never frees what a killed client held. So this ends the sidecar, and returns what all before the next held. */
async function startAfresh(run: Run, sap: Sap, { deadlineMs }: Plan): Promise<string[]> {
  run.strike('kill');
  await delay(deadlineMs / 4);
  return (await sap.references?.()) ?? [];
}

/** A sidecar learns from the next listing that sessions have closed. */
async function leftOver(sap: Sap, onlooker: User, abandoned: string[], { deadlineMs }: Plan): Promise<string[]> {
  const giveUpAt = performance.now() + IDLE_DEADLINES * deadlineMs;
  for (await onlooker.connect(); ; await delay(500)) {
    await onlooker.call('sap_list_connections');
    const held = (await sap.references?.()) ?? [];
    for (const name of abandoned) if (held.includes(name)) held.splice(held.indexOf(name), 1);
    const left = held.filter((name) => name !== 'GuiApplication');
    if (left.length === 0 || performance.now() > giveUpAt) return left;
  }
}
