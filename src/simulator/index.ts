import type { Channel } from '../../bridge/protocol.ts';
import { Clock } from './automation/clock.ts';
import { Faults } from './automation/faults.ts';
import type { Runtime } from './automation/object.ts';
import { Dispatcher } from './channel/dispatcher.ts';
import type { ComDesktop } from './com.ts';
import { Engine } from './gui/engine.ts';
import { openLog } from './log.ts';
import { type Options, parseOptions } from './options.ts';
import { SceneDialog } from './scene/dialog.ts';
import { readScene } from './scene/file.ts';
import { Dialog } from './server/dialog.ts';
import type { Logon, System } from './server/system.ts';
import { TRANSACTIONS } from './transactions/index.ts';

export interface SimulatorSettings {
  options?: Record<string, string>;
  logFile?: string;
  sceneFile?: string;
}

export interface Simulator {
  desktop: ComDesktop;
  channel: Channel;
}

/** Business Client is in the table twice: under its process ID, and under the name that reaches the first one. */
const BUSINESS_CLIENT = ['SAPGUISERVER-1A2C', 'SAPGUISERVER'];

function checkStart({ start }: Options): void {
  const code = start?.replace(/^\*/, '').split(' ')[0]?.toUpperCase();
  if (code === undefined || TRANSACTIONS.has(code)) return;
  throw new Error(`Demo option start cannot be "${start}": choose one of ${[...TRANSACTIONS.keys()].join(', ')}.`);
}

function logOn(engine: Engine, system: System): void {
  const { sessions, start, user } = system.options;
  if (sessions === 0) return;
  const connection = engine.connect(system, true);
  const first = connection.addSession(start && `/n${start}`);
  if (user === undefined) first.actAsUser();
  for (let count = 1; count < sessions; count++) connection.addSession();
}

export function createSimulator({ options: given = {}, logFile, sceneFile }: SimulatorSettings = {}): Simulator {
  const options = parseOptions(given);
  checkStart(options);
  const scene = sceneFile === undefined ? undefined : readScene(sceneFile);
  const log = openLog(logFile);
  const runtime: Runtime = { options, log, clock: new Clock(), faults: new Faults(options), calls: 0 };

  const shared = { options, log, transactions: TRANSACTIONS };
  const dev: System = { ...shared, name: 'DEV', entry: 'D01 - Development System', number: 0, logons: new Set() };
  const prd: System = { ...shared, name: 'PRD', entry: 'P01 - Production', number: 1, logons: new Set() };
  const createDialog = (logon: Logon, number: number): Dialog =>
    scene ? new SceneDialog(logon, number, scene) : new Dialog(logon, number);

  const engines = new Map<string, Engine>();
  const launch = (names: string[], system: System): void => {
    const engine = new Engine(runtime, names === BUSINESS_CLIENT, [dev, prd], createDialog);
    logOn(engine, system);
    for (const name of names) engines.set(name, engine);
  };
  if (options.host === 'saplogon' || options.host === 'both') launch(['SAPGUI'], dev);
  if (options.host === 'business-client') launch(BUSINESS_CLIENT, dev);
  if (options.host === 'both') launch(BUSINESS_CLIENT, prd);

  const desktop: ComDesktop = {
    runningObjects: () =>
      new Map(
        [...engines].filter(([, { running }]) => running).map(([name, engine]) => [name, engine.runningObject()]),
      ),
    get calls() {
      return runtime.calls;
    },
  };
  return { desktop, channel: new Dispatcher(desktop, log, () => runtime.clock.release()) };
}
