import { Code } from '../../../bridge/errors.ts';
import type { Engine, Result, Target } from '../../../bridge/protocol.ts';
import { raise } from '../automation/errors.ts';
import type { ComDesktop, ComObject } from '../com.ts';
import { type Caller, failureOf } from './caller.ts';

type Session = Engine['connections'][number]['sessions'][number];

export async function bindEngine(caller: Caller, desktop: ComDesktop, name: string): Promise<ComObject> {
  return caller.object(desktop.runningObjects().get(name) ?? raise(Code.engineUnavailable), 'GetScriptingEngine');
}

export async function versionOf(caller: Caller, application: ComObject): Promise<{ major: number; patch: number }> {
  return {
    major: await caller.number(application, 'MajorVersion'),
    patch: await caller.number(application, 'Patchlevel'),
  };
}

export async function findSession(
  caller: Caller,
  application: ComObject,
  wanted: NonNullable<Target['session']>,
): Promise<ComObject> {
  let someBusy = false;
  for (const connection of await caller.children(application)) {
    for (const session of await caller.children(connection)) {
      if (await caller.get(session, 'Busy')) {
        someBusy = true;
        continue;
      }
      const info = await caller.object(session, 'Info');
      if ((await caller.text(info, 'SystemSessionId')) !== wanted.systemSessionId) continue;
      if ((await caller.number(info, 'SessionNumber')) === wanted.number) return session;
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

async function describeEngine(caller: Caller, desktop: ComDesktop, name: string): Promise<Engine> {
  const engine: Engine = { name, connections: [] };
  try {
    const application = await bindEngine(caller, desktop, name);
    engine.version = await versionOf(caller, application);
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

export async function discover(caller: Caller, desktop: ComDesktop): Promise<Result<'discover'>> {
  const running = [...desktop.runningObjects().keys()].sort();
  const servers = running.filter((name) => /^SAPGUISERVER-[0-9A-F]+$/i.test(name));
  const names = ['SAPGUI', ...(servers.length > 0 ? servers : ['SAPGUISERVER'])];
  const engines: Engine[] = [];
  for (const name of names) if (running.includes(name)) engines.push(await describeEngine(caller, desktop, name));
  return { engines };
}
