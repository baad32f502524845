import { Code } from '../../../bridge/errors.ts';
import type { Engine, Result, Target } from '../../../bridge/protocol.ts';
import { raise } from '../automation/errors.ts';
import type { ComObject } from '../com.ts';
import { type Caller, failureOf } from './caller.ts';
import type { Engines } from './engines.ts';
import { assertIdle } from './window.ts';

type Key = NonNullable<Target['session']>;
type Session = Engine['connections'][number]['sessions'][number];

async function isWanted(caller: Caller, session: ComObject, wanted: Key): Promise<boolean> {
  await assertIdle(caller, session);
  const info = await caller.object(session, 'Info');
  const systemSessionId = await caller.text(info, 'SystemSessionId');
  return (await caller.number(info, 'SessionNumber')) === wanted.number && systemSessionId === wanted.systemSessionId;
}

export async function findSession(caller: Caller, application: ComObject, wanted: Key): Promise<ComObject> {
  let someBusy = false;
  // A sibling that is busy or closing must not end the search.
  const passOver = (error: unknown): false => {
    someBusy ||= failureOf(error).code === Code.retryLater;
    return false;
  };
  for (const connection of await caller.children(application)) {
    for (const session of await caller.children(connection)) {
      if (await isWanted(caller, session, wanted).catch(passOver)) return session;
    }
  }
  return raise(someBusy ? Code.retryLater : Code.disconnected);
}

async function describeSession(caller: Caller, session: ComObject): Promise<Session> {
  let id = '';
  try {
    if (await caller.get(session, 'Busy')) return { id, busy: true };
    id = await caller.text(session, 'Id');
    const info = await caller.object(session, 'Info');
    return {
      id,
      busy: false,
      info: {
        systemSessionId: await caller.text(info, 'SystemSessionId'),
        number: await caller.number(info, 'SessionNumber'),
        system: await caller.text(info, 'SystemName'),
        systemNumber: await caller.number(info, 'SystemNumber'),
        client: await caller.text(info, 'Client'),
        user: await caller.text(info, 'User'),
        language: await caller.text(info, 'Language'),
        transaction: await caller.text(info, 'Transaction'),
        program: await caller.text(info, 'Program'),
        screen: await caller.number(info, 'ScreenNumber'),
        readOnly: (await caller.get(info, 'ScriptingModeReadOnly')) === true,
        title: await caller.text(await caller.object(session, 'ActiveWindow'), 'Text'),
      },
    };
  } catch (error) {
    return { id, busy: false, error: failureOf(error) };
  }
}

async function describeEngine(caller: Caller, engines: Engines, name: string): Promise<Engine> {
  const engine: Engine = { name, connections: [] };
  try {
    const { application, version } = await engines.attach(caller, name);
    engine.version = version;
    for (const connection of await caller.children(application)) {
      const sessions: Session[] = [];
      engine.connections.push({
        id: await caller.text(connection, 'Id'),
        description: await caller.text(connection, 'Description'),
        disabledByServer: (await caller.get(connection, 'DisabledByServer')) === true,
        sessions,
      });
      for (const session of await caller.children(connection)) sessions.push(await describeSession(caller, session));
    }
  } catch (error) {
    engine.error = failureOf(error);
  }
  return engine;
}

export async function discover(caller: Caller, engines: Engines): Promise<Result<'discover'>> {
  const described: Engine[] = [];
  for (const name of engines.names()) described.push(await describeEngine(caller, engines, name));
  return { engines: described };
}
