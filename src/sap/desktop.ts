import { type Bridge, LIKELY_CAUSE } from '../../bridge/client.ts';
import { Code } from '../../bridge/errors.ts';
import type { Engine, Target } from '../../bridge/protocol.ts';
import { MASK } from '../../bridge/secrets.ts';
import { withheld } from '../guard/decide.ts';
import type { Policy } from '../guard/policy.ts';
import { type Batch, operationsOf } from './batch.ts';
import { SapError } from './errors.ts';
import { Session } from './session.ts';
import { Siblings } from './siblings.ts';

export const SAP_LOGON = 'SAPGUI';

export type Connection = Engine['connections'][number] & { engine: Engine };
type Listed = Connection['sessions'][number];
export type OpenSession = Listed & { info: NonNullable<Listed['info']>; connection: Connection };

const NOT_RUNNING =
  'SAP GUI is not running. Ask the user to start SAP Logon and log on. If it is running, it must be under the same Windows user as this server, and neither may run as administrator.';
const OFF_IN_CLIENT =
  'Scripting is turned off in SAP GUI. Ask the user to enable it under Options > Accessibility & Scripting > Scripting.';
export const OFF_ON_SERVER =
  'Scripting is disabled on the SAP server. Ask the Basis team to set sapgui/user_scripting to TRUE, then log on again.';

/** Every SAP GUI on this computer, shared by all clients. */
export class Desktop {
  private readonly sessions = new Map<string, Session>();

  constructor(private readonly bridge: Bridge) {}

  /** The engines that can be scripted. Having none is an error that says why. */
  async engines(): Promise<Engine[]> {
    const { engines } = await this.bridge.request('discover', {});
    const usable = engines.filter(({ version }) => version);
    if (usable.length === 0 && engines.some(({ error }) => error?.code === Code.retryLater)) {
      throw new SapError(`SAP GUI does not answer. ${LIKELY_CAUSE}`);
    }
    if (usable.length === 0) throw new SapError(engines.length === 0 ? NOT_RUNNING : OFF_IN_CLIENT);
    return usable;
  }

  async connections(): Promise<Connection[]> {
    const engines = await this.engines();
    const connections = connectionsOf(engines);
    if (!engines.some(({ error }) => error)) this.forgetClosed(connections);
    return connections;
  }

  session(open: OpenSession): Session {
    const session =
      this.known(open) ??
      new Session(targetOf(open), open.info.readOnly, new Siblings(() => this.sessionsOfLogon(open)));
    session.siblings.know(open);
    const { system, client, user } = open.info;
    session.identity = user ? { system, client, user } : undefined;
    this.sessions.set(JSON.stringify(targetOf(open)), session);
    return session;
  }

  /** Nothing if no client has attached it yet. */
  known(open: OpenSession): Session | undefined {
    return this.sessions.get(JSON.stringify(targetOf(open)));
  }

  /** For opening and closing connections, which is the engine's business and no session's. */
  async tellEngine(engine: string, batch: Batch): Promise<void> {
    const { values } = await this.bridge.request('run', {
      target: { engine },
      operations: operationsOf(batch.handles),
    });
    for (const [index, handle] of batch.handles.entries()) handle.value = values[index];
  }

  /** A busy or unreadable session cannot say which one it is, so while there is one, nothing is forgotten. */
  private forgetClosed(connections: Connection[]): void {
    if (connections.some(({ sessions }) => sessions.some(({ info }) => !info))) return;
    const open = new Set(openSessions(connections).map((session) => this.known(session)));
    for (const [key, session] of this.sessions) if (!session.holder && !open.has(session)) this.sessions.delete(key);
  }

  private async sessionsOfLogon({ connection, info }: OpenSession): Promise<OpenSession[]> {
    return openSessions(await this.connections()).filter(
      (other) =>
        other.connection.engine.name === connection.engine.name && other.info.systemSessionId === info.systemSessionId,
    );
  }
}

export function connectionsOf(engines: Engine[]): Connection[] {
  return engines.flatMap((engine) => engine.connections.map((connection) => ({ ...connection, engine })));
}

export function openSessions(connections: Connection[]): OpenSession[] {
  return connections.flatMap((connection) =>
    connection.sessions.flatMap((session) => (session.info ? { ...session, info: session.info, connection } : [])),
  );
}

/** Its screen has not been read, so it is not known which masked values the title may repeat. */
export function shownTitle(
  { system, client, transaction, program, screen, title }: OpenSession['info'],
  policy: Policy,
): string {
  const place = { system, client, transaction, program, screen, programs: [program] };
  return policy.hasMasks || withheld(place, policy.at(place)) ? MASK : title;
}

export function isSession(open: OpenSession, { target }: Session): boolean {
  return JSON.stringify(targetOf(open)) === JSON.stringify(target);
}

/** Why these connections offer no session. */
export function noSession(connections: Connection[]): SapError {
  if (connections.some(({ sessions }) => sessions.some(({ busy }) => busy))) {
    return new SapError('The SAP session is busy. Try again when SAP has finished.');
  }
  if (connections.some(({ disabledByServer }) => disabledByServer)) return new SapError(OFF_ON_SERVER);
  return new SapError(
    'No SAP session is open. Ask the user to log on, or call sap_connect with the name of an SAP Logon entry.',
  );
}

export function listSessions(connections: Connection[]): string {
  const lines = connections.flatMap(({ sessions }, connectionIndex) =>
    sessions.map(({ info, busy }, sessionIndex) => {
      const what = info
        ? `${info.system}/${info.client} ${info.user} in ${info.transaction}`
        : busy
          ? 'busy'
          : 'unreadable';
      return `connection_index ${connectionIndex}, session_index ${sessionIndex}: ${what}`;
    }),
  );
  return `Open sessions:\n${lines.join('\n')}`;
}

export function targetOf({ connection, info }: OpenSession): Target {
  return { engine: connection.engine.name, session: { systemSessionId: info.systemSessionId, number: info.number } };
}
