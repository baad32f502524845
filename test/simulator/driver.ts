// Works the simulator through its channel, as the server does.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { isError, results } from '../../bridge/protocol.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { readLog, scratchFolder } from '../support/server.ts';

export function sceneFile(scene) {
  const file = join(scratchFolder(), 'scene.json');
  writeFileSync(file, JSON.stringify(scene));
  return file;
}

const flatten = (node) => [node.properties, ...(node.children ?? []).flatMap(flatten)];

function driverFor(channel, target) {
  const run = async (...operations) => results.run.parse(await channel.request('run', { target, operations }));
  /** The last value; a failure reads as its error number. */
  const last = async (...operations): Promise<string> => {
    const value = (await run(...operations)).values.at(-1);
    return (isError(value) ? value.error.code : value) as string;
  };
  const tree = async (properties, rest = {}) =>
    results.tree.parse(await channel.request('tree', { target, properties, ...rest }));
  const elements = async (...properties) => flatten((await tree(['Id', 'Type', 'Text', ...properties])).root);
  /** An ID, or the end of one in the active window. */
  const id = async (end) => {
    if (end === undefined || end.startsWith('wnd[')) return end;
    const found = (await elements()).find(({ Id }) => Id.endsWith(end));
    if (!found) throw new Error(`No element ends in ${end}`);
    return found.Id;
  };
  const get = async (end, member, ...args) => last({ op: 'get', on: await id(end), member, args });
  const call = async (end, member, ...args) => last({ op: 'call', on: await id(end), member, args });
  const set = async (end, member, value) => last({ op: 'set', on: await id(end), member, value });
  const info = (member) => last({ op: 'get', via: ['Info'], member });
  return {
    target,
    run,
    last,
    tree,
    elements,
    id,
    get,
    call,
    set,
    info,
    items: async (end, member, ...args) => last({ op: 'get', on: await id(end), member, args, items: [] }),
    text: (end) => get(end, 'Text'),
    type: (end, text) => set(end, 'Text', text),
    press: (end) => call(end, 'Press'),
    command: (okCode) => call(undefined, 'SendCommand', okCode),
    async keys(...keys) {
      let answer;
      for (const key of keys)
        answer = await last({ op: 'call', via: ['ActiveWindow'], member: 'SendVKey', args: [key] });
      return answer;
    },
    menu: async (text) =>
      last({
        op: 'call',
        on: (await elements()).findLast((one) => one.Type === 'GuiMenu' && one.Text === text).Id,
        member: 'Select',
      }),
    scroll: async (end, value, bar = 'VerticalScrollbar') =>
      last({ op: 'set', on: await id(end), via: [bar], member: 'Position', value }),
    position: async (end) => last({ op: 'get', on: await id(end), via: ['VerticalScrollbar'], member: 'Position' }),
    screen: async () => `${await info('Program')} ${await info('ScreenNumber')}`,
    status: async () => `${await get('wnd[0]/sbar', 'MessageType')} ${await get('wnd[0]/sbar', 'Text')}`.trim(),
  };
}

export function launch(options = {}, scene?) {
  const logFile = join(scratchFolder(), 'log.jsonl');
  const { channel, desktop } = createSimulator({ options, logFile, sceneFile: scene });
  onTestFinished(() => channel.close());
  const log = (event) => readLog(logFile).events.filter((line) => line.event === event);
  const engines = async () => results.discover.parse(await channel.request('discover', {})).engines;
  const sessions = async () =>
    (await engines()).flatMap(({ name, connections }) =>
      connections.flatMap((connection) =>
        connection.sessions.flatMap(({ info }) => (info ? driverFor(channel, { engine: name, session: info }) : [])),
      ),
    );
  const commits = () => log('commit').map(({ transaction, key }) => `${transaction} ${key}`);
  return { channel, desktop, log, commits, engines, sessions, application: driverFor(channel, { engine: 'SAPGUI' }) };
}

/** The simulator and its first session. */
export async function open(options = {}, scene?) {
  const simulator = launch(options, scene);
  return { ...simulator, ...(await simulator.sessions())[0] };
}
