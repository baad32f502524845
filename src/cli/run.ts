// Flows without an assistant. Each command returns its exit code; what keeps it from starting is thrown.
import { resolve } from 'node:path';
import { z } from 'zod';
import { type Data, dataOfFile, dataOfRecords, sheetSettings } from '../flows/data.ts';
import type { EvidenceFile } from '../flows/evidence/index.ts';
import { columnsOf, type Flow } from '../flows/flow.ts';
import { markRows } from '../flows/mark.ts';
import { MOST_SESSIONS, type Result, type Surroundings } from '../flows/request.ts';
import { has, report, resultPath } from '../flows/result.ts';
import { runFlow } from '../flows/run.ts';
import { FlowStore } from '../flows/store.ts';
import { Rights } from '../guard/rights.ts';
import { Binding } from '../sap/binding.ts';
import { explain, NotApproved } from '../sap/errors.ts';
import type { Flags } from './flags.ts';
import type { FlowFlags, SessionFlags } from './flow-commands.ts';
import { homeFolder, outputFolder } from './home.ts';
import { loadRules } from './policy.ts';
import { startRuntime } from './runtime.ts';
import { atTerminal, hasTerminal, printable } from './terminal.ts';

/** 2, as for every command, is for one that could not start. */
const Exit = { done: 0, incomplete: 1, notApproved: 3, needsPerson: 4 } as const;

export async function run(name: string, flags: FlowFlags): Promise<number> {
  const { batch, parallel = 1 } = flags;
  if (parallel > MOST_SESSIONS) throw new Error(`--parallel takes ${MOST_SESSIONS} sessions at most.`);
  const unattended = flags.unattended === true || !hasTerminal();
  const mode = flags.check ? 'check' : 'run';
  const request = { ...(await load(name, flags)), mode, batch, parallel, unattended } as const;
  const path = flags.data || flags.result ? resultPath(request, outputFolder(flags), flags.result) : undefined;
  const { result, receipt } = await inSap('sapwright run', flags, !unattended, async (surroundings) => {
    const record = await startEvidence(request.flow, flags, surroundings);
    const result = await runFlow(request, surroundings);
    const unwritten = (error: Error): string[] => [`The evidence could not be written. ${error.message}`];
    return { result, receipt: (await record?.finishAnywhere().catch(unwritten)) ?? [] };
  });
  console.log(printable([await report(result, path), ...receipt].join('\n')));
  return exitCodeOf(result);
}

export async function approve(name: string, flags: FlowFlags): Promise<number> {
  if (!hasTerminal()) return refuse('A plan is approved by a person at a terminal, and this is none.');
  const request = { ...(await load(name, flags)), mode: 'approve', batch: flags.batch } as const;
  const result = await inSap('sapwright approve', flags, true, (surroundings) => runFlow(request, surroundings));
  if (!result.stop && has(result, 'ready')) {
    console.log('Approved. Nothing was committed. "sapwright run" with the same flow, file and batch needs nobody.');
    return Exit.done;
  }
  console.log(printable(`${await report(result)}\nNothing was approved.`));
  return Exit.notApproved;
}

export async function mark(name: string, flags: FlowFlags): Promise<number> {
  if (!hasTerminal()) return refuse('A row is marked by a person at a terminal, and this is none.');
  const { batch, rows = [], as = 'done' } = flags;
  const marking = { ...(await load(name, flags)), batch, rows, as };
  try {
    console.log(
      printable(await inSap('sapwright mark', flags, true, (surroundings) => markRows(marking, surroundings))),
    );
    return Exit.done;
  } catch (error) {
    if (error instanceof NotApproved) return refuse('Nothing was marked.');
    throw error;
  }
}

/** Starts what a server would, attaches the session that the flags name, and ends it all afterwards. */
export async function inSap<T>(
  title: string,
  flags: Flags & SessionFlags,
  asks: boolean,
  use: (surroundings: Surroundings) => Promise<T>,
): Promise<T> {
  const rules = await loadRules(flags);
  const runtime = await startRuntime({ ...flags, tools: [], codeMode: false, console: false }, rules);
  const binding = new Binding({ ...runtime.services, rights: new Rights(rules.limits) });
  try {
    return await atTerminal(title, { services: binding.services, asks }, async (work) => {
      const { system, session, connect } = flags;
      const choice = system ? { system } : session;
      if (connect) await binding.connect(work, connect, {});
      else if (choice) await binding.attach(work, choice);
      return use({ binding, work, store: new FlowStore(homeFolder()) });
    });
  } catch (error) {
    if (error instanceof Error) error.message = printable(inFlags(explain(error) ?? error.message));
    throw error;
  } finally {
    await binding.disconnect().catch((error: Error) => console.error(`The session stays open. ${error.message}`));
    await runtime.stop();
  }
}

export async function load(name: string, flags: FlowFlags): Promise<{ flow: Flow; data: Data }> {
  const flow = new FlowStore(homeFolder()).load(name);
  if (!flags.data) {
    if (columnsOf(flow).length > 0) throw new Error(`Give --data, with the columns ${columnsOf(flow).join(', ')}.`);
    return { flow, data: dataOfRecords(flow, [{}]) };
  }
  const { sheet, hidden, lastRow, encoding, separator, sheetDecimal: decimal, sheetDate: date } = flags;
  const settings = sheetSettings.safeParse({ name: sheet, hidden, lastRow, encoding, separator, decimal, date });
  if (!settings.success) throw new Error(z.prettifyError(settings.error));
  return { flow, data: await dataOfFile(flow, resolve(flags.data), settings.data) };
}

async function startEvidence(
  flow: Flow,
  flags: FlowFlags,
  { binding }: Surroundings,
): Promise<EvidenceFile | undefined> {
  if (!flags.evidence) return undefined;
  const { EvidenceFile } = await import('../flows/evidence/index.ts');
  const naming = { title: `Flow "${flow.name}"`, file: flags.evidence };
  return (binding.services.witness = new EvidenceFile(binding.services, outputFolder(flags), naming));
}

function exitCodeOf(result: Result): number {
  if (has(result, 'check in SAP', 'changed')) return Exit.needsPerson;
  if (result.stop?.cause === 'not approved') return Exit.notApproved;
  return result.stop || has(result, 'failed', 'not run') ? Exit.incomplete : Exit.done;
}

export function refuse(text: string): number {
  console.error(text);
  return Exit.notApproved;
}

/** Messages about sessions name the tools of an assistant. */
function inFlags(message: string): string {
  return message
    .replace(/(call )?sap_connect_existing/gi, '--system or --session')
    .replace(/call sap_connect with/g, 'give --connect');
}
