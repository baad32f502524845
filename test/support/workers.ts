import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { FlowStore } from '../../src/flows/store.ts';
import { sapFlow } from '../../src/sapiom/authoring/templates/sap-flow.ts';
import { material, RENAME, renames, writeCsv } from './flows.ts';
import { type Cloud, CREDENTIALS, startCloud, writeFiles } from './sapiom-cloud/index.ts';
import { execute } from './sapiom-cloud/runner.ts';
import { SERVER, scratchFolder } from './server.ts';

export const PATIENT = { timeout: 120_000, interval: 100 };

export const renameRows = (list: number[]) =>
  list.map((number) => ({ Material: material(number), Description: `Part ${number}` }));
export const JOB = { flow: 'rename', system: 'DEV/100', batch: 'january', key: ['Material'] };

/** The fake cloud with the template deployed as `loader`. */
export async function startAgent() {
  const cloud = await startCloud();
  cloud.executions.execute = execute;
  const deploy = (name: string) =>
    Object.assign(cloud.definitions.add(name), {
      deployed: { buildRunId: '501', files: { 'index.ts': sapFlow(name) } },
    });
  const loader = deploy('loader');
  const start = (input: object, agent = loader) => cloud.executions.start(agent, { ...JOB, ...input });
  return { cloud, deploy, start, run: (input: object, agent = loader) => ended(cloud, start(input, agent)) };
}

export function ended(cloud: Cloud, id: string) {
  return vi.waitFor(() => {
    const wire = cloud.executions.runs.find(({ wire }) => wire.id === id)?.wire;
    if (!wire?.finishedAt) throw new Error(`The run has not ended: ${JSON.stringify(wire)}`);
    return wire as ReturnType<typeof JSON.parse>;
  }, PATIENT);
}

/** A computer with a home folder of its own, signed in to the fake cloud. `flags` lead to its SAP. */
export function computer(cloud: Cloud, name: string, flags: string[]) {
  const folder = scratchFolder();
  const fake = { appURL: cloud.url, apiURL: cloud.url, credentials: CREDENTIALS };
  writeFiles(folder, { '.sapiom/credentials.json': JSON.stringify({ environments: { fake } }) });
  const home = join(folder, 'home');
  const env = { ...process.env, HOME: folder, USERPROFILE: folder, SAPWRIGHT_HOME: home, SAPIOM_ENVIRONMENT: 'fake' };
  const store = new FlowStore(home);
  store.save(RENAME);
  const line = (args: string[]) => [process.execPath, SERVER, ...args, '--output-dir', folder, ...flags];
  const launch = ([command = '', ...args]: string[]) => {
    const child = spawn(command, args, { cwd: folder, env });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const closed = once(child, 'close').then(([code]) => ({ code, output }));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await closed;
    });
    const says = (text: string) =>
      vi.waitFor(() => {
        if (!output.includes(text)) throw new Error(`No "${text}" in: ${output}`);
      }, PATIENT);
    return { child, closed, says, output: () => output };
  };
  /** A person at a terminal, which util-linux's `script` provides. */
  const atTerminal = (args: string[], answer = 'yes') => {
    const command = line(args).map((word) => `'${word.replaceAll("'", `'\\''`)}'`);
    const { child, closed, output } = launch(['script', '-qec', command.join(' '), '/dev/null']);
    let answered = 0;
    child.stdout.on('data', () => {
      if (output().split('Type yes to approve').length - 1 > answered && ++answered) child.stdin.write(`${answer}\n`);
    });
    return closed;
  };
  const sample = writeCsv(folder, renames([500]), 'sample.csv');
  const approval = (flow: string, more: string[]) =>
    ['worker', 'approve', flow, '--name', name, '--agent', 'loader', '--data', sample].concat(more);
  return {
    folder,
    env,
    store,
    atTerminal,
    approve: (more: string[] = [], { flow = 'rename', answer = 'yes' } = {}) =>
      atTerminal(approval(flow, more), answer),
    approveWithoutTerminal: () => launch(line(approval('rename', []))).closed,
    command: (...args: string[]) => launch(line(['worker', ...args, '--name', name])).closed,
    start: (...more: string[]) => launch(line(['worker', '--name', name, '--poll', '1', ...more])),
  };
}
